"""Hangman in a terminal: `play`, and the solver's `par` and `solve`."""

import re
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import islice
from random import Random
from typing import Any

import click
from click.core import ParameterSource

from misfortune.budget import Budget
from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.hangman import houses
from misfortune.hangman.board import Board
from misfortune.hangman.game import BLANK, HIDDEN, Game, House
from misfortune.hangman.review import advise, hint, review
from misfortune.moves import Act, Move
from misfortune.vocab.language import Language
from misfortune.vocab.letters import capitals, fold, letters_of
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import daily_position, solver_for
from misfortune_bot.locales import Refusal, _, hangman, ngettext, refusals
from misfortune_bot.terminal.words import (
    language_option,
    load_lexicons,
    reading_options,
    words_option,
)
from misfortune_data.dailies import LIST as DAILY_LIST

THINKING_SECONDS = 5
FAMILY_WORDS_SHOWN = 6  # by `--explain`
MEMORY = 512 << 20  # for `par` and `solve`, whose search has the process to itself

seconds_option = partial(click.option, "--seconds", type=click.FloatRange(min=0), show_default=True)


def list_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that choose its words."""
    return words_option(reading_options(language_option(command)))


@click.command()
@click.option("--length", type=int, help="Letters in the word. Asked for if left out.")
@click.option("--lives", type=click.IntRange(1, houses.MAX_LIVES), help="[default: from par]")
@click.option(
    "--house",
    type=click.Choice([house.value for house in House], case_sensitive=False),
    default=House.LARGEST.value,
    show_default=True,
)
@list_options
@click.option("--daily", is_flag=True, help="Today's position, the same as in Discord.")
@click.option("--explain", is_flag=True, help="After each letter, show the families that it made.")
def play(
    length: int | None,
    lives: int | None,
    house: str,
    words: str,
    language: Language,
    daily: bool,
    explain: bool,
    **choice: str,
) -> None:
    """Play Wheel of Misfortune.

    Guess a letter or a whole word. Type ? for a hint and ! to stop. After a round, r reviews it.
    """
    with suppress(EOFError):
        if daily:
            _daily(language)
            return
        by_length = load_lexicons(words, language, **choice)
        while True:
            lexicon = (
                _ask_length(by_length) if length is None else houses.of_length(by_length, length)
            )
            proved = solver_for(lexicon).par(lexicon.everything, Budget(houses.PERFECT_SECONDS))
            game = houses.deal(lexicon, House(house), lives, proved, Random())
            if not _wants_another(_round(game, words.lower(), explain=explain)):
                return
    click.echo()


def _daily(language: Language) -> None:
    ctx = click.get_current_context()
    given = {n for n in ctx.params if ctx.get_parameter_source(n) is ParameterSource.COMMANDLINE}
    if given - {"daily", "language"}:
        raise click.UsageError("The daily is the same for everyone, so only --language applies.")
    today = date.today()
    click.echo(_("The daily for {date}, against the perfect house.", date=today))
    game = _round(Game.begin(*daily_position(today, language)), DAILY_LIST, daily=True)
    click.echo(hangman.spoiler_free(game, today))


def _ask_length(by_length: Mapping[int, Lexicon]) -> Lexicon:
    while True:
        text = input(_("Length of words to use? ")).strip()
        try:
            return houses.of_length(by_length, int(text))
        except ValueError:
            click.echo(_("Type a number, such as 5."))
        except MisfortuneError as error:
            click.echo(refusals.explain(error))


def _round(game: Game, list_name: str, *, daily: bool = False, explain: bool = False) -> Game:
    if game.opening.house is not House.FAIR:
        click.echo(_("The house has picked no word. To win, get its words down to one."))
        click.echo(f"{hangman.par(game)}. {hangman.warning(game)}".strip())
    if written_out := hangman.written_out(game):
        click.echo(written_out)
    click.echo(_("Type ! to stop.") if daily else _("Type ? for a hint, or ! to stop."))
    while not game.over:
        _show(game)
        try:
            text = input(_("Next guess? ")).strip().lstrip("¿¡")
            if daily and text == "?":
                click.echo(_("The daily has no hints."))
            else:
                move = _move(game, text, list_name, daily)
                before, game = game, game.after(move)
                if move.guess and (dodge := hangman.dodge(game, game.lexicon.spelt)):
                    click.echo(dodge)
                if explain and len(move.guess) == 1:
                    _show_families(before, move.guess)
        except FreeGuess as why:
            click.echo(refusals.explain(why))
        except EOFError:
            if game.cornered:
                _tell_ending(game)
            raise
    _tell_ending(game)
    return game


def _show(game: Game) -> None:
    click.echo()
    if game.cornered:
        click.echo(
            _("The house is cornered. Name its word, uncover it for free, or type ! to see it.")
        )
    click.echo(_("Guesses remaining: {lives}", lives=game.lives))
    click.echo(_("Word: {pattern}", pattern=_pattern(game)))
    if game.hides_gaps:
        click.echo(_("It may have a space or a mark that does not show yet."))
    click.echo(
        ngettext(
            "Missed: {missed} ({count} word left)",
            "Missed: {missed} ({count} words left)",
            game.words_left,
            missed=" ".join(game.missed) or _("none"),
        )
    )
    if free := game.free_misses:
        click.echo(_("Not in it, at no cost: {guesses}", guesses=" ".join(free)))


def _pattern(game: Game) -> str:
    """Returns the board. A hyphen would look hidden, so gaps are counted as in a clue: (1-3)."""
    shown = game.shown
    pattern = shown.replace("-", " ").replace(BLANK, HIDDEN)
    counts = re.sub("[^ -]+", lambda part: str(len(letters_of(part[0])) or part[0]), shown)
    return f"{pattern} ({counts.replace(' ', ',')})" if " " in pattern else pattern


def _show_families(game: Game, letter: str) -> None:
    for pattern, words in game.families(letter).items():
        some = map(game.lexicon.spelt, islice(game.lexicon.spell(words), FAMILY_WORDS_SHOWN))
        click.echo(f"{pattern}  {words.bit_count()}  {' '.join(some)}")


def _move(game: Game, text: str, list_name: str, daily: bool) -> Move:
    solver = solver_for(game.lexicon)
    if text == "!":
        return Move(Act.STOP)
    if text == "?":
        advice = hint(game, solver, Budget(THINKING_SECONDS))
        why = hangman.why(advice, game.lexicon.capitals)
        click.echo(_("Try {letter}.", letter=advice.letter) + " " + why)
        return Move(Act.HINT)
    budget = Budget() if daily else Budget(houses.PERFECT_SECONDS)
    move = houses.answer(game, game.check(text, list_name), solver, budget)
    if move.shown:
        click.echo(_("Good guess!"))
    elif len(move.guess) == 1:
        click.echo(_("There is no {letter} in the word.", letter=move.guess))
    else:
        click.echo(_("The word is not {word}.", word=move.guess))
    return move


def _tell_ending(game: Game) -> None:
    click.echo()
    if game.won:
        click.echo(_("You win! The word was {word}.", word=game.headword.spelling))
    elif game.stopped:
        click.echo(_("You stopped. The word was {word}.", word=game.headword.spelling))
    else:
        click.echo(_("You lose! The word was {word}.", word=game.headword.spelling))
    if clue := game.headword.clue:
        click.echo(_("Clue: {clue}", clue=clue))
    if chase := hangman.words_dodged(game, game.lexicon.spelt):
        click.echo(chase)
    if game.won or not game.stopped:
        click.echo(f"{hangman.score(game)}." if game.won else hangman.was_winnable(game))


def _wants_another(game: Game) -> bool:
    click.echo(_("Type r for a review."))
    while True:
        reply = input(_("Play another round (y/n)? ")).strip().lower()
        # Translators: what may be typed for yes and for no. Keep y and n among them.
        for answer, words in (True, _("y yes")), (False, _("n no")):
            if reply in words.split():
                return answer
        if reply in ("r", "review"):
            steps = review(game, solver_for(game.lexicon), Budget(THINKING_SECONDS))
            lines = hangman.review_lines(steps, game.lexicon.capitals)
            click.echo("\n".join([hangman.review_summary(steps), *lines]))


@click.command()
@click.option("--length", type=int, required=True, help="Letters in the word.")
@list_options
@seconds_option(default=60, help="Stop after this long, and print the bounds that were proved.")
def par(length: int, words: str, language: Language, seconds: float, **choice: str) -> None:
    """Print the misses that a perfect house can force on a perfect player."""
    lexicon = houses.of_length(load_lexicons(words, language, **choice), length)
    words = ngettext("{count} word", "{count} words", len(lexicon))
    click.echo(
        ngettext("{words} of {count} letter.", "{words} of {count} letters.", length, words=words)
    )
    solver = solver_for(lexicon, MEMORY)
    with _spinner(_("Searching")) as status:
        for proved in solver.narrowing(lexicon.everything, Budget(seconds)):
            status.update(_("Searching: par is {par}", par=proved))
    if not proved.exact:
        click.echo(_("Time ran out. More --seconds may close the gap."), err=True)
    click.echo(
        ngettext(
            "It can always be won with {count} life.",
            "It can always be won with {count} lives.",
            proved.high + 1,
        )
    )
    click.echo(f"par {proved}")


class TakesDashes(click.Command):
    """A pattern such as `-h--` is an argument, though it looks like options."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help"] if args == ["-h"] else args)


