"""`misfortune best`: the best word in a grid file or a picture."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import click

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids import classic
from misfortune.grids.classic import ERROR_LINES, MISSING, UNREADABLE, FormatError
from misfortune.grids.games import GAMES, LENGTH
from misfortune.grids.grid import BADGES, BONUSES
from misfortune.grids.search import MODES, Find
from misfortune.grids.solution import UNNAMED, Options, Reading, Solution, solve_puzzle
from misfortune.reading.grid import NoSize
from misfortune.reading.inputs import Choice, Input
from misfortune.reading.puzzle import read
from misfortune.reading.words import LongWord
from misfortune.vocab.language import LANGUAGES, Language
from misfortune_bot.dictionaries import dictionary
from misfortune_bot.locales import Refusal, _, notes, some
from misfortune_bot.locales.files import explain
from misfortune_bot.media.pictures import look
from misfortune_bot.terminal.words import language_option, offers, open_file, reading_options

OTHER_FAILURE = 5  # 1 to 4 are the format's
TILES = [name for language in LANGUAGES.values() for name in language.names]


@click.command()
@click.argument("files", nargs=-1, metavar="GRID [WORDS]")
@click.option("--bundled", is_flag=True, help="Use the bundled list in place of WORDS.")
@click.option("--lenient", is_flag=True, help="Do without a size line, and skip over-long words.")
@click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    help="Use that game's rules and scoring. Its grid needs no size line.",
)
@click.option(
    "--swaps",
    type=click.IntRange(min=0),
    default=0,
    help="Give the ten best words with up to this many tiles changed, as in SpellCast.",
)
@click.option(
    "--mode",
    type=click.Choice(list(MODES), case_sensitive=False),
    help="Left to right (the default for text), in eight directions, or through any neighbours.",
)
@language_option
@reading_options
@click.option(
    "--points",
    metavar=f"[LANGUAGE|{LENGTH}]",
    type=click.Choice([*TILES, *LANGUAGES, LENGTH], case_sensitive=False),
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
    game: str | None,
    swaps: int,
    mode: str | None,
    language: Language,
    points: str | None,
    as_json: bool,
    output: str,
    image: Path | None,
    seconds: float,
    **choice: str,
) -> None:
    """Find the word in a grid that is worth the most points.

    GRID may be a photo or a screenshot, which needs no WORDS. Nor does a puzzle that
    has its words in the same file, with --lenient, or a board with its --game.
    """
    try:
        budget = Budget(seconds)
        strict = not (lenient or game or swaps)
        grid, words = _open(files, bundled, not strict, Choice(**choice))
        reading = read(grid, words, budget, strict=strict, skip_long=lenient, look=look)
        reading = reading._replace(words=None) if bundled else reading
        is_classic = (words or bundled) and not (reading.from_picture or reading.grid.badges)
        options = Options("rows" if is_classic else UNNAMED, language)
        options = options.choosing(game, points, swaps, mode=mode)
        solution = solve_puzzle(reading, options, partial(dictionary, language), budget)
        target, name = Path(output), Path(reading.name)
        if target.is_dir() or output.endswith("/"):
            target /= f"best_{name.stem}.txt" if reading.from_picture else f"best_{name.name}"
        try:  # Files go first, since a pipe that closes early ends the program.
            _write(target, classic.best_file(solution).encode(), files)
            if image:
                _write(image, _picture(reading, solution, grid), files)
        finally:
            _print(_as_data(reading, solution) if as_json else classic.listing(solution))
            _remark(reading, solution, budget)
    except FormatError as error:
        line, cause = ERROR_LINES[error.status], explain(error)
        if isinstance(error.cause, NoSize | LongWord):
            cause += " " + _("--lenient does without a size line, and skips over-long words.")
        _print({"error": line, "cause": cause} if as_json else f"{line}\n")
        click.echo(cause, err=True)
        raise SystemExit(error.status) from None
    except MisfortuneError as error:
        click.echo(f"Error: {explain(error)}", err=True)
        raise SystemExit(OTHER_FAILURE) from None


def _open(
    names: tuple[str, ...], bundled: bool, lenient: bool, choice: Choice
) -> tuple[Input, Input | None]:
    """In the classic format a text file cannot come alone."""
    usage = _("Name a grid file, and then either a word file or --bundled. Or name a picture.")
    if not 0 < len(names) <= 2 - bundled:
        raise FormatError(MISSING, Refusal(usage))
    needs_picture = not (names[1:] or bundled or lenient)
    try:
        grid = open_file(names[0], Choice())
        words = open_file(names[1], choice) if names[1:] else None
    except Refusal as error:
        if needs_picture:
            raise FormatError(MISSING, Refusal(f"{error.sentence} {usage}")) from error
        raise FormatError(UNREADABLE, error) from error
    if needs_picture and not grid.is_picture:
        raise FormatError(MISSING, Refusal(usage))
    return grid, words


def _as_data(reading: Reading, solution: Solution) -> dict[str, object]:
    def entry(find: Find) -> dict[str, object]:
        return {"word": find.word, "points": solution.worth(find), "path": find.path}

    mode, language, game, _swaps = solution.options
    badges = solution.grid.badges.items()
    return {
        "mode": mode,
        "points": LENGTH if game == LENGTH else language.name,
        "game": game or None,
        "language": language.name,
        "grid": solution.grid.rows,
        "bonuses": [(*cell, BONUSES[BADGES[name]]) for cell, name in badges],
        "doubts": reading.doubts,
        "words": len(solution.words),
        "skipped": reading.words.skipped.total if reading.words else 0,
        "notes": list(notes.notes(reading, solution)),
        "best": solution.best and entry(solution.best),
        "ties": solution.ties,
        "not_found": solution.not_found,
        "finds": list(map(entry, solution.listed)),
        "ranking": [entry(f) | {"swaps": list(solution.swaps(f))} for f in solution.ranking],
    }


def _print(result: str | Mapping[str, object]) -> None:
    text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False) + "\n"
    click.echo(text.encode(), nl=False)  # as bytes, which are the same on every system


def _remark(reading: Reading, solution: Solution, budget: Budget) -> None:
    remarks = [notes.summary(reading, solution), *notes.notes(reading, solution)]
    remarks += offers(reading.words) if reading.words else []
    if reading.from_picture:
        remarks += notes.letters_read(reading), notes.doubts(reading)
    searched = _("Searched with --mode {mode}.", mode=solution.options.mode)
    scoring = solution.options.rules.scoring
    remarks.append(searched + (" " + _("Scored as in {game}.", game=scoring)) * bool(scoring))
    if ties := some(list(map(solution.spelt, solution.ties[:10])), len(solution.ties)):
        remarks.append(_("Tied for first: {words}", words=ties))
    if not_found := ", ".join(map(solution.spelt, solution.not_found or ())):
        remarks.append(_("Not found: {words}", words=not_found))
    remarks.append(notes.freer_mode(solution, lambda freer: f"--mode {freer.mode}", budget))
    click.echo("\n".join(filter(None, remarks)), err=True)


def _write(path: Path, data: bytes, inputs: tuple[str, ...]) -> None:
    try:
        if path.exists() and any(map(path.samefile, inputs)):
            raise Refusal(_("{path} is one of the input files. Write to another name.", path=path))
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(_("Could not write {path}: {why}.", path=path, why=error.strerror)) from error


def _picture(reading: Reading, solution: Solution, grid: Input) -> bytes:
    from misfortune_bot.media import drawing, tiles  # A plain run starts sooner without Pillow.

    finds = solution.ranking[: tiles.PAGE]
    return drawing.encoded(tiles.draw_answer(reading, solution, finds, grid))
