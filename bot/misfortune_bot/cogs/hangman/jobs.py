"""What workers run for reviews and `define`."""

import math
from collections.abc import Sequence

from misfortune.budget import Budget
from misfortune.hangman import review
from misfortune.hangman.game import Game
from misfortune.vocab.language import Language
from misfortune_bot.bundled import bundled, solver_for
from misfortune_bot.dictionaries import dictionary
from misfortune_bot.locales import _
from misfortune_bot.media.charts import GREEN, GREY, RED, Bar, bar_chart


def reviewed(game: Game, budget: Budget) -> tuple[list[review.Step], bytes]:
    steps = review.review(game, solver_for(game.lexicon), budget)
    return steps, _chart(game, steps)


def _chart(game: Game, steps: Sequence[review.Step]) -> bytes:
    def bar(label: str, words: int, colour: str) -> Bar:
        figure = f"{words / 1000:.0f}k" if words >= 9500 else str(words)
        return Bar(label, math.log(words + 1), figure, colour)

    bars = [bar("·", step.words_before, GREY) for step in steps[:1]]
    for step in steps:
        label = game.lexicon.capitals(step.move.guess) if len(step.move.guess) == 1 else "…"
        bars.append(bar(label, step.words_after, GREEN if step.move.shown else RED))
    return bar_chart(_("Words left (log scale; hits in green)"), bars)


def as_listed(word: str, language: Language, _budget: Budget) -> str | None:
    """Returns the word as one of the language's lists spells it, if any has it."""
    played = language.plain(word)
    if (lexicon := bundled("full", language).get(len(played))) and lexicon.find(played):
        return lexicon.headword(played).spelling
    words = dictionary(language)
    spellings = words.spellings(played) if played in words.played else []
    return word if word in spellings else next(iter(spellings), None)
