from functools import partial
from itertools import count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misfortune.budget import Budget, OutOfTime
from misfortune.grids import classic
from misfortune.grids.grid import Grid
from misfortune.grids.search import search
from misfortune.grids.solution import UNNAMED, Options, missed, solve, solve_puzzle
from misfortune.vocab.language import named
from misfortune.vocab.wordlist import Dictionary
from misfortune_bot.locales.notes import notes
from tests.refusals import refused
from tests.sent import puzzle

COMPASS = set(product([-1, 0, 1], repeat=2)) - {(0, 0)}
LONGEST = 4


def solved(grid, words, budget=None, **options):
    reading = puzzle(grid, words)
    chosen = Options(**options)
    listed = Dictionary.of(reading.words.words, chosen.language)
    return solve(reading.grid, listed, chosen, budget or Budget())


def every_path(grid, mode):
    cells = grid.cells()
    if mode == "boggle":
        paths = [(cell,) for cell in cells]
        for path in paths:
            if len(path) < LONGEST:
                near = ((path[-1][0] + down, path[-1][1] + right) for down, right in COMPASS)
                paths += [(*path, cell) for cell in near if cell in cells and cell not in path]
        return paths
    lines = {
        tuple((row + down * step, column + right * step) for step in range(length))
        for row, column in cells
        for down, right in (COMPASS if mode == "all" else [(0, 1)])
        for length in range(1, LONGEST + 1)
    }
    return [path for path in lines if set(path) <= cells.keys()]


grids = st.integers(1, 4).flatmap(
    lambda width: st.lists(
        st.tuples(*[st.sampled_from(["a", "b", "é", "ab"])] * width), min_size=1, max_size=4
    )
)


@pytest.mark.parametrize("mode", ["rows", "all", "boggle"])
@given(grids.map(Grid.of), st.sets(st.text("abé", min_size=1, max_size=LONGEST), max_size=30))
def test_the_search_finds_what_trying_every_path_finds(mode, grid, words):
    finds = search(grid, sorted(words), mode, Budget())
    plain = [(grid.spell(path), path) for path in every_path(grid, mode)]
    assert sorted(finds) == sorted(find for find in plain if find[0] in words)
    order = [(path[0], len(word)) for word, path in finds]
    assert order == sorted(order)


def test_the_classic_listing_and_file():
    solution = solved("parse\nxhexa", "parse par a hex he")
    assert classic.listing(solution) == (
        "--- found word: par with 5 pts ending at 0,2\n"
        "--- found word: parse with 7 pts ending at 0,4\n"
        "--- found word: a with 1 pts ending at 0,1\n"
        "--- found word: he with 5 pts ending at 1,2\n"
        "--- found word: hex with 13 pts ending at 1,3\n"
        "--- found word: a with 1 pts ending at 1,4\n"
        "\nBest word is hex with 13 points\n"
    )
    assert classic.best_file(solution) == (
        "NEW best word: parse\nNEW best word: hex\nBest word is hex with 13 points\nparse\nxHEXa\n"
    )


@pytest.mark.parametrize("words", ["dog", ""])
def test_a_grid_may_hold_no_word(words):
    solution = solved("cat", words)
    assert classic.listing(solution) == "\nNo word found\n"
    assert classic.best_file(solution) == "No word found\ncat\n"


def test_of_equals_the_first_found_wins():
    solution = solved("tea\nate\ntea", "ate tea eat")
    assert solution.best.path[0] == (0, 0)
    assert (solution.ties, solution.not_found) == (["ate"], ["eat"])
    assert [find.word for find in solution.records] == ["tea"]


def test_other_modes_say_where_a_word_runs():
    assert "at 0,0 starting at 0,2\n" in classic.listing(solved("tac", "cat", mode="all"))
    assert "at 1,0 along 0,0 0,1 1,0\n" in classic.listing(solved("ca\ntx", "cat", mode="boggle"))


