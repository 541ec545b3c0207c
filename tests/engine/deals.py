"""Small games, on lists short enough to check by eye."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from misfortune.budget import Budget
from misfortune.games.match import DAY, Attempt, SlowMove, Start, Turn
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.solver import Solver
from misfortune.vocab.lexicon import lexicons

NINE = "ally beta cool deal else flew good hope ibex"
ALICE, BOB, CAROL = 1, 2, 3
NOON = 20_000.5 * DAY
START = Start(id=100, guild_id=5, channel_id=6, player=ALICE, list_name="common", at=NOON)
word_lists = st.integers(1, 5).flatmap(
    lambda n: st.sets(st.text("abcdñ", min_size=n, max_size=n), min_size=1, max_size=40)
)


def lexicon_of(words):
    (lexicon,) = lexicons(words.split() if isinstance(words, str) else words).values()
    return lexicon


def deal(words=NINE, lives=5, house=House.LARGEST, seed=0, **options):
    lexicon = lexicon_of(words)
    par = Solver(lexicon).par(lexicon.everything, Budget())
    return houses.deal(lexicon, house, lives, par, Random(seed), **options)


def play(game, *guesses, player=1):
    for text in guesses:
        game = game.after(replace(houses.answer(game, game.check(text)), player=player))
    return game


def by(player, after=0, **more):
    """An attempt, that many seconds into the game."""
    return Attempt(player, NOON + after, **more)


def made(match, decision, after=1):
    """The match once the decision is carried out, as the bot's loop would."""
    if isinstance(decision, SlowMove):
        decision = decision.find(Solver(decision.lexicon), Budget())
    return match.after(Turn(decision, match.changed_at + after))


def guessed(match, *guesses, player=ALICE):
    for text in guesses:
        match = made(match, match.guess(by(player), text))
    return match


def held(game):
    return set(game.lexicon.spell(game.words))
