"""The `largest` house's opening move, beside grouping the words in a dict.

python -m benchmarks.opening [WORDS] [--length 8]
"""

import argparse
import timeit
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from misfortune.hangman.houses import largest, of_length
from misfortune_bot.terminal.words import load_lexicons


def plain_largest(words: list[str], letter: str) -> list[str]:
    families = defaultdict(list)
    for word in words:
        families["".join([each if each == letter else "-" for each in word])].append(word)
    return max(families.values(), key=len)


def seconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=1, repeat=7))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="full")
    parser.add_argument("--length", type=int, default=8)
    options = parser.parse_args()
    words, length = options.words, options.length
    lexicon = of_length(load_lexicons(words), length)
    indexing = timeit.timeit(lambda: lexicon.at, number=1)
    spelt = list(lexicon.spell(lexicon.everything))
    times = {}
    for letter in lexicon.alphabet:
        ours = partial(largest, lexicon, lexicon.everything, letter)
        plain = partial(plain_largest, spelt, letter)
        assert ours().words.bit_count() == len(plain())
        times[letter] = seconds(ours), seconds(plain)
    worst = min(times, key=lambda letter: times[letter][1] / times[letter][0])
    mean = [sum(column) / len(times) for column in zip(*times.values(), strict=True)]
    print(f"{len(lexicon):,} words of {length} letters, indexed once in {indexing * 1e3:.0f} ms")
    for name, (fast, slow) in {"mean letter": mean, f"worst letter, {worst}": times[worst]}.items():
        print(f"{name}: {fast * 1e6:.0f} µs; dict {slow * 1e3:.1f} ms; {slow / fast:.0f}x faster")


if __name__ == "__main__":
    main()