def test_no_word_crosses_a_hole():
    solution = solved("c.t\n.a.", "cat ct", mode="boggle")
    assert classic.best_file(solution).endswith("cat with 5 points\nC.T\n.A.\n")
    assert solution.not_found == ["ct"]


def test_by_length_the_longest_word_wins_and_boggle_lists_the_best_first():
    solution = solved("zat\nxse", "za seat eat", mode="boggle", game="length")
    assert solution.points == {"za": 2, "seat": 4, "eat": 3}
    assert [line.split()[3] for line in classic.listing(solution).splitlines()[:3]] == [
        "seat",
        "eat",
        "za",
    ]


def test_a_word_is_placed_where_it_is_not_part_of_another():
    placed = dict(solved("cattle\nxxcatx", "cat cattle").placed)
    assert placed["cat"][0] == (1, 2)


MANY = " ".join(map("".join, product("abcde", repeat=3)))


@pytest.mark.parametrize(
    ("grid", "words", "mode"),
    [
        ("2 2\nab\ncd", None, "rows"),
        ("2 2\nab\ncd", "ab", "rows"),
        ("abcdef\n" * 6, None, "boggle"),
        ("abcdef\n" * 6, MANY, "boggle"),
        ("abcdef\n" * 6, "ab", "all"),
        ("abcdef\n" * 6, "ab, abb", "boggle"),
        ("abcdefg\n" * 6, None, "all"),
    ],
)
def test_the_mode_fits_the_puzzle(grid, words, mode):
    bundled = partial(Dictionary.of, ["ab"])
    assert (
        solve_puzzle(puzzle(grid, words), Options(UNNAMED), bundled, Budget()).options.mode == mode
    )


def test_boggle_leaves_out_short_words_of_the_bundled_list_alone():
    bundled = puzzle("at\nex")
    for reading, found in (bundled, ["ate"]), (puzzle("at\nex", "at ate"), ["at", "ate"]):
        solution = solve_puzzle(
            reading, Options("boggle"), partial(Dictionary.of, ["at", "ate"]), Budget()
        )
        assert list(solution.points) == found


def test_a_freer_mode_is_tried_on_the_missing_words():
    for mode, freer, word in ("rows", "all", "cat"), ("all", "boggle", "cog"):
        other = missed(solved("tac\nxgo", "cat cog dog", mode=mode), Budget())
        assert (other.options.mode, list(other.points)) == (freer, [word])
    assert missed(solved("tac\nxgo", "dog"), Budget()) is None


def test_qu_is_one_cell():
    solution = solved("qu i z\nx y z", "quiz qi")
    assert classic.best_file(solution).endswith("quiz with 22 points\nQU I Z\nx y z\n")


@pytest.mark.parametrize(
    ("language", "alphabet"), [("english", 87), ("spanish", 73), ("french", 103), ("dutch", 91)]
)
def test_points_for_a_to_z(language, alphabet):
    assert named(language).points("abcdefghijklmnopqrstuvwxyz") == alphabet


def test_a_letter_with_no_points_is_reported():
    english, spanish = (
        solved("año", "año", language=named(name)) for name in ("english", "spanish")
    )
    assert (english.points, spanish.points) == ({"año": 2}, {"año": 10})
    assert [*notes(puzzle("año", "año"), english)] == ["No points in English for ñ."]
    assert "No points" not in " ".join(notes(puzzle("año", "año"), spanish))


def test_a_grid_of_one_letter_stops_at_the_budget():
    with refused("too many paths", OutOfTime):
        solved("aaaaaa\n" * 6, "a" * 14 + "b", Budget(1_000, count().__next__), mode="boggle")


def test_a_grid_of_one_letter_stops_at_the_most_finds(monkeypatch):
    monkeypatch.setattr("misfortune.grids.search.MAX_FINDS", 500)
    with refused("too many paths"):
        solved("aaaaaa\n" * 6, "a" * 15, mode="boggle")


def test_boggle_has_a_smaller_limit():
    with refused("10 x 10"):
        solved("a" * 11, "a", mode="boggle")
