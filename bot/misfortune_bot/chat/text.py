"""The pieces of a message's text."""

import re
from collections.abc import Callable, Mapping

from misfortune.games.contest import places
from misfortune.games.match import Match
from misfortune_bot.locales import _, ngettext

RANKED = 10  # players
STANDINGS_ROOM = 1500  # characters for the rest, of a message's 4,000


def lines(*texts: str) -> str:
    """Puts each text that is not empty on a line."""
    return "\n".join(filter(None, texts))


def literal(text: str) -> str:
    """Escapes text, so that no markdown, mention, emoji code or link comes of it."""
    text = re.sub(r"[\\*_~|`\[]|^[#>-]", r"\\\g<0>", text, flags=re.MULTILINE)
    return re.sub(r"[<@]|:(?=\S)|\.(?=\w+\\?/)", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def labelled(name: str, text: str) -> str:
    return _("{name}: {text}", name=name, text=text)


def mention(player: int) -> str:
    return f"<@{player}>"


def small(text: str) -> str:
    return text and f"-# {text}"


def dotted(*texts: str) -> str:
    """Puts the texts that are not empty on one line, with dots between."""
    return " · ".join(filter(None, texts))


def gain(points: int) -> str:
    """Says how many points were earned, if any were."""
    return ngettext("+{count} point", "+{count} points", points) if points else ""


def countdown(match: Match) -> str:
    assert match.deadline is not None
    return relative(match.deadline.at)


def relative(at: float) -> str:
    """Returns a time in a form that Discord keeps up to date: "in 3 minutes"."""
    return f"<t:{int(at)}:R>"


def scored(points: int) -> str:
    return ngettext("**{count}** point", "**{count}** points", points)


def standings(
    totals: Mapping[int, int], name: Callable[[int], str], notes: Mapping[int, str] | None = None
) -> str:
    """Gives the first few players a line each, and all the rest one line between them."""
    first: list[str] = []
    rest, room = [], STANDINGS_ROOM
    for place, (player, total) in zip(places(totals.values()), totals.items(), strict=True):
        if len(first) < RANKED:
            note = f" ({notes[player]})" if notes and player in notes else ""
            first.append(dotted(f"**{place}.** {name(player)}", scored(total) + note))
        elif (room := room - len(entry := f"**{place}.** {name(player)} {total}") - 3) > 0:
            rest.append(entry)
    return lines(*first, small(dotted(*rest, "…" if room <= 0 else "")))
