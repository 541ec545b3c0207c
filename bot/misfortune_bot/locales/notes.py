"""Says how a grid and its words were read: what was assumed or left out, and the other ways."""

from collections.abc import Callable, Iterator, Sequence

from misfortune.budget import Budget
from misfortune.grids.games import GAMES, LENGTH
from misfortune.grids.grid import Cell
from misfortune.grids.solution import Options, Reading, Solution, missed
from misfortune.reading import entries
from misfortune.vocab.language import Language
from misfortune.vocab.letters import capitals, excerpt
from misfortune.vocab.wordlist import Some, WordList, by_letters
from misfortune_bot.locales import N_, _, language_name, ngettext, some

MAX_SPACED = 12  # columns
MAX_QUOTED = 100  # characters
MAX_NAMED = 4  # doubts

GAME_NAMES = {
    "rows": N_("Rows, left to right"),
    "all": N_("All eight directions"),
    "scrabble": N_("Neighbouring tiles"),
    LENGTH: N_("Longest word"),
}
WAYS = {
    "": N_("As I first read it"),
    entries.ALL: N_("Everything is a word"),
    entries.HEADED: N_("The first row is headings"),
    entries.SPACES: N_("Spaces part the words"),
    entries.PHRASES: N_("Phrases stay whole"),
    entries.LABELS: N_("Words follow each colon"),
    entries.CLUES: N_("Clues follow each colon"),
}


def summary(reading: Reading, solution: Solution) -> str:
    """Says what was read."""
    size = _("{size} grid", size=reading.grid.size)
    return ", ".join([size, ngettext("{count} word", "{count} words", len(solution.words))])


def notes(reading: Reading, solution: Solution) -> Iterator[str]:
    """Says what was assumed, left out or not scored."""
    if reading.encoding:
        yield _(
            "Read the grid as {name}. If its letters look wrong, save the file as UTF-8.",
            name=reading.encoding,
        )
    if reading.left_out.total:
        yield _("Left out beside the grid: {examples}.", examples=_quoted(reading.left_out))
    if reading.words:
        yield from as_read(reading.words) if reading.words.words else [_("The word file is empty.")]
    language = solution.options.language
    letters = ", ".join(language.unscored("".join(solution.grid.cells().values()))[:MAX_QUOTED])
    if letters and solution.options.rules.values(language):
        name = language_name(language)
        yield _("No points in {language} for {letters}.", language=name, letters=letters)


def unused(text: str) -> str:
    """Names what a message said that played no part."""
    return _(
        'I did not use "{text}". To give words to look for, put "words:" before them.',
        text=excerpt(text, MAX_QUOTED),
    )


def letters_read(reading: Reading) -> str:
    """Returns the rows in capitals, but for the doubtful cells."""
    grid = reading.grid
    badged = grid.with_letters({c: f"{grid.spell((c,))}({b})" for c, b in grid.badges.items()})
    # Spaces would wrap a wide grid on a phone.
    spaced = grid.width <= MAX_SPACED or any(len(cell) > 1 for cell in grid.cells().values())
    return "\n".join(
        (" " * spaced).join(
            tile if (row, column) in reading.doubts else capitals(tile)
            for column, tile in enumerate(tiles)
        )
        for row, tiles in enumerate(badged.rows)
    )


def where(cell: Cell) -> str:
    return _("row {row}, column {column}", row=cell[0] + 1, column=cell[1] + 1)


def doubts(reading: Reading) -> str:
    """Says which letters may be misread, if any."""
    if not reading.doubts:
        return ""
    places = map(where, reading.doubts[:MAX_NAMED])
    return ngettext(
        "I am unsure of {count} letter, shown in lower case: {places}.",
        "I am unsure of {count} letters, shown in lower case: {places}.",
        len(reading.doubts),
        places="; ".join(places) + "…" * (len(reading.doubts) > MAX_NAMED),
    )


def game_name(game: str) -> str:
    return _(GAME_NAMES[game]) if game in GAME_NAMES else GAMES[game].scoring


def freer_mode(solution: Solution, how: Callable[[Options], str], budget: Budget) -> str:
    """Says what a freer mode would find, if anything. `how` says how to ask for that mode."""
    if not (other := missed(solution, budget)):
        return ""
    words = some([solution.spelt(find.word) for find in other.ranking[:3]], len(other.ranking))
    return _("{how} also finds {words}.", how=how(other.options), words=words)


def other_readings(found: WordList) -> dict[str, str]:
    """Returns the name of each reading that can be chosen, and on a second line some words."""
    return {k: f"{_name(k)}\n{excerpt(', '.join(few), 90)}" for k, few in found.others.items()}


def _name(other: str) -> str:
    if other.isdigit():
        return _("Only column {number}", number=other)
    return _(WAYS[other]) if other in WAYS else other


def as_read(found: WordList, always: bool = False) -> Iterator[str]:
    """Says what was assumed or left out. Unless `always`, a plain list's words are not shown."""
    if always or found.others or found.clues:
        rows = [f"{word} ({excerpt(clue, 20)})" if clue else word for word, clue in found.first]
        more = "…" * (len(found.words) > len(rows))
        yield _("The words as read: {words}", words=", ".join(rows) + more)
    if found.encoding:
        yield _("Read the words as {name}.", name=found.encoding)
    if found.left_out.total:
        yield _("Left out as headings or remarks: {examples}.", examples=_quoted(found.left_out))
    if found.skipped.total:
        yield _("Skipped as unplayable: {examples}.", examples=_quoted(found.skipped))


def _quoted(texts: Some) -> str:
    return some([_('"{text}"', text=example) for example in texts.examples], texts.total)


def alike(words: Sequence[str], language: Language) -> Iterator[str]:
    """Says which words were left out for differing from another only in their accents."""
    if twins := [each for each in by_letters(words, language).values() if each[1:]]:
        yield ngettext(
            'Left out {count} word that is played like another, as "{word}" is like "{other}".',
            'Left out {count} words that are played like others, as "{word}" is like "{other}".',
            sum(len(each) - 1 for each in twins),
            word=sorted(twins[0])[1],
            other=min(twins[0]),
        )
