"""The hunt's board, and the answer to words that were sent to it."""

from collections.abc import Mapping

from discord import ButtonStyle

from misfortune.games.hunt import AT_ONCE, SHORTEST, Hunt, OthersAreHunting, Verdict
from misfortune.vocab.letters import capitals, excerpt
from misfortune_bot.chat.cards import PLAYING, RESTING, WON, Card, button, picture, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import STOP, WORD, spin_button
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import countdown, dotted, gain, lines, literal, ranking, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.refusals import SENTENCES
from misfortune_bot.media import tiles

RECENT = 4  # finds
MISSED = 5  # words
AGAIN = Press[str]("hunt")  # with its language's code, which older buttons lack
SENTENCES[OthersAreHunting] = N_("Others have found words, so the hunt runs to its end.")
VERDICTS = {
    Verdict.FOUND: N_("✓ **{word}** is yours: +{points}"),
    Verdict.TAKEN: N_("**{word}** has been found already."),
    Verdict.TOO_SHORT: N_("**{word}** is too short: a word needs {shortest} letters."),
    Verdict.UNKNOWN: N_("**{word}** joins up, but it is not a word that I know."),
    Verdict.NOT_IN_GRID: N_("**{word}** is not in the grid."),
    Verdict.LATE: N_("**{word}** was there, but the hunt is over."),
    Verdict.TOO_MANY: N_("I take {most} words at a time. Send again from **{word}** on."),
}


def board(hunt: Hunt, audience: Audience, png: bytes) -> Card:
    title = audience.heading("🔎", _("Grid hunt: it ends {when}", when=countdown(hunt)))
    finds = (
        _(
            "{player} found **{word}** +{points}",
            player=audience.name(find.player),
            word=capitals(find.guess),
            points=hunt.language.points(find.guess),
        )
        for find in hunt.finds[-RECENT:]
    )
    send = button(_("Send words"), WORD(hunt.id), ButtonStyle.primary)
    return Card(
        lines(title, _rules(audience)),
        picture("grid.png", tiles.alt_text(hunt.ground.grid)),
        lines(_letters(hunt, audience), *finds),
        lines(*_standings(hunt, audience, {}), small(_found(hunt)) if hunt.finds else ""),
        *rows([send, button(_("Stop"), STOP(hunt.id))]),
        colour=PLAYING,
        files={"grid.png": png},
    )


def ending(hunt: Hunt, audience: Audience, png: bytes, earned: Mapping[int, int]) -> Card:
    grid, path, language = hunt.ground.grid, hunt.ground.best, hunt.language
    title = _("The hunt is a draw") if hunt.finds else _("Time is up, and no word was found")
    if hunt.cut_short:
        title = _("The hunt was stopped, and does not count")
    elif hunt.winner:
        title = _("{player} wins the hunt", player=audience.name(hunt.winner))
    best = ngettext(
        "The best word was **{word}**, for {count} letter point.",
        "The best word was **{word}**, for {count} letter points.",
        language.points(word := hunt.ground.best_word),
        word=capitals(word),
    )
    missed = capitals(", ".join([each for each in hunt.missed if each != word][:MISSED]))
    heading = audience.heading("🏆" if earned else "🔎", title)
    return Card(
        lines(heading, *_standings(hunt, audience, earned), small(_found(hunt))),
        picture("grid.png", tiles.alt_text(grid, path)),
        lines(
            best,
            meaning(word, language, headword=False),
            missed and _("No one found: {words}", words=missed),
        ),
        *rows([spin_button(hunt), button(_("Hunt again"), AGAIN(language.code))]),
        colour=WON if earned else RESTING,
        files={"grid.png": png},
    )


def receipt(hunt: Hunt, event_id: int, text: str) -> Card:
    limits = {"shortest": SHORTEST, "most": AT_ONCE}
    told = (
        _(
            VERDICTS[verdict],
            word=literal(capitals(excerpt(word))),
            points=hunt.language.points(word),
            **limits,
        )
        for word, verdict in hunt.verdicts(event_id, text).items()
    )
    return Card(lines(*told) or _("Send a word from the grid, or several."))


def _standings(hunt: Hunt, audience: Audience, earned: Mapping[int, int]) -> list[str]:
    return [
        dotted(
            place,
            ngettext("{count} letter point", "{count} letter points", total),
            gain(earned.get(player, 0)),
        )
        for player, total, place in ranking(hunt.standings, audience.name)
    ]


def _found(hunt: Hunt) -> str:
    return _("{found} of {total} words found", found=len(hunt.finds), total=hunt.total)


def _rules(audience: Audience) -> str:
    how = _("Send words of {n} letters or more, one or several at a time.", n=SHORTEST)
    if audience.place.reads_chat and not audience.settings.replies_only:
        how = _("Type words of {n} letters or more, one or several at a time.", n=SHORTEST)
    return how + " " + _("Go from tile to touching tile, using none twice.")


def _letters(hunt: Hunt, audience: Audience) -> str:
    spelt = [capitals(" ".join(row)) for row in hunt.ground.grid.rows]
    if audience.settings.plain:
        return lines(*(_("Row {n}: {row}.", n=n, row=row) for n, row in enumerate(spelt, 1)))
    return lines("```", *spelt, "```")
