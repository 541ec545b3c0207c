"""The rules, a hint, the review of a game, and a word's meaning."""

from collections.abc import Sequence

from misfortune.hangman.game import BLANK, Game
from misfortune.hangman.review import Hint, Step
from misfortune.vocab.language import ENGLISH, Language
from misfortune.vocab.letters import capitals
from misfortune_bot.chat.cards import RESTING, Card, attachment, button, picture, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import lines, literal, small
from misfortune_bot.locales import _, number
from misfortune_bot.locales.hangman import review_lines, review_summary, why

ROOM = 3500  # characters for the steps, of a message's 4,000
HINT = Press[int]("hint", Ack.PUBLIC)
HINT_ANYWAY = Press[int]("hint anyway", Ack.REDRAW)
REVIEW = Press[int]("review", Ack.PUBLIC)
OWN_REVIEW = Press[int]("own review", Ack.PRIVATE)  # where a public one would spoil the game


def rules() -> str:
    return _(
        "**How to play**\n"
        "1. Guess letters, as in hangman. Each miss costs a life.\n"
        "2. The house cheats: it has picked no word. It keeps every word that fits, and answers "
        "so as to keep as many as it can.\n"
        "3. You win by cornering it: get it down to one word, with a life left.\n"
        "4. **Par** is the misses that best play needs. You get more lives than that.\n\n"
        "**For example**, it has COOL, GOOD, HOPE and ALLY. You try E. It says no, and drops HOPE. "
        "You try O. It keeps COOL and GOOD, so it must show `_ O O _`. Now C or G corners it.",
    )


def plain_rules() -> str:
    return _(
        "**How to play**\n"
        "1. The house has picked a word, and keeps it.\n"
        "2. Guess letters to uncover it. Each miss costs a life.\n"
        "3. If you know the word, press **Word** and name it."
    )


def hint_question(game_id: int) -> Card:
    return Card(
        _("After a hint, no one earns points from this game."),
        *rows([button(_("Hint anyway"), HINT_ANYWAY(game_id))]),
    )


def hint(game: Game, hint: Hint) -> Card:
    upper = game.lexicon.capitals
    return Card(_("Try **{letter}**.", letter=upper(hint.letter)) + " " + why(hint, upper))


def review(game: Game, steps: Sequence[Step], chart: bytes) -> Card:
    upper = game.lexicon.capitals
    # Until the game is over, the word is theirs to uncover.
    word = game.headword.spelling if game.over else game.shown.replace(BLANK, "\\_")
    heading = lines(_("**Review of {word}**", word=upper(word)), review_summary(steps))
    counts = ", ".join(f"{upper(step.move.guess)} {number(step.words_after)}" for step in steps)
    alt_text = _("A chart of the words left after each guess: {counts}", counts=counts)
    text, files = lines(*review_lines(steps, upper)), {"review.png": chart}
    return Card(
        heading,
        picture("review.png", alt_text),
        text if len(text) <= ROOM else attachment("review.txt"),
        colour=RESTING,
        files=files if len(text) <= ROOM else files | {"review.txt": text.encode()},
    )


def definition(word: str, senses: str) -> Card:
    text = lines(f"**{literal(capitals(word))}**", senses)
    return Card(text, small(_("From Princeton's WordNet")), colour=RESTING)


def link(ours: str | None, language: Language) -> Card:
    """Only a word of our lists gets a link, and nothing else that people type."""
    if ours is None:
        return Card(
            _("I have no meaning for that word. Check its spelling, and send one at a time.")
        )
    address = meaning(ours, language)
    return Card(lines(_("I have no meaning for that word.") * (language is ENGLISH), address))
