from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misfortune.words.language import LANGUAGES
from misfortune_bot.media import text as files
from misfortune_bot.media.text import decode, read_text
from misfortune_data.words import tiers
from tests.refusals import refused

SHORT = [
    "",
    "a",
    "ab",
    "2 2\nqz\nxj\n",
    "é",
    "año\n",
    "ÁRBOL\r\nÑ",
    "œuf",
    "é,è;ê\tç",
    "ßüß",
    "É É",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", SHORT)
def test_short_files_are_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == (text, "")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("árbol\nniño\ncorazón\nsol\n", "Windows-1252"),
        ("3 3\nñab\nqzx\nkjñ\n", "Windows-1252"),
        ("żółw\nłódź\ngęś\nksiążka\n", "Windows-1250"),
        ("собака\nокно\nберег\nмолоко\n", "Windows-1251"),
        ("собака\nокно\nберег\nмолоко\n", "KOI8-R"),
        ("γάτα\nσκύλος\nψάρι\n", "Windows-1253"),
        ("ışık\nağaç\nkapı\nyağmur\nbalık\nkadın\ngüneş\nyıldız\n", "Windows-1254"),
    ],
)
def test_an_older_encoding_is_read_and_named(text, encoding):
    assert decode(text.encode(encoding)) == (text, encoding)


@settings(deadline=None)  # The first example loads chardet.
@given(st.text(st.characters(categories=["L", "Nd", "Zs"])))
def test_any_alphabet_is_read_in_unicode(text):
    assert decode(text.encode()).text == text
    assert decode(f"\ufeff{text}".encode("utf-16-be")).text == text


def test_one_accent_far_into_a_file_is_read():
    text = "cat\n" * 50_000 + "café\n" + "dog\n" * 777
    assert decode(text.encode("cp1252")).text == decode(text.encode()).text == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\0\0", b"a\0b"])
def test_a_binary_file_is_refused(data):
    with refused("not a plain text file"):
        decode(data)


def test_a_file_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LOCAL_BYTES", 4)
    (tmp_path / "large.txt").write_text("abcde")
    for path in tmp_path, tmp_path / "absent.txt", tmp_path / "large.txt":
        with refused(path.name):
            read_text(path)


@pytest.mark.parametrize("code", ["es", "fr", "de", "pt"])
def test_a_few_words_in_windows_1252_are_read_right_in_their_language(code):
    accented = [word for word in tiers(code, 1)[0] if not word.isascii()]
    for text in ("\r\n".join(Random(seed).sample(accented, 3)) for seed in range(40)):
        assert decode(text.encode("cp1252"), LANGUAGES[code]).text == text
    assert decode("привет\nмолоко\nсобака".encode("cp1251"), LANGUAGES[code]).text[:6] == "привет"
