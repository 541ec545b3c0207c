"""Word lists, as people save them. Each entry becomes a word or a clue, or else is counted."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from operator import eq

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.reading import formats
from misfortune.reading.entries import ALL, HEADED, WAYS, WORD_NAMES, Entry, names_words, read_rows
from misfortune.reading.formats import SAMPLE
from misfortune.reading.inputs import SHEETS, Input
from misfortune.vocab import letters
from misfortune.vocab.letters import MAX_LENGTH, excerpt, fold, letters_of, looks_turkish
from misfortune.vocab.wordlist import SHORT_LIST, Some, WordList

MAX_WORDS = 1_000_000
MAX_CLUE = 500  # characters
MAX_COLUMNS = 8  # that are offered
SHOWN = 8  # entries
STRIDE = 2000  # entries between two looks at the clock; the first so many show the language
TABLES = {".csv", ".tsv", *SHEETS}
PLAIN_MARKS = str.maketrans("‐‑–’‘´`", "---''''", "\u00ad\u200b\u200e\u200f\u2060")
FIRST_LINE = re.compile(r"\s*+(.++)\n(\s*\n.++\n(?=.))?")
SPELLING = re.compile(r"[^ -]++(?:[ -][^ -]+)*")
# A dictionary's `quiz's` must not become QUIZS, so only a short list may have more than gaps.
PUNCTUATION = re.compile("['’‘´`.&]")


class LongWord(MisfortuneError):
    """A word is over the limit, and the reader was asked not to skip it."""

    line: int
    text: str
    letters: int
    limit: int


class NoWords(MisfortuneError):
    longest: int


class TooManyWords(MisfortuneError):
    limit: int


def read_words(
    sent: Input, longest: int = MAX_LENGTH, *, skip_long: bool = True, budget: Budget | None = None
) -> WordList:
    """Returns the words as they were read, and a sample of each other way to read them."""
    budget, (text, encoding) = budget or Budget(), sent.decoded
    others: dict[str, list[str]] = {}
    found = None if sent.choice.way.isdigit() else _read_quickly(sent, longest, budget)
    found = found or _collect(_entries(sent, others), text, longest, skip_long, budget)
    if not found.words:
        raise NoWords(longest)
    return found._replace(encoding=encoding, others=others | sent.spellings())


def _read_quickly(sent: Input, longest: int, budget: Budget) -> WordList | None:
    """Reads a file of nothing but words: one to a line, between commas or in a JSON list."""
    text, is_table = sent.decoded.text, sent.suffix in TABLES
    if re.match(r'\s*+\[\s*+"', text):
        with suppress(ValueError, TypeError, RecursionError):
            text = "\n".join(json.loads(text))
    elif not is_table and "\n" not in text.strip():
        text = text.replace(", ", "\n").replace(",", "\n")
    turkish = looks_turkish(text[: 10 * STRIDE])
    words: list[str] = []
    for block in formats.blocks(text):
        lines = fold(block, turkish=turkish).split("\n")
        joined = "".join(lines)
        if joined and not (joined.isalpha() and max(map(len, lines)) <= longest):
            return None
        if not joined.isascii() and letters.GREEK.search(joined):
            return None
        words += filter(None, lines)
        if len(words) > MAX_WORDS * 5 // 4:
            words = list(dict.fromkeys(words))
            _check(len(words), budget)
        budget.check()
    # In the classic format every line is a word, so only a table can lose its first.
    heading = [words.pop(0)] if is_table and words and words[0] in WORD_NAMES else []
    first = [(word, "") for word in dict.fromkeys(words[:STRIDE])][:SHOWN]
    words.sort()
    if any(map(eq, words, islice(words, 1, None))):
        words = [word for word, _ in groupby(words)]
    _check(len(words), budget)
    return WordList(words, first=first, left_out=Some.of(heading)) if words else None


def _entries(sent: Input, others: dict[str, list[str]]) -> Iterator[Entry]:
    """Yields all that the file holds, and fills in what the other ways make of its first rows."""
    is_table, tables = sent.suffix in TABLES, formats.structured(sent)
    if tables is None:
        text = sent.decoded.text
        if sent.choice.way != ALL and (title := _title(text)):
            yield "", title[1]
            text, others[ALL] = text[title.end(1) :], [title[1]]
        tables = iter([formats.plain(text, sent.suffix)])
    for rows, headed in tables:
        filled = filter(any, ([*map(str.strip, row)] for row in rows))
        if not (head := list(islice(filled, SAMPLE))):
            continue
        if len(others) < 2 and (head[1:] or not headed):
            width = min(max(map(len, head)), MAX_COLUMNS)
            columns = map(str, range(1, width + 1)) if width > 1 and head[1:] else ()
            readings: dict[tuple[Entry, ...], str] = {}
            ways = [way for way in WAYS if way != HEADED or is_table or width > 1]
            shown = [row[:SAMPLE] for row in head]
            for way in "", *columns, *ways:
                found = islice(read_rows(shown, (), headed, is_table, way), SAMPLE)
                readings.setdefault(tuple(each for each in found if each[0][:1].isalpha()), way)
            readings.pop((), None)
            if len(readings) > 1 or others:
                others |= {way: [word for word, _ in r[:SHOWN]] for r, way in readings.items()}
        yield from read_rows(head, filled, headed, is_table, sent.choice.way)


def _title(text: str) -> re.Match[str] | None:
    """Finds a first line of several words that a blank line sets apart, or that names the list."""
    line = FIRST_LINE.match(text[:1000])
    if not line or " " not in line[1].strip() or re.search(r"[,;|\t=]|  | - |^\W", line[1]):
        return None
    alike = ":" in line[1] and ":" in text[line.end(1) : 1000]
    return (
        line if not alike and (line[2] or (names_words(line[1]) and ":" not in line[1])) else None
    )


def _collect(
    entries: Iterator[Entry], text: str, longest: int, skip_long: bool, budget: Budget
) -> WordList:
    head = list(islice(entries, STRIDE))
    turkish = looks_turkish("\n".join(written[:99] for written, _ in head))
    short = sum(bool(written) for written, _ in head) <= SHORT_LIST
    spelt: dict[str, str] = {}
    clues: dict[str, str] = {}
    skipped: list[str] = []
    left_out: list[str] = []
    for number, (written, clue) in enumerate(chain(head, entries)):
        if not number % STRIDE:
            _check(len(spelt), budget)
        plain = written.isascii() and not turkish
        word = spelling = written.lower() if plain else fold(written, turkish=turkish)
        if not (word.isascii() and word.isalpha()):
            word, spelling = _played(word, short)
        if len(word) > longest and written.isalpha() and not skip_long:
            line = text.count("\n", 0, max(text.find(written), 0)) + 1
            raise LongWord(line, excerpt(word), len(word), longest)
        if not written:
            left_out += filter(None, [clue])
        elif not 0 < len(word) <= longest or spelt.setdefault(word, spelling) != spelling:
            # Of two spellings of the same letters, the first is kept.
            skipped.append(f"{written}: {clue}" if clue else written)
        elif clue:
            clue = " ".join(excerpt(clue, MAX_CLUE - 1).split())
            if clues.setdefault(word, clue) != clue:
                left_out.append(clue)
    _check(len(spelt), budget)
    first = [(spelling, clues.get(word, "")) for word, spelling in islice(spelt.items(), SHOWN)]
    spellings = {word: spelling for word, spelling in spelt.items() if word != spelling}
    return WordList(sorted(spelt), spellings, clues, first, Some.of(skipped), Some.of(left_out))


def _played(folded: str, short: bool) -> tuple[str, str]:
    """Returns an entry's letters and its spelling. It has no letters if it cannot be played."""
    if not short and PUNCTUATION.search(folded):
        return "", folded
    spelling = " ".join(folded.translate(PLAIN_MARKS).split(None, 2 * MAX_LENGTH))
    if spelling.count(".") == 1:
        spelling = spelling.removesuffix(".")  # Phones add one.
    word = letters_of(spelling)
    sound = word.isalpha() and spelling[0].isalpha() and SPELLING.fullmatch(spelling)
    return word if sound else "", letters.with_final_sigma(spelling)


def _check(words: int, budget: Budget) -> None:
    if words > MAX_WORDS:
        raise TooManyWords(MAX_WORDS)
    budget.check()
