"""A review in words, for Discord and the terminal alike."""

from collections.abc import Sequence

from misfortune.hangman.review import Step
from misfortune.prose import counted
from misfortune.words.letters import capitals


def step_lines(steps: Sequence[Step]) -> list[str]:
    return [_line(number, step) for number, step in enumerate(steps, 1)]


def _line(number: int, step: Step) -> str:
    move, best = step.move, capitals(step.best_letter)
    if step.gave_away.high == 0:
        judgement = "Best play." if move.guess == step.best_letter else f"As good as {best}."
    elif step.gave_away.low:
        judgement = f"Gave away a miss; {best} was best."
    else:
        judgement = f"Not settled in time; I would play {best}."
    dodged = f" Dodged: {', '.join(step.dodged)}." if step.dodged else ""
    return (
        f"{number}. {capitals(move.guess)}{'' if move.proved else '†'}, "
        f"{'hit' if move.shown else 'miss'}: {counted(step.words_after, 'word')} left. "
        f"{judgement}{dodged}"
    )


def unproved_note(steps: Sequence[Step]) -> str:
    if all(step.move.proved for step in steps):
        return ""
    return "† The house ran out of time, and kept the family with the best proved bound."