@click.command(cls=TakesDashes, context_settings={"help_option_names": ["--help"]})
@click.argument("pattern")
@click.option("--missed", metavar="LETTERS", default="", help="Letters that are not in the word.")
@list_options
@seconds_option(default=10, help="Stop after this long, and print the best letter found.")
def solve(
    pattern: str, missed: str, words: str, language: Language, seconds: float, **choice: str
) -> None:
    """Print the words that fit a board, and the best letter to play.

    PATTERN has - _ . or ? for each hidden letter: -oo- or c__l.
    """
    board = _board(language.plain(fold(pattern)), language.plain(fold(missed)))
    lexicon = houses.of_length(load_lexicons(words, language, **choice), len(board.pattern))
    for letter, _shown in board.answers:
        if letter not in lexicon.alphabet:
            raise Refusal(
                _("{letter} is not a letter of this list's alphabet.", letter=repr(letter))
            )
    fitting = board.words(lexicon)
    if not fitting:
        raise Refusal(_("No word in the list fits. Check the pattern and the missed letters."))

    click.echo(textwrap.fill(" ".join(each.spelling for each in lexicon.headwords(fitting)), 80))
    if fitting.bit_count() == 1:
        click.echo(_("Only that word fits."))
        return
    click.echo(ngettext("{count} word fits.", "{count} words fit.", fitting.bit_count()))
    with _spinner(_("Searching for the best letter")):
        best = advise(solver_for(lexicon, MEMORY), fitting, Budget(seconds))
    click.echo(hangman.why(best))
    if best.par.exact:
        click.echo(_("Best letter: {letter}", letter=best.letter))
    else:
        click.echo(_("Best letter so far: {letter}", letter=best.letter))


def _spinner(text: str) -> Any:
    """Returns a status line, which shows only on a terminal."""
    from rich.console import Console

    return Console(stderr=True).status(text)


def _board(pattern: str, missed: str) -> Board:
    pattern = re.sub("[_.?*]", HIDDEN, "".join(pattern.split()))
    missed = re.sub(r"[\s,]", "", missed)
    for letter in missed:
        if letter == HIDDEN:
            raise Refusal(_("Write the missed letters with no dashes: --missed aei."))
        if letter in pattern:
            raise Refusal(
                _("{letter} is in the pattern, so it cannot be a miss.", letter=capitals(letter))
            )
    return Board(pattern, missed)
