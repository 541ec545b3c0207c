"""The grid hunt's board."""

from discord import ButtonStyle

from misfortune.games.hunt import SHORTEST, Hunt
from misfortune.games.match import Match
from misfortune.prose import counted
from misfortune.words.language import points
from misfortune.words.letters import capitals
from misfortune_bot.views import cards, tiles
from misfortune_bot.views.cards import Card, button, picture, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.meanings import meaning
from misfortune_bot.views.position import countdown
from misfortune_bot.views.text import lines, name

LISTED = 10  # players
RECENT = 5  # finds


def board(match: Match[Hunt], look: Look, png: bytes) -> Card:
    hunt = match.game
    standings = [
        f"**{place}.** {name(player)} · {counted(total, 'point')}"
        for place, (player, total) in enumerate(list(hunt.standings.items())[:LISTED], 1)
    ]
    found = f"{len(hunt.finds)} of {hunt.total:,} words found"
    if hunt.over:
        best = hunt.grid.spell(hunt.best)
        title = "The hunt was stopped, and does not count" if hunt.cut_short else "The hunt is over"
        above = lines(look.heading("🏆", title), *standings, f"-# {found}")
        worth = counted(points(best), "point")
        below = lines(f"The best word was **{capitals(best)}**, for {worth}.", meaning(best))
        action = button("Hunt again", press("hunt"), ButtonStyle.primary)
    else:
        above = lines(look.heading("🔎", f"Grid hunt: it ends {countdown(match)}"), _rules(look))
        latest = [f"{capitals(f.guess)} +{points(f.guess)}" for f in hunt.finds[-RECENT:]]
        news = f"{found}. Latest: {', '.join(reversed(latest))}" if latest else ""
        below = lines(_letters(hunt, look), news, *standings)
        action = button("Send a word", press("word", match.id), ButtonStyle.primary)
    return Card(
        above,
        picture("grid.png", tiles.alt_text(hunt.grid, hunt.best if hunt.over else ())),
        below,
        *rows([action]),
        colour=cards.WON if hunt.over else cards.PLAYING,
        files={"grid.png": png},
    )


def _rules(look: Look) -> str:
    how = "Type" if look.reads_chat and not look.settings.replies_only else "Send"
    return (
        f"{how} words of {SHORTEST} letters or more, one at a time. "
        "Go from tile to touching tile, using none twice."
    )


def _letters(hunt: Hunt, look: Look) -> str:
    spelt = [capitals(" ".join(row)) for row in hunt.grid.rows]
    if look.settings.plain:
        return lines(*(f"Row {number}: {row}." for number, row in enumerate(spelt, 1)))
    return lines("```", *spelt, "```")
