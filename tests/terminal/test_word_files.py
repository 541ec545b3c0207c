"""Word files, through `misfortune best` and `misfortune play`."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from misfortune_bot.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def best(rows, words, *options, encoding="utf-8"):
    Path("g.txt").write_text("\n".join([f"{len(rows)} {len(rows[0])}", *rows]), encoding)
    Path("w.txt").write_text(words, encoding)
    return CliRunner().invoke(main, ["best", "g.txt", "w.txt", *options], catch_exceptions=False)


@pytest.mark.parametrize(
    ("row", "words", "points", "winner"),
    [
        ("xfete", "fête\nte", "french", "fête with 7"),
        ("xfête", "fete\nte", "french", "fete with 7"),
        ("xfete", "fête\nte", "english", "te with 2"),
        ("coeur", "cœur\nou", "french", "cœur with 7"),
        ("raton", "ratón\nrato", "spanish", "ratón with 5"),
        ("ninos", "niño\nnos", "spanish", "nos with 3"),
    ],
)
def test_a_language_plays_its_accents_on_plain_tiles(row, words, points, winner):
    assert f"Best word is {winner} points" in best([row], words, "--points", points).stdout


def test_each_spelling_of_the_same_tiles_is_found():
    result = best(["cote"], "côté\ncote\ncôte", "--points", "french")
    assert [line.split()[3] for line in result.stdout.splitlines()[:3]] == ["cote", "côte", "côté"]
    assert "Not found" not in result.stderr


def test_a_grid_matches_the_letters_of_a_phrase():
    result = best(["sealion", "xrayqqq"], "sea lion\nx-ray\ncod")
    assert "sealion with 7" in result.stdout and "Best word is xray with 14" in result.stdout


def test_a_grid_in_capitals_matches_a_turkish_list():
    for words in "KAPI\nİNEK", "kapı\ninek":
        assert "Not found" not in best(["KAPI", "İNEK"], words).stderr


def test_an_older_encoding_is_named_for_each_file():
    result = best(["собака", "молоко"], "собака\nокно\nберег\nмолоко", encoding="cp1251")
    assert "собака with 0" in result.stdout
    assert "grid as Windows-1251" in result.stderr and "words as Windows-1251" in result.stderr


def test_the_time_limit_covers_reading():
    result = best(["ab"], "ab," * 100_000, "--seconds", "0")
    assert result.exit_code == 5 and "took too long" in result.stderr


def test_other_readings_are_named_by_their_options():
    rows, words = ["quizab", "catdog"], "cat, dog\nhen, quiz\nowl, bee"
    result = best(rows, words)
    assert "Best word is quiz" in result.stdout and "--column 1 (cat, hen, owl)" in result.stderr
    assert "Best word is cat" in best(rows, words, "--column", "1").stdout
    words = "café\nnaïve\nrésumé\ncat\ndog\nhen"
    assert "--encoding Windows-1252 (naïve)" in best(rows, words, encoding="cp1252").stderr
    assert ", naïve," in best(rows, words, "--encoding", "cp1252", encoding="cp1252").stderr
    for wrong in ("--column", "0"), ("--read", "sideways"), ("--encoding", "hex"):
        assert best(rows, words, *wrong).exit_code == 2


def play(words, keys, *options):
    Path("w.txt").write_text(words, "utf-8")
    arguments = ["play", "--words", "w.txt", *options]
    return CliRunner().invoke(main, arguments, input=keys, catch_exceptions=False).stdout


def test_hangman_shows_gaps_and_ends_on_the_spelling_and_the_clue():
    shown = play("word,clue\nx-ray gun,it sees\n", "x-ray gun\nn\n", "--length", "7")
    assert "Word: - --- --- (1-3,3)\n" in shown
    assert "You win! The word was x-ray gun.\nClue: it sees\n" in shown


def test_a_guess_in_turkish_capitals_matches():
    shown = play("KAPI\nKEDİ", "I\nİ\nKEDİ\nn\n", "--length", "4")
    assert "There is no ı in the word." in shown and "Word: ---i" in shown
    assert "You win! The word was kedi." in shown
