"""The hunt's board."""

from discord import ButtonStyle

from misfortune.games.hunt import SHORTEST, AlreadyFound, Hunt, NotInGrid, NotOneWord
from misfortune.words.language import ENGLISH
from misfortune.words.letters import capitals
from misfortune_bot.chat.cards import PLAYING, WON, Card, button, picture, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import WORD
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import countdown, dotted, lines, name, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.refusals import SENTENCES
from misfortune_bot.media import tiles

LISTED = 10  # players
RECENT = 5  # finds
AGAIN = Press[()]("hunt")
SENTENCES |= {
    NotOneWord: N_("Send one word at a time."),
    NotInGrid: N_("That is not in the grid, as a word of {shortest} letters or more."),
    AlreadyFound: N_("{guess} has been found already."),
}


def board(hunt: Hunt, audience: Audience, png: bytes) -> Card:
    grid, _words, best = hunt.ground
    standings = [
        dotted(f"**{place}.** {name(player)}", ngettext("{count} point", "{count} points", total))
        for place, (player, total) in enumerate(list(hunt.standings.items())[:LISTED], 1)
    ]
    found = _("{found} of {total} words found", found=len(hunt.finds), total=hunt.total)
    if hunt.over:
        stopped = _("The hunt was stopped, and does not count")
        title = audience.heading("🏆", stopped if hunt.cut_short else _("The hunt is over"))
        above, below = lines(title, *standings, small(found)), _best_word(grid.spell(best))
        action = button(_("Hunt again"), AGAIN(), ButtonStyle.primary)
    else:
        title = audience.heading("🔎", _("Grid hunt: it ends {when}", when=countdown(hunt)))
        latest = [f"{capitals(f.guess)} +{ENGLISH.points(f.guess)}" for f in hunt.finds[-RECENT:]]
        news = _("{found}. Latest: {words}", found=found, words=", ".join(reversed(latest)))
        above = lines(title, _rules(audience))
        below = lines(_letters(hunt, audience), news if latest else "", *standings)
        action = button(_("Send a word"), WORD(hunt.id), ButtonStyle.primary)
    return Card(
        above,
        picture("grid.png", tiles.alt_text(grid, best if hunt.over else ())),
        below,
        *rows([action]),
        colour=WON if hunt.over else PLAYING,
        files={"grid.png": png},
    )


def _best_word(word: str) -> str:
    best = ngettext(
        "The best word was **{word}**, for {count} point.",
        "The best word was **{word}**, for {count} points.",
        ENGLISH.points(word),
        word=capitals(word),
    )
    return lines(best, meaning(word))


def _rules(audience: Audience) -> str:
    how = _("Send words of {n} letters or more, one at a time.", n=SHORTEST)
    if audience.place.reads_chat and not audience.settings.replies_only:
        how = _("Type words of {n} letters or more, one at a time.", n=SHORTEST)
    return how + " " + _("Go from tile to touching tile, using none twice.")


def _letters(hunt: Hunt, audience: Audience) -> str:
    spelt = [capitals(" ".join(row)) for row in hunt.ground.grid.rows]
    if audience.settings.plain:
        return lines(*(_("Row {n}: {row}.", n=n, row=row) for n, row in enumerate(spelt, 1)))
    return lines("```", *spelt, "```")
