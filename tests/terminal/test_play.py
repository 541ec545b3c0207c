import re

import pytest
from click.testing import CliRunner

from misfortune_bot.cli import main
from tests.engine.deals import NINE


@pytest.fixture
def play(tmp_path):
    (tmp_path / "nine.txt").write_text(NINE.replace(" ", "\n"))

    def run(typed, *options):
        words = ["--words", str(tmp_path / "nine.txt")]
        result = CliRunner().invoke(main, ["play", *words, *options], typed.replace(" ", "\n"))
        assert result.exit_code == 0, result.output
        return result.output

    return run


def in_order(output, *expected):
    for text in expected:
        assert text in output
        output = output.split(text, 1)[1]


def test_a_round_keeps_the_classic_lines(play):
    in_order(
        play("9 four 4 e o c good n", "--lives", "5"),
        "Length of words to use? There are no words of that length.\n",
        "Type a number",
        "Guesses remaining: 5\nWord: ----\n",
        "Next guess? There is no e in the word.\n",
        "Good guess!\n",
        "Guesses remaining: 4\nWord: -oo-\n",
        "cornered",
        "You win! The word was good.\nThe house ran through",
        "Cornered in 2 misses",
        "Play another round (y/n)? ",
    )


def test_it_plays_round_after_round_and_ends_quietly(play):
    output = play("e o c y e e 7", "--length", "4", "--lives", "2")
    in_order(output, "You lose! The word was good.", "one life short", "tried", "not a letter")
    assert output.endswith("Next guess? \n")


def test_ending_the_input_on_a_cornered_house_is_the_win(play):
    assert "You win! The word was good." in play("e o c", "--length", "4", "--lives", "5")


def test_hint_and_review(play):
    output = play("? e o c ! r n", "--length", "4", "--lives", "5")
    in_order(
        output,
        "Next guess? Try ",
        "You win!",
        "1. Missed with E: 3 words left.",
        "3. Missed with C",
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [(["--words", "nowhere.txt"], "no file nowhere.txt"), (["--length", "40"], "no words of that")],
)
def test_a_bad_option_gets_a_clear_error(options, expected):
    result = CliRunner().invoke(main, ["play", *options])
    assert result.exit_code == 1 and expected in result.output


def test_the_daily_ends_on_a_line_to_share():
    output = (
        CliRunner()
        .invoke(main, ["play", "--daily"], "\n".join([*"?qzxjvkwfbgyhmpdculnrtsoiae", "!"]))
        .output
    )
    assert "no hints" in output
    assert re.search(r"\nMisfortune \d{4}-\d\d-\d\d [🟩🟥]+ (lost|.* par)\n$", output)
    assert CliRunner().invoke(main, ["play", "--daily", "--lives", "3"]).exit_code == 2


def test_the_opening_says_how_to_win_and_a_stop_is_no_loss():
    output = CliRunner().invoke(main, ["play", "--length", "5", "--words", "easy"], "!\nn\n").output
    assert output.startswith("The house has picked no word") and "Best play needs" in output
    assert "You stopped." in output and "could have been won" not in output


def test_a_refused_word_says_why():
    output = (
        CliRunner().invoke(main, ["play", "--length", "5", "--words", "easy"], "games\n").output
    )
    assert "easy list, which has everyday words in their base forms" in output
