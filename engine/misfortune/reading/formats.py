"""Libraries turn each format into rows of cells. Each is loaded only for a file that needs it."""

import io
import json
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.reading.entries import CLUE_HEADINGS, CLUE_MARK, DELIMITER, WORD_HEADINGS, Row, most
from misfortune.reading.inputs import SHEETS, Input
from misfortune.vocab.letters import fold

SAMPLE = 200  # rows, which are enough to tell how a file is laid out
BLOCK = 1 << 18  # characters that are split into lines at a time
MAX_YAML = 1  # MiB, since PyYAML takes seconds for each
MAX_UNPACKED = 64  # MiB of a spreadsheet
MAX_CELLS = 4_000_000  # of a sheet, up to its last row and column

# Comments, a code block's fence or a program's `words =` may come first.
JSON = re.compile(
    r"(?>(?:\s*+(?:```|//|/\*|#).*+){0,999})\s*+(?:[\w .]++=\s*+(?=[\[{]|\(\s*+['\"])|(?=[\[{]))"
)
FIRST_MARK = re.compile(rf"({DELIMITER}|/)|{CLUE_MARK.pattern}")
RULE = re.compile(r"^(?=.*\|)(?=.*--)[ |:-]++$\n?", re.MULTILINE)  # under Markdown's headings
# These are what they seem only where most lines have one: `-ing` and `x–ray` are neither.
ON_MOST_LINES = {r"(?m)^ *+(?:-|[a-zA-Z]\. )(?=[^\W\d])": "", r"(?<=\w)–(?=\w)": " - "}


class Broken(MisfortuneError):
    kind: str  # the name of the format whose rules the file breaks


class TooLarge(MisfortuneError):
    kind: str


class Table(NamedTuple):
    rows: Iterable[Iterable[str]]
    headed: bool = False  # The format says that the first row is headings.


def structured(sent: Input) -> Iterator[Table] | None:
    """Returns the tables of a spreadsheet, of YAML or of JSON, or None for any other file."""
    if sent.suffix in SHEETS:
        return _sheets(sent.data)
    text = sent.decoded.text
    if sent.suffix in (".yaml", ".yml"):
        return _tables(_yaml(text))
    return _json(text[above.end() :].rstrip("`; \t\n")) if (above := JSON.match(text)) else None


def plain(text: str, suffix: str = "") -> Table:
    """Returns a text's rows. Each is one cell, unless half of them have one delimiter first."""
    head = [line[:1000] for line in islice(lines_in(text), SAMPLE) if line.lstrip()[:1] != "#"]
    head = [line for line in head if line.strip()] or [""]
    if suffix == ".dic" or (head[0].strip().isdigit() and any("/" in line for line in head)):
        return Table([line.partition("/")[0].partition("\t")[0]] for line in lines_in(text))
    for pattern, meaning in ON_MOST_LINES.items():
        if most(re.search(pattern, line) for line in head if line[-1:] != ":"):
            return plain(re.sub(pattern, meaning, text))
    if rule := RULE.search(text, 0, BLOCK):
        top = text.rfind("\n", 0, rule.start() - 1) + 1
        rows = (line.strip().strip("|").split("|") for line in lines_in(RULE.sub("", text[top:])))
        return Table(chain(rows, ([line] for line in lines_in(text[:top]))), headed=True)
    marks = Counter(mark[1] for line in head if (mark := FIRST_MARK.search(line)))
    for delimiter, count in marks.most_common(1):
        if delimiter and 2 * count >= len(head) + (delimiter == "/"):
            return Table(_csv(text, delimiter))
    return Table([line] for line in lines_in(text))


def blocks(text: str) -> Iterator[str]:
    """Yields a few lines at a time, so that no list of them all is held. A huge one is cut up."""
    start = 0
    while start < len(text):
        ends = (text.find(mark, start + BLOCK, start + 2 * BLOCK) + 1 for mark in "\n,;\t| ")
        end = next(filter(None, ends), len(text)) if len(text) > start + 2 * BLOCK else len(text)
        yield text[start:end]
        start = end


def lines_in(text: str) -> Iterator[str]:
    return chain.from_iterable(block.splitlines(keepends=True) for block in blocks(text))


def _csv(text: str, delimiter: str) -> Iterator[Row]:
    import csv

    rows = partial(csv.reader, delimiter=delimiter, skipinitialspace=True, strict=True)

    def alone(line: str) -> Row:
        try:
            return next(rows([line]))
        except csv.Error:
            return line.split(delimiter)

    try:
        deque(rows(lines_in(text)), maxlen=0)
    except csv.Error:  # A quotation mark that never closes must not swallow the lines below it.
        return map(alone, lines_in(text))
    return rows(lines_in(text))


