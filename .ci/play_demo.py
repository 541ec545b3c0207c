"""Starts the demo with the shell command given, and plays in it as a newcomer would.

The pauses are real, since each lets some timer or chore of the bot's meet the page's next action.
"""

import signal
import sys
import time
from itertools import cycle
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

from misfortune_data.words import grid_words
from tests.demo.browser import demo

PAUSE_SECONDS = 100
HUNT_SECONDS = 180
PROMPT_SECONDS = 10  # a move takes well under one; a move that waits for a timer takes 20 or more


def letters(page):
    return [label for label in page.buttons() if label in set(ascii_uppercase)]


def guess(page, how):
    """Plays the first letter that is left, and checks that it is answered at once."""
    letter, start = letters(page)[0], time.monotonic()
    how(letter)
    assert time.monotonic() - start < PROMPT_SECONDS, f"{letter} was kept waiting."
    assert page.buttons() and letter not in letters(page), f"{letter} was not played: {page.last}"


def see_the_solved_photo(page):
    said = "\n".join(page.messages.all_inner_texts())
    assert "Best word is jinx" in said, said


def play_to_the_end(page):
    page.type("!misfortune 5")
    guess(page, page.type)
    players = cycle(["friend", "host"])
    while letters(page):
        page.view_as(next(players))
        guess(page, page.press)
    page.view_as("host")


def upload_a_grid(page, folder):
    (grid := folder / "grid.txt").write_text("2 4\nquiz\nxcat\n")
    page.slash("bestword", grid=grid)
    assert "best_grid.txt" in page.last, page.last


def pause_after_a_hint(page):
    """The first guess comes shortly before the hint's worker retires, and the second after."""
    page.type("!misfortune 5 26 perfect")
    page.type("!misfortune hint")
    page.type("!misfortune board")
    page.pause(70)
    guess(page, page.type)
    page.pause(PAUSE_SECONDS)
    guess(page, page.press)


def play_beside_a_search(page, folder):
    """A large list's par is worked out in the background, for minutes."""
    (upload := folder / "large.txt").write_text("\n".join(grid_words("en")[::4]))
    page.slash("misfortune lists add", name="large", file=upload)
    assert "large" in page.last, page.last
    page.type("!misfortune board")
    for _ in range(12):
        page.pause(1.5)
        guess(page, page.type)
    page.type("!misfortune stop")


def let_a_hunt_end(page):
    page.type("!misfortune hunt")
    assert "in 3 minutes" in page.last, page.last
    page.pause(HUNT_SECONDS - 20)
    running = page.buttons()
    page.pause(30)
    assert page.buttons() != running, "It did not end."
    page.type("!misfortune 5")
    guess(page, page.press)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the demo is ended too
    with TemporaryDirectory() as folder, demo(["bash", "-c", sys.argv[-1]]) as page:
        see_the_solved_photo(page)
        play_to_the_end(page)
        upload_a_grid(page, Path(folder))
        if "--briefly" not in sys.argv:
            pause_after_a_hint(page)
            play_beside_a_search(page, Path(folder))
            let_a_hunt_end(page)
    print(f"The demo played to the end: {sys.argv[-1]}")
