"""All that was assumed, left out or not scored on the way to a grid's answer, in sentences."""

from collections.abc import Sequence

from misfortune.grids.grid import Cell
from misfortune.grids.puzzle import Missed, Reading
from misfortune.grids.solution import Solution
from misfortune.vocab.letters import capitals, excerpt
from misfortune_bot.locales import _, language_name, ngettext, words

MAX_SPACED = 12  # columns
MAX_QUOTED = 100  # characters
MAX_NAMED = 4  # doubts


def summary(reading: Reading, solution: Solution) -> str:
    """Says what was read."""
    size = _("{size} grid", size=reading.grid.size)
    return ", ".join([size, ngettext("{count} word", "{count} words", len(solution.words))])


def notes(reading: Reading, solution: Solution) -> list[str]:
    sentences = []
    if reading.encoding:
        encoding = _(
            "Read the grid as {name}. If its letters look wrong, save the file as UTF-8.",
            name=reading.encoding,
        )
        sentences.append(encoding)
    if reading.left_out.total:
        left_out = ngettext(
            "Left out a line beside the grid: {examples}.",
            "Left out {count} lines beside the grid, such as {examples}.",
            reading.left_out.total,
            examples=words.quoted(reading.left_out.examples),
        )
        sentences.append(left_out)
    if wordlist := reading.words:
        sentences += words.as_read(wordlist)
        if not wordlist.words:
            sentences.append(_("The word file is empty."))
    language = solution.options.language
    letters = language.unscored("".join(solution.grid.cells().values()))
    if letters and solution.options.rules.values(language):
        facts = {"language": language_name(language), "letters": some(letters)}
        sentences.append(_("No points in {language} for {letters}.", **facts))
    return sentences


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


def missed(fact: Missed, how: str) -> str:
    """Says what another mode, asked for as `how`, would find."""
    return ngettext(
        "{how} finds {count} of the missing words.",
        "{how} finds {count} of the missing words.",
        fact.words,
        how=how,
    )


def some(items: Sequence[str], most: int = 10) -> str:
    """Returns a list for a sentence, cut short if it is long."""
    shown = ", ".join(items[:most])
    if len(items) <= most:
        return shown
    return ngettext(
        "{items} and {count} more", "{items} and {count} more", len(items) - most, items=shown
    )
