"""Past a limit the program refuses, without first spending the memory or the time."""

import subprocess
import sys
from itertools import islice, product
from string import ascii_lowercase

import pytest

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

GRID, WORDS = "1 3\ncat\n", "cat\n"
TEN_MIB = 10 * 2**20


def lines(letters, length, count):
    return "\n".join(map("".join, islice(product(letters, repeat=length), count)))


def square(side):
    return f"{side} {side}\n" + f"{'a' * side}\n" * side


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (500 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


BEST, PLAY = "best grid words", "play --words words --length"
CASES = {
    "a large grid read leniently": (
        f"{BEST} --lenient --image grid.png",
        lambda: square(800),
        lambda: WORDS,
        "100 x 100",
    ),
    "a Boggle that explodes": (
        f"{BEST} --mode boggle",
        lambda: square(10),
        lambda: "a" * 15,
        "limit",
    ),
    "a grid of one long line": (f"{BEST} --lenient", lambda: "a" * TEN_MIB, lambda: WORDS, "limit"),
    "a word of one long line": (BEST, lambda: GRID, lambda: "a" * TEN_MIB, "limit is 15"),
    "a binary file": (BEST, lambda: GRID, lambda: "\0\1\2\3\4" * 10**6, "not text"),
    "too many words": (
        BEST,
        lambda: GRID,
        lambda: lines(ascii_lowercase, 5, 1_000_001),
        "1,000,000",
    ),
    "too many families": (
        f"{PLAY} 17 --house perfect",
        lambda: GRID,
        lambda: lines("ab", 17, None),
        "families",
    ),
    "too many lives": (f"{PLAY} 3 --lives 27", lambda: GRID, lambda: WORDS, "26"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_limit_is_named_under_a_cap_on_memory_and_time(case, tmp_path):
    command, grid, words, expected = CASES[case]
    (tmp_path / "grid").write_text(grid())
    (tmp_path / "words").write_text(words())
    program = [sys.executable, "-c", "from misfortune_bot.cli import main; main()"]

    result = subprocess.run(
        [*program, *command.split()],
        cwd=tmp_path,
        input="a\n",
        capture_output=True,
        text=True,
        preexec_fn=cap,
        check=False,
    )

    assert result.returncode > 0 and "Traceback" not in result.stderr
    assert expected in result.stderr
