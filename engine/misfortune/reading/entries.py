"""A line of plain text holds words, a word and its clue, or a label and the words under it."""

import re
from collections.abc import Iterable, Iterator

from misfortune.vocab.letters import fold

# What people call a column, in the languages that lists most often come in. The first is preferred.
WORD_NAMES = (
    *("word", "words", "palabra", "palabras", "mot", "mots", "wort", "wörter", "woord", "woorden"),
    *("palavra", "palavras", "parola", "parole", "słowo", "hasło", "kelime", "слово", "слова"),
)
WORD_HEADINGS = (*WORD_NAMES, "term", "phrase", "answer", "entry", "lemma", "front", "name")
CLUE_HEADINGS = (
    *("clue", "hint", "definition", "meaning", "description", "translation", "question", "back"),
    *("pista", "definición", "indice", "définition", "hinweis", "bedeutung", "dica", "gloss"),
)

DELIMITER = r"[;|\t]|,(?!\d)|(?<!\d),"  # The comma of 1,200 is none.
SEPARATOR = re.compile(rf"(?:{DELIMITER})(?![^()]{{0,80}}\))(?: (?i:and|or|&) )?|  ")
CLUE_MARK = re.compile(r":(?!//)|=|—|(?<=\S)[-–] | [-–] ")
NEXT_CLUE = re.compile(rf"[,;] (?=[^,;.]{{1,32}}?(?:{CLUE_MARK.pattern}))")
BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
PROSE = re.compile(r"(?i:an?|it|to|the|or) ")  # how a clue, or a part of one, tends to open
REMARK = re.compile(r"""(?<!\S)#|^//|^sep=|^\[[^\[\]"',]+\]$""")
NUMBER = re.compile(r"[-+(]?[$€£]?\d[\d\s.,:/eE%€£)+-]*+")
BULLET = re.compile(
    r"(?:(?:- )?\[[ xX]\]|[-+]\s|[*•·‣⁃–—→■-◿☐-☒✓✔]|\d++[.:\s]|\(?(?:\d++|[a-zA-Z])\))\s*+"
)
COUNT = re.compile(r"(?<=\S)\s++[-+]?\d[\d\s.,eE%+-]*+$")
QUOTED = re.compile(r"""["“„«]([^"“”»]*+)["“”»]|['‘](.*)['’]""")

Entry = tuple[str, str]
"""A word as it was written, and its clue. With no word, the second text was left out."""


def most(truths: Iterable[object]) -> bool:
    found = list(map(bool, truths))
    return 2 * sum(found) > len(found)


def names_words(text: str) -> bool:
    """Says whether a title or a label has `words` or `list` in it."""
    return not {*WORD_NAMES, "list"}.isdisjoint(fold(text[:100]).split())


def is_list(text: str) -> bool:
    """Says whether what follows a colon is several short entries, and so is no clue."""
    parts = [part.strip() for part in SEPARATOR.split(text.strip())]
    if any(PROSE.match(part) or part.count(" ") > 2 for part in parts):
        return False
    return len(parts) > 2 or (len(parts) == 2 and not all(" " in part for part in parts))


def entries(line: str, labels: bool) -> Iterator[Entry]:
    """Yields what a line holds. With `labels`, what stands before a colon is no word."""
    if remark := REMARK.search(line):
        yield "", line[remark.start() :]
        line = line[: remark.start()].rstrip()
    if not NUMBER.fullmatch(line) and (bullet := BULLET.match(line)):
        line = line[bullet.end() :]
    label, colon, rest = line.partition(":")
    if colon and "," not in label and (labels or not rest or (" " in label and names_words(label))):
        yield "", label
        line = rest
    # A clue runs to the end of the line, commas and all, or to the next word that has one.
    mark = CLUE_MARK.search(line)
    has_clue = mark and not re.search(DELIMITER, line[: mark.start()])
    for cell in map(str.strip, (NEXT_CLUE if has_clue else SEPARATOR).split(line)):
        if cell.isalpha():
            yield cell, ""
        elif cell and not NUMBER.fullmatch(cell):
            yield entry(cell)


def entry(cell: str) -> Entry:
    """Returns the word in a cell, less its bullet, count or quotation marks, and any clue."""
    word, clue = [*CLUE_MARK.split(cell, 1), ""][:2]
    word, clue = word.strip(), clue.strip()
    if bullet := BULLET.match(word):
        word = word[bullet.end() :]
    if not clue and word.endswith(")") and (parts := BRACKETED.fullmatch(word)):
        word, clue = parts[1], parts[2]
    word = COUNT.sub("", word)
    if quoted := QUOTED.fullmatch(word):
        word = quoted[1] or quoted[2] or word
    return word.strip(), "" if NUMBER.fullmatch(clue) else clue
