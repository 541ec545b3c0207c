"""`misfortune best`: the best word in a grid file or a picture."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids import classic
from misfortune.grids.classic import FormatError, MissingFile, UnreadableFile
from misfortune.grids.modes import UNNAMED, missed, solve_puzzle
from misfortune.grids.reading import File, Reading
from misfortune.grids.search import MODES
from misfortune.grids.solution import LENGTH, Options, Solution
from misfortune.words.dictionary import Dictionary
from misfortune.words.language import LANGUAGES, Language, named
from misfortune_bot.locales import Refusal, _, notes
from misfortune_bot.locales.files import explain, offer
from misfortune_bot.media import puzzles
from misfortune_bot.media.puzzles import Picture
from misfortune_bot.media.text import read_bytes
from misfortune_bot.terminal.language import language_option

OTHER_FAILURE = 5  # 1 to 4 are the format's


def _check_points(_ctx: click.Context, _option: click.Parameter, word: str | None) -> str | None:
    if word and word.lower() != LENGTH and not named(word):
        names = ", ".join(each.name for each in LANGUAGES.values())
        raise click.BadParameter(f"Choose one of {names} or {LENGTH}.")
    return word and word.lower()


@click.command()
@click.argument("files", nargs=-1, metavar="GRID [WORDS]")
@click.option("--bundled", is_flag=True, help="Use the bundled list in place of WORDS.")
@click.option("--lenient", is_flag=True, help="Do without a size line, and skip over-long words.")
@click.option(
    "--mode",
    type=click.Choice(list(MODES), case_sensitive=False),
    help="Left to right (the default for text), in eight directions, or through any neighbours.",
)
@language_option
@click.option(
    "--points",
    metavar=f"[LANGUAGE|{LENGTH}]",
    callback=_check_points,
    help="Whose tiles to use, if not the language's. With length, the longest word wins.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--output",
    type=click.Path(),
    default="./",
    help="Write the best_ file under this name, or into this folder.",
)
@click.option("--image", type=click.Path(path_type=Path), help="Write a PNG picture of the grid.")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    default=20,
    help="Give up after this long. 20 by default.",
)
def best(
    files: tuple[str, ...],
    bundled: bool,
    lenient: bool,
    mode: str | None,
    language: Language,
    points: str | None,
    as_json: bool,
    output: str,
    image: Path | None,
    seconds: float,
) -> None:
    """Find the word in a grid that is worth the most points.

    GRID may be a photo or a screenshot, which needs no WORDS.
    """
    try:
        budget = Budget(seconds)
        grid, *words = _open(files, bundled, language)
        word_file = words[0] if words else None
        reading = puzzles.read(grid, word_file, budget, lenient=lenient, printed=not bundled)
        options = Options(mode or (UNNAMED if reading.seen else "rows"), language)
        options = options.choosing(points) if points else options
        solution = solve_puzzle(reading, options, partial(_bundled, language), budget)
        target, name = Path(output), Path(reading.name)
        if target.is_dir() or output.endswith("/"):
            target /= classic.best_name(f"{name.stem}.txt" if reading.seen else name.name)
        try:  # Files go first, since a pipe that closes early ends the program.
            _write(target, classic.best_file(solution).encode(), files)
            if image:
                _write(image, _picture(reading, solution, grid), files)
        finally:
            _print(_json(_as_data(reading, solution)) if as_json else classic.listing(solution))
            _remark(reading, solution, budget)
    except FormatError as error:
        cause = f"{explain(error)} {offer(error, '--lenient')}".strip()
        _print(_json({"error": error.line, "cause": cause}) if as_json else f"{error.line}\n")
        click.echo(cause, err=True)
        raise SystemExit(error.status) from None
    except MisfortuneError as error:
        click.echo(f"Error: {explain(error)}", err=True)
        raise SystemExit(OTHER_FAILURE) from None


def _open(names: tuple[str, ...], bundled: bool, language: Language) -> list[File | Picture]:
    """Only a picture may come without words, since it may have its own."""
    usage = _("Name a grid file, and then either a word file or --bundled. Or name a picture.")
    if len(names) + bundled == 2:
        try:
            return [puzzles.open_file(name, read_bytes(name), language) for name in names]
        except Refusal as error:
            raise UnreadableFile(error) from error
    if len(names) == 1:
        with suppress(Refusal, UnreadableFile):
            if isinstance(file := puzzles.open_file(names[0], read_bytes(names[0])), Picture):
                return [file]
        if not Path(names[0]).exists():
            usage = _("There is no file {path}.", path=names[0]) + f" {usage}"
    raise MissingFile(Refusal(usage))


def _bundled(language: Language, tiles: Language) -> Dictionary:
    from misfortune_data.words import grid_words  # A plain run starts sooner without it.

    return Dictionary.of(grid_words(language.code), tiles)


def _as_data(reading: Reading, solution: Solution) -> dict[str, object]:
    finds = [
        {"word": word, "points": solution.points[word], "path": path}
        for word, path in solution.listed
    ]
    mode, language, by_length = solution.options
    return {
        "mode": mode,
        "points": LENGTH if by_length else language.name,
        "language": language.name,
        "grid": solution.grid.rows,
        "doubts": reading.doubts,
        "words": len(solution.words),
        "skipped": reading.words.skipped if reading.words else 0,
        "notes": notes.notes(reading, solution),
        "best": finds[solution.listed.index(solution.best)] if solution.best else None,
        "ties": solution.ties,
        "not_found": solution.not_found,
        "finds": finds,
    }


def _print(text: str) -> None:
    click.echo(text.encode(), nl=False)  # as bytes, which are the same on every system


def _remark(reading: Reading, solution: Solution, budget: Budget) -> None:
    remarks = [notes.summary(reading, solution), *notes.notes(reading, solution)]
    if reading.seen:
        searched = _("Searched with --mode {mode}.", mode=solution.options.mode)
        remarks += filter(None, [notes.letters_read(reading), notes.doubts(reading), searched])
    if solution.ties:
        remarks.append(
            _("Tied for first: {words}", words=notes.some(list(map(reading.spelt, solution.ties))))
        )
    if solution.not_found:
        remarks.append(
            _("Not found: {words}", words=", ".join(map(reading.spelt, solution.not_found)))
        )
    if other := missed(solution, budget):
        remarks.append(notes.missed(other, f"--mode {other.mode}"))
    click.echo("\n".join(remarks), err=True)


def _write(path: Path, data: bytes, inputs: tuple[str, ...]) -> None:
    try:
        if path.exists() and any(map(path.samefile, inputs)):
            raise Refusal(_("{path} is one of the input files. Write to another name.", path=path))
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(_("Could not write {path}: {why}.", path=path, why=error.strerror)) from error


# These import what they need when called, so that a plain run starts sooner.


def _json(data: object) -> str:
    import json

    return json.dumps(data, ensure_ascii=False) + "\n"


def _picture(reading: Reading, solution: Solution, grid: File | Picture) -> bytes:
    from misfortune_bot.media.tiles import encoded

    original = grid.data if isinstance(grid, Picture) else None
    return encoded(puzzles.draw(reading, solution, original), "PNG")
