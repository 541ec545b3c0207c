import pytest
from click.testing import CliRunner

from misfortune_bot.cli import main
from tests.engine.deals import NINE
from tests.engine.hangman import minimax


@pytest.fixture
def run(tmp_path):
    def run(*arguments, words=NINE):
        file = tmp_path / "words.txt"
        file.write_text(words.replace(" ", "\n"), encoding="utf-8")
        return CliRunner().invoke(main, [*arguments, "--words", str(file)])

    return run


def test_par_is_the_last_line(run):
    result = run("par", "--length", "3", words="abd acd abe ace dde ded edd ede eed")

    assert result.output == "9 words of 3 letters.\nIt can always be won with 3 lives.\npar 2\n"


def test_par_gives_bounds_when_time_runs_out(run):
    result = run("par", "--length", "4", "--seconds", "0")

    low, high = map(int, result.stdout.splitlines()[-1].removeprefix("par ").split("-"))
    assert low <= minimax.par(frozenset(NINE.split())) <= high
    assert "--seconds" in result.stderr


def test_par_of_a_bundled_list_takes_no_search():
    result = CliRunner().invoke(main, ["par", "--length=5", "--words=common", "--seconds=0"])

    assert result.output.endswith("\npar 9\n")


def test_par_names_the_lengths_that_exist(run):
    result = run("par", "--length", "9")

    assert result.exit_code == 1
    assert "words of 4 letters" in result.stderr


@pytest.mark.parametrize("pattern", ["-oo-", "_OO_", ".oo?", "_ o o _"])
def test_solve_lists_the_words_and_a_letter(run, pattern):
    lines = run("solve", pattern).output.splitlines()

    assert lines[:2] == ["cool good", "2 words fit."]
    assert lines[-1] == "Best letter: c"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["----", "--missed", "E, a h"], "cool good"),
        (["--missed", "f", "--e-"], "ibex"),
        (["-h--"], "chñp"),
        (["--Ñ-"], "chñp"),
        (["e--e"], "else"),
        (["--", "-e--"], "beta deal"),
    ],
)
def test_a_pattern_is_not_taken_for_an_option(arguments, words, tmp_path):
    (tmp_path / "w").write_text(f"{NINE} chñp".replace(" ", "\n"), encoding="utf-8")

    result = CliRunner().invoke(main, ["solve", "--words", str(tmp_path / "w"), *arguments])

    assert result.output.splitlines()[0] == words


def test_solve_does_not_call_an_unproved_letter_best(run):
    output = run("solve", "----", "--seconds", "0").output

    assert "Best letter so far: e" in output
    assert "No letter does better" not in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-oo-", "--missed", "o"], "O is in the pattern"),
        (["-oo-", "--missed", "a-e"], "no dashes"),
        (["-o3-"], "'3' is not a letter"),
        (["-oo-", "--missed", "cg"], "No word in the list fits"),
        (["-oo"], "no words of that length"),
    ],
)
def test_solve_names_what_is_wrong(run, arguments, cause):
    result = run("solve", *arguments)

    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_solve_has_help(flag):
    assert "PATTERN has" in CliRunner().invoke(main, ["solve", flag]).output
