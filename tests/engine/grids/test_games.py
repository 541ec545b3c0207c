"""Each game, and the swaps, against trying every path."""

import json
import os
from itertools import product
from math import prod
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misfortune import solve_grid
from misfortune.budget import Budget
from misfortune.grids.games import games_by_shape
from misfortune.grids.grid import Grid
from misfortune.grids.solution import UNNAMED, Options, solve, solve_puzzle
from misfortune.vocab.language import named
from misfortune.vocab.wordlist import Dictionary
from tests.refusals import refused
from tests.sent import puzzle

SAMPLES = Path(os.environ.get("MISFORTUNE_SAMPLES", "absent"))
LETTERS = "aekz"
# The values of those letters, the fewest letters on a small board, and the points for each length.
PLAIN = {
    "scrabble": ([1, 1, 5, 10], 3, [0] * 9),
    "wordhunt": ([0] * 4, 3, [0, 0, 0, 100, 400, 800, 1400, 1800, 2200]),
    "boggle": ([0] * 4, 3, [0, 0, 0, 1, 1, 2, 3, 5, 11]),
    "ruzzle": ([1, 1, 5, 8], 2, [0, 0, 0, 0, 0, 5, 10, 15, 20]),
    "spellcast": ([1, 1, 6, 8], 3, [0, 0, 0, 0, 0, 0, 10, 10, 10]),
    "strands": ([0] * 4, 4, range(9)),
    "squaredle": ([0] * 4, 4, range(9)),
}
tiles = st.sampled_from([*LETTERS * 4, ".", "a(dl)", "k(tl)", "e(dw)", "z(2x)", "a(tw)"])
grids = st.sampled_from([(2, 4), (3, 3), (4, 2), (1, 4)]).flatmap(
    lambda size: st.lists(st.tuples(*[tiles] * size[1]), min_size=size[0], max_size=size[0])
)


def paths(cells, word, swaps, path=()):
    if len(path) == len(word):
        yield path
        return
    for cell in cells.keys() - set(path):
        near = not path or max(abs(a - b) for a, b in zip(cell, path[-1], strict=True)) == 1
        if near and (left := swaps - (cells[cell] != word[len(path)])) >= 0:
            yield from paths(cells, word, left, (*path, cell))


def plainly(grid, word, game, swaps):
    """Returns the word's most points, and the fewest swaps for them as a negative number."""
    values, least, by_length = PLAIN[game]

    def worth(path):
        badges = [grid.badges.get(cell) for cell in path]
        laid = zip(word, badges, strict=True)
        points = sum(values[LETTERS.index(a)] * {"dl": 2, "tl": 3}.get(b, 1) for a, b in laid)
        points *= prod({"dw": 2, "2x": 2, "tw": 3}.get(badge, 1) for badge in badges)
        return points + by_length[len(word)], -sum(map(str.__ne__, grid.spell(path), word))

    return len(word) >= least and max(map(worth, paths(grid.cells(), word, swaps)), default=None)


@pytest.mark.parametrize(
    ("game", "swaps"), [*product(PLAIN, [0]), *product(["spellcast", "ruzzle"], [1, 2, 3])]
)
@given(grids.map(Grid.of), st.sets(st.text(LETTERS, min_size=2, max_size=8), max_size=20))
def test_the_ranking_is_what_trying_every_path_gives(game, swaps, grid, words):
    options = Options().choosing(game).choosing(str(swaps))
    solution = solve(grid, Dictionary.of(sorted(words)), options, Budget(), top=4)
    found = {word: best for word in sorted(words) if (best := plainly(grid, word, game, swaps))}
    plain = sorted(found.items(), key=lambda each: -each[1][0])[: 4 if swaps else None]
    ours = [(f.word, (solution.worth(f), -len(solution.swaps(f)))) for f in solution.ranking]
    assert ours == plain
    assert all(f.path in paths(grid.cells(), f.word, swaps) for f in solution.ranking)


def test_in_boggle_q_is_qu_and_a_large_board_needs_four_letters():
    assert solve_grid("qit\nxxx", ["quit", "qit"], game="boggle").points == {"quit": 1}
    assert solve_grid("catsx\nxxxxx", ["cat", "cats"], game="boggle").points == {"cats": 1}


def test_swaps_play_accents_on_plain_tiles():
    solution = solve_grid("etx\nxxx", ["été"], language="french", swaps=1)
    assert list(solution.swaps(solution.best).values()) == ["e"]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (["a" * 7] * 7, {"swaps": 1}),
        (["abc"], {"swaps": 4}),
        (["qu a b"], {"swaps": 1}),
        (["abc"], {"swaps": 1, "mode": "all"}),
    ],
)
def test_swaps_have_limits(rows, options):
    with refused("up to 3 tiles, on a board of single letters up to 6 x 6"):
        solve_grid(rows, ["cab"], **options)


@pytest.mark.parametrize(
    ("tile", "side", "language", "game"),
    [
        ("a(tw)", 4, "english", "ruzzle"),
        ("A (2X)", 5, "english", "spellcast"),
        ("a(dl)", 5, "english", "spellcast"),
        ("a", 4, "english", ""),
        ("a(3w)", 4, "english", ""),
        ("a(tw)", 5, "english", ""),
        ("a(tw)", 4, "french", ""),
    ],
)
def test_only_a_games_own_badges_decide_it(tile, side, language, game):
    reading = puzzle(f"{tile}{'b' * (side - 1)}\n" + f"{'c' * side}\n" * (side - 1))
    options = Options(UNNAMED, named(language))
    solution = solve_puzzle(reading, options, lambda each: Dictionary.of(["abc"], each), Budget())
    assert (solution.options.game, solution.options.mode) == (game, "boggle")


def test_the_games_that_fit_follow_the_boards_shape():
    assert games_by_shape(Grid.of(["abcd"] * 4)) == ["wordhunt", "boggle", "ruzzle", "squaredle"]
    assert games_by_shape(puzzle(".abc. defgh ij.kl mnopq .rst.").grid) == ["wordhunt", "squaredle"]
    assert games_by_shape(Grid.of(["abcdef"] * 8)) == ["strands"]
    assert games_by_shape(Grid.of(["abcdef"] * 7)) == []


def test_rows_may_be_spaced_or_one_text():
    for rows in ["p a r s e", "x h e x a"], "parse\nxhexa", "2 5\nPARSE\nXHEXA\n":
        assert solve_grid(rows, ["hex"]).best.path == ((1, 1), (1, 2), (1, 3))


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="MISFORTUNE_SAMPLES is not set")
def test_real_boards_give_their_known_answers():
    words = (SAMPLES / "hangman/dictionary.txt").read_text().split()
    for known in json.loads((SAMPLES / "boards/answers.json").read_text()).values():
        solution = solve_grid(known["board"], words, game=known["game"])
        top = [(find.word, solution.worth(find)) for find in solution.ranking[:5]]
        assert (len(solution.ranking), top) == (known["words"], list(known["top"].items()))
