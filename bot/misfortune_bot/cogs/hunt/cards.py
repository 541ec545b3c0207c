"""The hunt's board, and the answer to words that were sent to it."""

from collections import defaultdict

from discord import ButtonStyle

from misfortune.games.hunt import SHORTEST, Hunt, Verdict
from misfortune.vocab.letters import capitals, excerpt
from misfortune_bot.chat.cards import PLAYING, RESTING, WON, Card, button, picture, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import MAX_TEXT, lines, literal, relative, small, standings
from misfortune_bot.cogs.guessing.presses import STOP, WORD
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.media import tiles

RECENT = 4  # finds
MISSED = 5  # words
AGAIN = Press[str]("hunt")  # with its language's code
VERDICTS = {
    Verdict.FOUND: N_("✓ Yours: {words}"),
    Verdict.TAKEN: N_("Found already: {words}"),
    Verdict.TOO_SHORT: N_("Too short, at under {shortest} letters: {words}"),
    Verdict.UNKNOWN: N_("In the grid, but not in my list: {words}"),
    Verdict.NOT_IN_GRID: N_("Not in the grid: {words}"),
    Verdict.LATE: N_("Too late, since the hunt is over: {words}"),
}


def board(hunt: Hunt, audience: Audience, png: bytes) -> Card:
    title = audience.heading(
        "🔎", _("Grid hunt: it ends {when}", when=relative(hunt.clock_turn().at))
    )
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
        picture("grid.png", tiles.alt_text(hunt.puzzle.grid)),
        lines(_letters(hunt, audience), *finds),
        lines(standings(hunt.standings, audience.name), small(_found(hunt)) if hunt.finds else ""),
        *rows([send, button(_("Stop"), STOP(hunt.id))]),
        colour=PLAYING,
        files={"grid.png": png},
    )


def ending(hunt: Hunt, audience: Audience, png: bytes) -> Card:
    grid, path, language = hunt.puzzle.grid, hunt.puzzle.best, hunt.language
    title = _("The hunt is a draw") if hunt.finds else _("Time is up, and no word was found")
    if hunt.cut_short:
        title = _("The hunt was stopped, and does not count")
    elif hunt.winner:
        title = _("{player} wins the hunt", player=audience.name(hunt.winner))
    best = ngettext(
        "The best word was **{word}**, for {count} point.",
        "The best word was **{word}**, for {count} points.",
        language.points(word := hunt.puzzle.best_word),
        word=capitals(word),
    )
    missed = capitals(", ".join([each for each in hunt.missed if each != word][:MISSED]))
    heading = audience.heading("🏆" if hunt.scores else "🔎", title)
    return Card(
        lines(heading, standings(hunt.standings, audience.name), small(_found(hunt))),
        picture("grid.png", tiles.alt_text(grid, path)),
        lines(
            best,
            meaning(word, language),
            missed and _("No one found: {words}", words=missed),
        ),
        *rows([*audience.next_games, button(_("Hunt again"), AGAIN(language.code))]),
        colour=WON if hunt.scores else RESTING,
        files={"grid.png": png},
    )


def reply(hunt: Hunt, event_id: int, text: str, overheard: bool) -> str:
    """Answers each word. In chat, one new word by itself is left for the board to show."""
    if overheard and not hunt.hears(text):
        return ""
    verdicts, told = hunt.verdicts(event_id, text), defaultdict(list)
    if overheard and list(verdicts.values()) == [Verdict.FOUND]:
        return ""
    for word, verdict in verdicts.items():
        points = f" +{hunt.language.points(word)}" if verdict is Verdict.FOUND else ""
        told[verdict].append(literal(capitals(excerpt(word))) + points)
    each = (_(VERDICTS[v], words=", ".join(told[v]), shortest=SHORTEST) for v in Verdict if told[v])
    return lines(*each)[:MAX_TEXT] or _("Send a word from the grid, or several.")


def _found(hunt: Hunt) -> str:
    return _("{found} of {total} words found", found=len(hunt.finds), total=hunt.total)


def _rules(audience: Audience) -> str:
    how = _("Send words of {n} letters or more, one or several at a time.", n=SHORTEST)
    if audience.place.reads_chat and not audience.settings.replies_only:
        how = _("Type words of {n} letters or more, one or several at a time.", n=SHORTEST)
    return how + " " + _("Go from tile to touching tile, using none twice.")


def _letters(hunt: Hunt, audience: Audience) -> str:
    spelt = [capitals(" ".join(row)) for row in hunt.puzzle.grid.rows]
    if audience.settings.plain:
        return lines(*(_("Row {n}: {row}.", n=n, row=row) for n, row in enumerate(spelt, 1)))
    return lines("```", *spelt, "```")