def _sheets(data: bytes) -> Iterator[Table]:
    import zipfile
    import zlib

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            too_large = sum(part.file_size for part in parts) > MAX_UNPACKED << 20
            if too_large or any(_cells(archive.read(part)) > MAX_CELLS for part in parts):
                raise TooLarge("XLSX/ODS")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            yield Table([str(cell) for cell in row] for row in sheet.iter_rows())
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError):
        raise Broken("XLSX/ODS") from None


def _cells(sheet: bytes) -> int:
    """Returns the cells that calamine would fill in: two far corners make billions."""
    if tables := sheet.split(b"<table:table ")[1:]:
        rows = [table.split(b"<table:table-row")[1:] for table in tables]
        widths = (_repeats(row.split(b"table-cell ")[1:], b"columns") for row in chain(*rows))
        return sum(_repeats(each, b"rows") for each in rows) * max(widths, default=0)
    places = re.findall(rb'\br="([A-Z]{1,3})(\d{1,9})"', sheet) or [(b"A", b"1")]
    column = max({letters for letters, _ in places}, key=lambda letters: (len(letters), letters))
    width = sum((letter - 64) * 26**power for power, letter in enumerate(column[::-1]))
    return width * max(int(row) for _, row in places)


def _repeats(parts: list[bytes], kind: bytes) -> int:
    """Counts an ODS file's rows or cells, up to the last that holds anything."""
    filled = dropwhile(lambda part: b"value-type" not in part, reversed(parts))
    counts = (re.search(kind + rb"-repeated=.(\d{1,12})", part) for part in filled)
    return sum(int(count[1]) if count else 1 for count in counts)


def _yaml(text: str) -> Any:
    import yaml

    try:
        # A few aliases can stand for billions of words.
        if len(text) > MAX_YAML << 20 or (
            "*" in text and yaml.AliasToken in map(type, yaml.scan(text))
        ):
            raise TooLarge("YAML")
        return yaml.load(text, yaml.BaseLoader)  # Other loaders take `no` and `on` for booleans.
    except (yaml.YAMLError, RecursionError):
        raise Broken("YAML") from None


def _json(text: str) -> Iterator[Table] | None:
    try:  # There may be an object on each line.
        values = json.loads("[" + re.sub(r"}\s*\n\s*{", "},{", text) + "]")
    except (ValueError, RecursionError):
        if re.match(r"""[\s\[]*+\{\s*+["']""", text):
            raise Broken("JSON") from None
        is_list = re.match(r"""[\[({]\s*+["']""", text)  # A program's list need not be JSON.
        return iter([plain(text.strip("[]{}()"))]) if is_list else None
    return _tables(values if values[1:] else values[0])


def _tables(value: Any) -> Iterator[Table]:
    """Yields each list as a table. The key that it stands under is a table of only headings."""
    match value:
        case list() if value and all(_is_record(each, value[0]) for each in value[:SAMPLE]):
            records = [each if isinstance(each, dict) else {} for each in value]
            keys = list(dict.fromkeys(key for each in records[:SAMPLE] for key in each))[:SAMPLE]
            rows = ([_cell(each.get(key)) for key in keys] for each in records)
            yield Table(chain([keys], rows), headed=True)
        case list() if {*map(type, value)} == {str}:
            yield Table(zip(value))
        case list() if dict not in map(type, value):
            yield Table(map(_cell, each if type(each) is list else [each]) for each in value)
        case list():
            yield from chain.from_iterable(map(_tables, value))
        case dict() if _heading(value, WORD_HEADINGS) and _heading(value, CLUE_HEADINGS):
            yield from _tables([value])
        case dict() if most(key.isdigit() for key in value):
            yield from _tables(list(value.values()))
        case dict() if any(_clue(each) is None for each in value.values()):
            for key, each in value.items():
                nested = isinstance(each, list | dict)
                yield Table([[key] if nested else [key, _cell(each)]], headed=True)
                yield from _tables(each) if nested else ()
        case dict():
            pairs = ([key, _clue(each) or ""] for key, each in value.items())
            yield Table(chain([["word", "clue"]], pairs), headed=True)
        case _:
            yield Table([[_cell(value)]])


def _is_record(value: Any, first: Any) -> bool:
    """Says whether it is an object that tells of one word, with keys in common with the first."""
    if not (isinstance(value, dict) and isinstance(first, dict) and value.keys() & first.keys()):
        return False
    flat = not any(isinstance(each, list | dict) for each in value.values())
    return flat or bool(_heading(value, WORD_HEADINGS))


def _heading(record: dict[str, Any], names: Iterable[str]) -> str:
    """Returns the record's text under one of those headings, if it has any."""
    return next((v for k, v in record.items() if fold(k) in names and isinstance(v, str)), "")


def _clue(value: Any) -> str | None:
    """Returns what a key's value says of it, or None if the value holds words of its own."""
    if isinstance(value, dict) and not _heading(value, WORD_HEADINGS):
        return _heading(value, CLUE_HEADINGS) or None
    return None if isinstance(value, list | dict) else _cell(value)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return "; ".join(filter(None, map(_cell, value.values() if type(value) is dict else value)))
    return ""
