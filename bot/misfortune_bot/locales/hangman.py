"""What the engine knows of a hangman, in sentences, for Discord and the terminal alike."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import islice

from misfortune.hangman import review
from misfortune.hangman.game import Game, House
from misfortune.vocab.language import ENGLISH
from misfortune.vocab.letters import capitals
from misfortune_bot.locales import N_, _, listed, ngettext, some

NAMED = N_("named it")
CHASED = 3  # words of a chase, before the one that it ends on
HELD = 4  # other words that a loss names


def dodge(game: Game, spelt: Callable[[str], str]) -> str:
    """Says what the last guess cost a house that cheats. For any other it is empty."""
    if not (last := review.dodge(game)):
        return ""
    facts = {"letter": spelt(last.guess), "word": spelt(last.example)}
    if len(last.guess) > 1:
        return _("It could have been {word}, so the house dropped it.", **facts)
    if not last.dropped:
        if last.hit:
            return _("The house had to show {letter}: all its words have it there.", **facts)
        return _("The house had no word with {letter} to drop.", **facts)
    facts["words"] = ngettext("{word}", "{count} words, such as {word}", last.dropped, **facts)
    if not last.hit:
        return _("To dodge {letter}, the house dropped {words}.", **facts)
    if last.forced:
        return _("The house had to show {letter}, and dropped {words}.", **facts)
    return _("The house chose to show {letter}, and dropped {words}.", **facts)


def words_dodged(game: Game, spelt: Callable[[str], str]) -> str:
    """Tells of a finished game's last dodges and, if it was lost, of the words that were left."""
    told = []
    if words := review.chase(game)[-CHASED:]:
        path = listed(map(spelt, [*words, game.word]))
        told.append(_("The house ran through {words}.", words=path))
    if game.one_life_short:
        told.append(_("You were one life short."))
    elif not (game.lives or game.opening.house is House.FAIR):
        others = game.words & ~game.lexicon.find(game.word)
        held = [*map(spelt, islice(game.lexicon.spell(others), HELD))]
        told.append(_("It also held {words}.", words=some(held, others.bit_count())))
    return " ".join(told)


def par(game: Game) -> str:
    low, high = game.opening.par
    misses = _("{first} to {last}", first=low, last=high) if low < high else high
    return ngettext(
        "Best play needs {misses} miss (par)",
        "Best play needs {misses} misses (par)",
        high,
        misses=misses,
    )


def warning(game: Game) -> str:
    """Warns a player who asked for too few lives. For any other it is empty."""
    if not game.too_few_lives:
        return ""
    return ngettext(
        "With {count} life, even best play may lose.",
        "With {count} lives, even best play may lose.",
        game.opening.lives,
    )


def written_out(game: Game) -> str:
    """Says which letters take two places, if the language has any."""
    pairs = [f"{capitals(k)} = {capitals(v)}" for k, v in game.lexicon.language.written_out.items()]
    return _("As in a crossword, {pairs}.", pairs=listed(pairs)) if pairs else ""


def against_par(game: Game) -> str:
    """Returns a win's score as golf would put it: `2 over par`."""
    if (over := game.over_par) is None:
        return _("against a par of {par}", par=game.opening.par)
    if over > 0:
        return _("{misses} over par", misses=over)
    return _("{misses} under par", misses=-over) if over else _("level par")


def score(game: Game) -> str:
    if game.opening.house is House.FAIR:
        return ngettext("Solved with {count} miss", "Solved with {count} misses", game.misses)
    return ngettext(
        "Cornered in {count} miss, {score}",
        "Cornered in {count} misses, {score}",
        game.misses,
        score=against_par(game),
    )


def was_winnable(game: Game) -> str:
    """Says whether a game that was lost could have been won."""
    if game.opening.house is House.FAIR:
        return _("It could have been won: this house never changed its word.")
    return warning(game) or ngettext(
        "It could have been won: par is {par}, and you had {count} life.",
        "It could have been won: par is {par}, and you had {count} lives.",
        game.opening.lives,
        par=game.opening.par,
    )


def spoiler_free(game: Game, day: date, *, squares: bool = True) -> str:
    """Returns a daily's result, with no letters in it."""
    guesses = (move for before, move, _after in game.history() if not before.cornered)
    hits = "".join("🟩" if move.shown else "🟥" for move in guesses) if squares else ""
    hits += "🎯" * (squares and game.named)
    code = "" if game.lexicon.language is ENGLISH else game.lexicon.language.code.upper()
    parts = ["Misfortune", code, str(day), hits, against_par(game) if game.won else _("lost")]
    return " ".join(filter(None, parts)) + (f" · {_(NAMED)}" if game.named else "")


def why(hint: review.Hint, upper: Callable[[str], str] = capitals) -> str:
    """Says why the letter is advised, and claims no more than was proved."""
    letter, par = upper(hint.letter), hint.par
    if hint.words == 1:
        return _("Only one word fits the board, and {letter} is in it.", letter=letter)
    where = _("{letter} is in every word left.", letter=letter)
    if hint.having < hint.words:
        where = ngettext(
            "{letter} is in {having} of the {count} word left.",
            "{letter} is in {having} of the {count} words left.",
            hint.words,
            letter=letter,
            having=hint.having,
        )
    outlook = _("With best play you need not miss again.")
    if par.high:
        outlook = ngettext(
            "With best play it leads to at most {count} miss from here.",
            "With best play it leads to at most {count} misses from here.",
            par.high,
        )
        outlook += " " + _("No letter does better.") if par.exact else ""
    if hint.too_few_lives:
        outlook += " " + ngettext(
            "With {count} life left, you can no longer force a win.",
            "With {count} lives left, you can no longer force a win.",
            hint.too_few_lives,
        )
    return f"{where} {outlook}"


def review_lines(steps: Sequence[review.Step], upper: Callable[[str], str] = capitals) -> list[str]:
    lines = [f"{number}. {_step(step, upper)}" for number, step in enumerate(steps, 1)]
    if not all(step.move.proved for step in steps):
        lines.append(
            _("† The house ran out of thinking time, so its answer may not have been its best.")
        )
    return lines


def review_summary(steps: Sequence[review.Step]) -> str:
    if not (risky := sum(step.gave_away.low for step in steps if not step.named_the_word)):
        return _("I found no safer guess than yours.")
    return ngettext(
        "{count} guess risked one more miss than the safest letter would have.",
        "{count} guesses each risked one more miss than the safest letter would have.",
        risky,
    )


def _step(step: review.Step, upper: Callable[[str], str]) -> str:
    move, best, left = step.move, upper(step.best_letter), step.words_after
    guess = upper(move.guess) + ("" if move.proved else "†")
    if step.named_the_word:
        return _("{guess} was the word.", guess=guess)
    did = (
        _("Hit with {guess}", guess=guess) if move.shown else _("Missed with {guess}", guess=guess)
    )
    result = ngettext("{did}: {count} word left.", "{did}: {count} words left.", left, did=did)
    if step.gave_away.low:
        judgement = _("The letter {letter} was safer.", letter=best)
    elif step.gave_away.high:
        judgement = _("I had no time to judge it; I would play the letter {letter}.", letter=best)
    else:
        judgement = _("No letter was safer.")
    others = some(step.dodged, step.dodged_in_all) if step.dodged else ""
    dodged = others and _("Ruled out: {words}.", words=others)
    return f"{result} {judgement} {dodged}".strip()
