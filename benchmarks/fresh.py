"""What becomes of a winning line that is replayed, with and without recent words ruled out.

python -m benchmarks.fresh [WORDS]
"""

import argparse
from collections import Counter
from functools import partial
from random import Random

from misfortune.hangman import houses
from misfortune.hangman.families import narrow
from misfortune.hangman.game import Game, House
from misfortune_bot.bundled import known_par
from misfortune_bot.terminal.words import load_lexicons

LINES = 40  # for each length
REPLAYS = 10  # of each line, in a row


def finish(game: Game, line: list[str], rng: Random) -> Game:
    """Plays the line, and after it one of the two commonest letters each time."""
    script = iter(line)
    while not (game.won or game.over):
        lacking = {
            letter: narrow(game.lexicon, game.words, letter, 0).bit_count()
            for letter in game.lexicon.alphabet
            if letter not in game.answers
        }
        letter = next(script, "") or rng.choice(sorted(lacking, key=lacking.__getitem__)[:2])
        game = game.after(houses.answer(game, letter))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="common")
    rng, by_length = Random(1), load_lexicons(parser.parse_args().words)
    for name, ruling_out in {"nothing ruled out": False, "recent words ruled out": True}.items():
        tally: Counter[str] = Counter()
        for lexicon in [by_length[length] for length in range(4, 9)] * LINES:
            deal = partial(houses.deal, lexicon, House.LARGEST, None, known_par(lexicon), rng)
            first = finish(deal(), [], rng)
            if not first.won:
                continue
            line, recent = list(first.answers), [first.word]
            for _ in range(REPLAYS):
                game = finish(deal(recent=recent if ruling_out else ()), line, rng)
                recent.insert(0, game.word)
                tally["replays"] += 1
                tally["end on another word"] += game.word != first.word
                tally["are not won by the line alone"] += not game.rewound(len(line)).won
        replays = tally.pop("replays")
        shares = ", ".join(f"{count / replays:.0%} {what}" for what, count in tally.items())
        print(f"{name}: of {replays:,} replays, {shares}")


if __name__ == "__main__":
    main()
