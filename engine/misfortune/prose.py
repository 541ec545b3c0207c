"""Numbers and lists, as a sentence has them."""

from collections.abc import Iterable
from itertools import groupby

_PLURALS = {"life": "lives", "miss": "misses", "guess": "guesses", "entry": "entries"}


def counted(number: int, noun: str) -> str:
    """`1 life`, `1,024 words`."""
    return f"{number:,} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def ranges(numbers: Iterable[int]) -> str:
    """`3 to 15, 17 and 18`."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(parts)
