"""SpellCast's top ten with swaps, beside a trie in C++: `python -m benchmarks.swaps`.

The times are CPU time, and leave out each side's index.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

from misfortune import solve_grid
from misfortune_data.words import grid_words


def board(rng: Random, letters: str) -> str:
    """Draws letters as often as words use them, with a letter badge and, but for a fifth, a 2X."""
    tiles = rng.choices(letters, k=25)
    badges = [rng.choice(["(dl)", "(tl)"]), "(2x)" * (rng.random() < 0.8)]
    for place, badge in zip(rng.sample(range(25), 2), badges, strict=True):
        tiles[place] += badge
    return "".join(tiles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    words, rng = grid_words("en"), Random(arguments.seed)
    letters = "".join(words)
    boards = [board(rng, letters) for _ in range(arguments.boards)]

    def in_python(board: str, swaps: int) -> tuple[list[str], float]:
        start = time.process_time()
        solution = solve_grid(board, words, game="spellcast", swaps=swaps)
        top = [f"{find.word} {solution.worth(find)}" for find in solution.ranking[:10]]
        return top, time.process_time() - start

    print(
        f"{len(words):,} words. The first answer took {in_python(board(rng, letters), 3)[1]:.2f} s."
    )
    with tempfile.TemporaryDirectory() as folder:
        program, listed = Path(folder, "swaps"), Path(folder, "words.txt")
        subprocess.check_call(["c++", "-O2", "-o", program, Path(__file__).with_suffix(".cpp")])
        listed.write_text("\n".join(words))
        for swaps in 1, 2, 3:
            ours, theirs = [], []
            for each in boards:
                top, taken = in_python(each, swaps)
                output = subprocess.check_output([program, listed, str(swaps), each], text=True)
                *known, baseline = output.splitlines()
                if top != known:
                    raise SystemExit(f"The two solvers disagree on {each}.")
                ours.append(taken)
                theirs.append(float(baseline))
            worst = max(a / b for a, b in zip(ours, theirs, strict=True))
            print(
                f"Swaps {swaps}: {sum(ours) / len(ours):.3f} s to {sum(theirs) / len(ours):.3f} s, "
                f"{sum(ours) / sum(theirs):.2f} times as long, and {worst:.2f} at worst."
            )


if __name__ == "__main__":
    main()
