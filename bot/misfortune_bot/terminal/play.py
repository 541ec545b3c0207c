"""`misfortune play`: the game in a terminal."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from itertools import islice
from random import Random

import click
from click.core import ParameterSource

from misfortune.budget import Budget
from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.hangman import houses
from misfortune.hangman.game import BLANK, HIDDEN, Game, House
from misfortune.hangman.review import hint, review
from misfortune.moves import Act, Move
from misfortune.vocab.language import Language
from misfortune.vocab.letters import letters_of
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import daily_position, solver_for
from misfortune_bot.locales import _, hangman, ngettext, refusals
from misfortune_bot.terminal.files import reading_options
from misfortune_bot.terminal.language import language_option
from misfortune_bot.terminal.words import load_lexicons, words_option
from misfortune_data.dailies import LIST as DAILY_LIST

THINKING_SECONDS = 5
FAMILY_WORDS_SHOWN = 6  # by `--explain`


@click.command()
@click.option("--length", type=int, help="Letters in the word. Asked for if left out.")
@click.option("--lives", type=click.IntRange(1, houses.MAX_LIVES), help="[default: from par]")
@click.option(
    "--house",
    type=click.Choice([house.value for house in House], case_sensitive=False),
    default=House.LARGEST.value,
    show_default=True,
)
@words_option
@reading_options
@language_option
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
            _refuse_other_options()
            _daily(language)
            return
        by_length = load_lexicons(words, language, **choice)
        while True:
            lexicon = (
                _ask_length(by_length) if length is None else houses.of_length(by_length, length)
            )
            par = solver_for(lexicon).par(lexicon.everything, Budget(houses.PERFECT_SECONDS))
            game = houses.deal(lexicon, House(house), lives, par, Random())
            if not _wants_another(_round(game, words.lower(), explain=explain)):
                return
    click.echo()


def _refuse_other_options() -> None:
    ctx = click.get_current_context()
    given = {n for n in ctx.params if ctx.get_parameter_source(n) is ParameterSource.COMMANDLINE}
    if given - {"daily", "language"}:
        raise click.UsageError("The daily is the same for everyone, so only --language applies.")


def _daily(language: Language) -> None:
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
    if chase := hangman.the_chase(game, game.lexicon.spelt):
        click.echo(chase)
    if game.won or not game.stopped:
        click.echo(f"{hangman.score(game)}." if game.won else hangman.regret(game))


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
