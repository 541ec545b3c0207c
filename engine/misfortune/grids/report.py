"""A solution in writing. The listing and the `best_` file are the classic format, to the byte."""

from collections.abc import Iterator, Sequence

from misfortune.grids.grid import Cell
from misfortune.grids.solution import Solution
from misfortune.prose import counted
from misfortune.words.language import unscored
from misfortune.words.letters import capitals


def listing(solution: Solution) -> str:
    """Every find, and then the winner."""
    return "\n".join([*_find_lines(solution), "", verdict(solution), ""])


def verdict(solution: Solution) -> str:
    if not solution.best:
        return "No word found"
    word = solution.best.word
    return f"Best word is {word} with {solution.points[word]} points"


def best_name(grid_name: str) -> str:
    return f"best_{grid_name}"


def best_file(solution: Solution) -> str:
    records = [f"NEW best word: {find.word}" for find in solution.records]
    rows = [list(row) for row in solution.grid.rows]
    for row, column in solution.best.path if solution.best else ():
        rows[row][column] = capitals(rows[row][column])
    between = " " if any(len(cell) > 1 for row in rows for cell in row) else ""
    return "\n".join([*records, verdict(solution), *map(between.join, rows), ""])


def summary(solution: Solution) -> str:
    """What was read."""
    wordlist = solution.wordlist
    skipped = f", {wordlist.skipped:,} skipped" if wordlist.skipped else ""
    return f"{solution.grid.size} grid, {counted(len(wordlist.words), 'word')}{skipped}"


def notes(solution: Solution) -> list[str]:
    """Sentences on all that was assumed, left out or not scored."""
    wordlist, language = solution.wordlist, solution.options.language
    sentences = [*solution.grid_notes, *wordlist.notes]
    if wordlist.skipped:
        examples = ", ".join(f'"{entry}"' for entry in wordlist.skipped_examples)
        sentences.append(f"Skipped entries such as {examples}.")
    if letters := unscored("".join(solution.grid.cells().values()), language):
        sentences.append(f"No points in {language.title()} for {some(letters)}.")
    return sentences


def as_data(solution: Solution) -> dict[str, object]:
    """Everything, ready for JSON."""
    finds = [
        {"word": word, "points": solution.points[word], "path": path}
        for word, path in solution.finds
    ]
    return {
        "mode": solution.options.mode,
        "language": solution.options.language,
        "grid": solution.grid.rows,
        "words": len(solution.wordlist.words),
        "skipped": solution.wordlist.skipped,
        "notes": notes(solution),
        "best": finds[solution.finds.index(solution.best)] if solution.best else None,
        "ties": solution.ties,
        "not_found": solution.not_found,
        "finds": finds,
    }


def some(items: Sequence[str], most: int = 10) -> str:
    """A list in a sentence, cut short if it is long."""
    rest = len(items) - most
    return ", ".join(items[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def _find_lines(solution: Solution) -> Iterator[str]:
    for word, path in solution.finds:
        line = f"--- found word: {word} with {solution.points[word]} pts ending at {_at(path[-1])}"
        if solution.options.mode == "all":
            line += f" starting at {_at(path[0])}"
        elif solution.options.mode == "boggle":
            line += f" along {' '.join(map(_at, path))}"
        yield line


def _at(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
