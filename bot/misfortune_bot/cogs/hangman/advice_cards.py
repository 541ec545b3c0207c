"""A hint, the review of a game, and a word's meaning."""

from collections.abc import Sequence

from misfortune.hangman.game import Game
from misfortune.hangman.review import Hint, Step
from misfortune.words.letters import capitals
from misfortune_bot.chat.cards import RESTING, Card, attachment, button, picture, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import lines, literal, small
from misfortune_bot.locales import _, ngettext, number
from misfortune_bot.locales.hangman import review_lines, why

ROOM = 3500  # characters for the steps, of a message's 4,000
HINT_ANYWAY = Press[int]("hint anyway")


def hint_question(game_id: int) -> Card:
    return Card(
        _("With a hint this game is unranked, and no one earns points from it."),
        *rows([button(_("Hint anyway"), HINT_ANYWAY(game_id))]),
    )


def hint(hint: Hint) -> Card:
    return Card(_("Try **{letter}**.", letter=capitals(hint.letter)) + " " + why(hint))


def review(game: Game, steps: Sequence[Step], chart: bytes) -> Card:
    least, most = (sum(step.gave_away[bound] for step in steps) for bound in (0, 1))
    heading = lines(
        _("**Review of {word}**", word=capitals(game.word)),
        ngettext(
            "Your letters gave away {misses} miss to a perfect house.",
            "Your letters gave away {misses} misses to a perfect house.",
            most,
            misses=_("{first} to {last}", first=least, last=most) if least < most else most,
        ),
    )
    counts = ", ".join(f"{capitals(step.move.guess)} {number(step.words_after)}" for step in steps)
    alt_text = _("A chart of the words left after each guess: {counts}", counts=counts)
    text, files = lines(*review_lines(steps)), {"review.png": chart}
    return Card(
        heading,
        picture("review.png", alt_text),
        text if len(text) <= ROOM else attachment("review.txt"),
        colour=RESTING,
        files=files if len(text) <= ROOM else files | {"review.txt": text.encode()},
    )


def definition(word: str) -> Card:
    if not (senses := meaning(word, senses=2)):
        return Card(_("I have no meaning for that word."))
    text = lines(f"**{literal(capitals(word))}**", senses)
    return Card(text, small(_("From Princeton's WordNet")), colour=RESTING)
