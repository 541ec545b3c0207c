"""A hint, and the review of a game."""

from collections.abc import Sequence

from misfortune.hangman.game import Game
from misfortune.hangman.review import Hint, Step
from misfortune.prose import counted
from misfortune.words.letters import capitals
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, attachment, button, picture, press, rows
from misfortune_bot.views.steps import step_lines, unproved_note
from misfortune_bot.views.text import lines

ROOM = 3500  # characters for the steps, of a message's 4,000


def hint_question(game_id: int) -> Card:
    return Card(
        "With a hint this game is unranked, and no one earns points from it.",
        *rows([button("Hint anyway", press("hint anyway", game_id))]),
    )


def hint_card(hint: Hint) -> Card:
    return Card(f"Try **{capitals(hint.letter)}**. {hint.why}")


def review_card(game: Game, steps: Sequence[Step], chart: bytes) -> Card:
    least, most = (sum(step.gave_away[bound] for step in steps) for bound in (0, 1))
    given_away = f"{least} to " * (least < most) + counted(most, "miss")
    heading = lines(
        f"**Review of {capitals(game.word)}**",
        f"Your letters gave away {given_away} to a perfect house.",
    )
    counts = ", ".join(f"{capitals(step.move.guess)} {step.words_after:,}" for step in steps)
    text, files = lines(*step_lines(steps), unproved_note(steps)), {"review.png": chart}
    return Card(
        heading,
        picture("review.png", f"A chart of the words left after each guess: {counts}"),
        text if len(text) <= ROOM else attachment("review.txt"),
        colour=cards.RESTING,
        files=files if len(text) <= ROOM else files | {"review.txt": text.encode()},
    )
