"""`misfortune best`: the best word in a grid file."""

from pathlib import Path

import click

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids import report
from misfortune.grids.errors import FormatError, MissingFile, UnreadableFile
from misfortune.grids.search import MODES
from misfortune.grids.solution import File, Options, Solution, solve
from misfortune.words.language import LANGUAGES
from misfortune.words.reader import WordList
from misfortune_bot.files import read_text

OTHER_FAILURE = 5  # 1 to 4 are the format's


@click.command()
@click.argument("files", nargs=-1, metavar="GRID WORDS")
@click.option("--bundled", is_flag=True, help="Use the bundled English list in place of WORDS.")
@click.option("--lenient", is_flag=True, help="Do without a size line, and skip over-long words.")
@click.option(
    "--mode",
    type=click.Choice(list(MODES), case_sensitive=False),
    default="rows",
    help="Left to right (the default), straight in eight directions, or through any neighbours.",
)
@click.option(
    "--points",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="english",
    help="Whose letter points to use. English by default.",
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
    mode: str,
    points: str,
    as_json: bool,
    output: str,
    image: Path | None,
    seconds: float,
) -> None:
    """Find the word in a grid that is worth the most points."""
    try:
        grid, words = _read(files, bundled)
        solution = solve(grid, words, Options(mode, points, lenient), Budget(seconds))
        target = Path(output)
        if target.is_dir() or output.endswith("/"):
            target /= report.best_name(Path(grid.name).name)
        try:  # files first, since a pipe that closes early ends the program
            _write(target, report.best_file(solution).encode(), files)
            if image:
                _write(image, _picture(solution), files)
        finally:
            _print(_json(report.as_data(solution)) if as_json else report.listing(solution))
            _remark(solution)
    except FormatError as error:
        cause = str(error) + (f" Add --lenient to {error.offer}." if error.offer else "")
        _print(_json({"error": error.line, "cause": cause}) if as_json else f"{error.line}\n")
        click.echo(cause, err=True)
        raise SystemExit(error.status) from None
    except MisfortuneError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(OTHER_FAILURE) from None


def _read(names: tuple[str, ...], bundled: bool) -> tuple[File, File | WordList]:
    if len(names) + bundled != 2:
        raise MissingFile("Name a grid file, and then either a word file or --bundled.")
    try:
        files = [File(name, read_text(name)) for name in names]
    except MisfortuneError as error:
        raise UnreadableFile(str(error)) from error
    if bundled:
        from misfortune_data.words import grid_words

        return files[0], WordList(grid_words())
    return files[0], files[1]


def _print(text: str) -> None:
    click.echo(text.encode(), nl=False)  # as bytes, which are the same on every system


def _remark(solution: Solution) -> None:
    remarks = [report.summary(solution), *report.notes(solution)]
    if solution.ties:
        remarks.append(f"Tied for first: {report.some(solution.ties)}")
    if solution.not_found:
        remarks.append(f"Not found: {', '.join(solution.not_found)}")
    click.echo("\n".join(remarks), err=True)


def _write(path: Path, data: bytes, inputs: tuple[str, ...]) -> None:
    try:
        if path.exists() and any(map(path.samefile, inputs)):
            raise MisfortuneError(f"{path} is one of the input files. Write to another name.")
        path.write_bytes(data)
    except OSError as error:
        raise MisfortuneError(f"Could not write {path}: {error.strerror}.") from error


# These import what they need when called, so that a plain run starts sooner.


def _json(data: object) -> str:
    import json

    return json.dumps(data, ensure_ascii=False) + "\n"


def _picture(solution: Solution) -> bytes:
    from misfortune_bot.views.tiles import draw

    path = solution.best.path if solution.best else ()
    return draw(solution.grid, path, solution.options.language)
