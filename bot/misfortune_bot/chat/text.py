"""The pieces of a message's text."""

import re
from collections.abc import Callable, Mapping

from misfortune.games.contest import placed
from misfortune_bot.locales import _, ngettext

RANKED = 10  # players
MAX_TEXT = 4000  # characters in a message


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


def relative(at: float) -> str:
    """Returns a time in a form that Discord keeps up to date: "in 3 minutes"."""
    return f"<t:{int(at)}:R>"


def scored(points: int) -> str:
    return ngettext("**{count}** point", "**{count}** points", points)


def standings(
    totals: Mapping[int, int],
    name: Callable[[int], str],
    room: int = MAX_TEXT // 2,
    notes: Mapping[int, str] | None = None,
) -> str:
    """Gives the first few players a line each, and the rest one line, in that many characters."""
    entries: list[str] = []
    for place, (player, total) in placed(totals.items(), lambda each: each[1]):
        who = f"**{place}.** {name(player)}"
        note = f" ({notes[player]})" if notes and player in notes else ""
        entries.append(
            f"{who} · {scored(total)}{note}" if len(entries) < RANKED else f"{who} {total}"
        )
        if (room := room - len(entries[-1]) - len(" · ")) < len("-# …"):
            entries[-1] = "…"
            break
    return lines(*entries[:RANKED], small(dotted(*entries[RANKED:])))
