"""How spins and blank boards play, for a guesser who takes one of the three commonest letters.

python -m benchmarks.spin [--language CODE ...] [--seed N]
"""

import argparse
import time
from random import Random
from statistics import median

from misfortune.budget import Budget
from misfortune.games.spin import SPIN_SECONDS, sensible_letter, spin
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.vocab.language import PLAYABLE
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import bundled, known_par

GAMES = 150  # in a row, in one server


def blank(lexicon: Lexicon, recent: list[str], rng: Random) -> Game:
    return houses.deal(lexicon, House.LARGEST, None, known_par(lexicon), rng, recent=recent)


def spun(lexicon: Lexicon, recent: list[str], rng: Random) -> Game:
    position = spin(lexicon, recent, rng, Budget(SPIN_SECONDS))
    assert position is not None
    return position.deal(House.LARGEST, None, rng)


def finish(game: Game, rng: Random) -> Game:
    """Stops at the cornering, since the hits that uncover the word cost nothing."""
    while not (game.won or game.over):
        letter = sensible_letter(game.lexicon, game.words, game.answers, rng)
        game = game.after(houses.answer(game, letter))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", nargs="+", default=["en"], choices=PLAYABLE)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print("opening  language  letters  final words  hits  won  guesses  ms to deal (median, most)")
    for deal in blank, spun:
        for code in arguments.language:
            for length in range(5, 9):
                lexicon, rng = bundled("common", PLAYABLE[code])[length], Random(arguments.seed)
                games: list[Game] = []
                times, recent = [], list[str]()
                for _ in range(GAMES):
                    start = time.process_time()
                    game = deal(lexicon, recent, rng)
                    times.append(1000 * (time.process_time() - start))
                    games.append(game := finish(game, rng))
                    recent.insert(0, game.word)
                guesses = [move for game in games for move in game.guesses]
                hits = sum(bool(move.shown) for move in guesses) / len(guesses)
                won = sum(game.won for game in games) / GAMES
                print(
                    f"{deal.__name__:9}{code:10}{length:7}{len(set(recent)):13}{hits:6.0%}{won:5.0%}"
                    f"{len(guesses) / GAMES:9.1f}{median(times):12.0f}{max(times):6.0f}"
                )


if __name__ == "__main__":
    main()
