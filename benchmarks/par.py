"""The solver, with no book, beside one in C++: `python -m benchmarks.par [WORDS]`.

The times are CPU time.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from string import ascii_lowercase

from misfortune.budget import Budget
from misfortune.hangman.houses import of_length
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.vocab.lexicon import Lexicon, lexicons
from misfortune_bot.terminal.words import load_lexicons


def in_python(lexicon: Lexicon, seconds: float) -> tuple[Par, float]:
    start = time.process_time()
    par = Solver(lexicon).par(lexicon.everything, Budget(seconds))
    return par, time.process_time() - start


def in_cpp(program: Path, lexicon: Lexicon, seconds: float) -> tuple[Par, float]:
    words = program.with_name("words.txt")
    words.write_text("\n".join(lexicon.spell(lexicon.everything)))
    line = subprocess.check_output([program, words, str(seconds), str(lexicon.length)], text=True)
    *_, low, high, taken = line.split()
    return Par(int(low), int(high)), float(taken)


def nine_tenths(lexicon: Lexicon, rng: Random) -> Lexicon:
    words = list(lexicon.spell(lexicon.everything))
    return lexicons(rng.sample(words, len(words) - len(words) // 10))[lexicon.length]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="full", help="a word file, or a bundled list")
    parser.add_argument("--lengths", type=int, nargs="+", default=range(4, 11))
    parser.add_argument("--seconds", type=float, default=300, help="the limit for each length")
    parser.add_argument("--sample", type=int, metavar="SEED", help="use nine words in ten")
    arguments = parser.parse_args()
    by_length = load_lexicons(arguments.words)
    chosen = [of_length(by_length, length) for length in arguments.lengths]
    if arguments.sample is not None:
        chosen = [nine_tenths(lexicon, Random(arguments.sample)) for lexicon in chosen]
    if not set(chosen[0].alphabet) <= set(ascii_lowercase):
        raise SystemExit("The C++ solver knows only a to z.")

    ours = theirs = 0.0
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "par")
        subprocess.check_call(["c++", "-O2", "-o", program, Path(__file__).with_suffix(".cpp")])
        print("Length    Words    Par  Python s  C++ par    C++ s")
        for lexicon in chosen:
            par, taken = in_python(lexicon, arguments.seconds)
            known, baseline = in_cpp(program, lexicon, arguments.seconds)
            print(
                f"{lexicon.length:6} {len(lexicon):8,} {par!s:>6} {taken:9.2f} "
                f"{known!s:>8} {baseline:8.2f}",
                flush=True,
            )
            if par.low > known.high or known.low > par.high:
                raise SystemExit("The two solvers disagree.")
            ours, theirs = ours + taken, theirs + baseline

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak >> (20 if sys.platform == "darwin" else 10)
    ratio = f", {ours / theirs:.2f} times as long" if theirs else ""
    print(f"In all {ours:.1f} s to {theirs:.1f} s{ratio}. Python peaked at {megabytes} MB.")


if __name__ == "__main__":
    main()
