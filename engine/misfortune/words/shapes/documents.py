"""JSON: lists of words, however they are grouped; words with their clues; or records."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from misfortune.words.entries import (
    SAMPLE,
    WORD_HEADINGS,
    Aside,
    Assumed,
    BrokenJson,
    Entry,
    Item,
)
from misfortune.words.letters import fold
from misfortune.words.shapes import lines, tables
from misfortune.words.shapes.lines import NUMBER, most

DEEPEST = 10
# Comments, a code block's fence or a program's `words =` may come first.
ABOVE = re.compile(
    r"(?>(?:\s*+(?:```|//|/\*|#).*+){0,999})\s*+(?:[\w .]++=\s*+(?=[\[{]|\(\s*+['\"])|(?=[\[{]))"
)
OBJECT = re.compile(r"""[\s\[]*+\{\s*+["']""")

# Numbers stay as they were written, so that a value is text, a container, a truth or null.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode


def read(text: str) -> Iterator[Item] | None:
    """Returns None for text that is not JSON, unless no other shape could read it."""
    if not (above := ABOVE.match(text)):
        return None
    asides = map(Aside, lines.of(above[0]))
    body = text[above.end() :].rstrip("`; \t\n")
    try:
        document = _decode(body)
    except RecursionError:
        return None
    except json.JSONDecodeError as error:
        if not OBJECT.match(body):
            if above[0].rstrip().endswith("="):  # A program's list need not be JSON.
                return chain(asides, lines.items(body.strip("[]{}()")))
            return None
        try:
            document = list(map(_decode, lines.of(body)))  # JSON Lines
        except (json.JSONDecodeError, RecursionError):
            raise BrokenJson(above[0].count("\n") + error.lineno) from None
    return chain(asides, items(document))


def items(value: Any, depth: int = 0) -> Iterator[Item]:
    if isinstance(value, str):
        if value.strip():
            yield Entry(value.strip())
    elif depth > DEEPEST:
        yield Aside("…")
    elif isinstance(value, list):
        yield from _of_list(value, depth)
    elif isinstance(value, dict):
        yield from _of_object(value, depth)


def _of_list(values: list[Any], depth: int) -> Iterator[Item]:
    if _are_records(values):
        yield from _of_records(values)
        return
    if len(values) > 1 and all(isinstance(row, list) and all(map(_is_flat, row)) for row in values):
        rows: list[tables.Row] = [list(map(_text, row)) for row in values if row]
        layout = tables.lay_out(rows[:SAMPLE])
        if layout.words is not None:
            yield from tables.row_items(layout, rows)
            return
    for value in values:
        yield from items(value, depth + 1)


def _of_records(records: list[dict[str, Any]]) -> Iterator[Item]:
    """Reads objects as the rows of a table, whose headings are the keys of the first ones."""
    keys = dict.fromkeys(key for record in records[:SAMPLE] for key in record)
    headings = list(islice(keys, tables.MAX_COLUMNS))

    def row(record: dict[str, Any]) -> list[str]:
        others = dict(record)
        return [_text(others.pop(key, "")) for key in headings] + list(map(_text, others.values()))

    head = [row(record)[: len(headings)] for record in records[:SAMPLE]]
    layout = tables.lay_out([headings, *head], headed=True)
    yield from tables.row_items(layout, chain([headings], map(row, records)))


def _of_object(pairs: dict[str, Any], depth: int) -> Iterator[Item]:
    head = dict(islice(pairs.items(), SAMPLE))
    values = list(pairs.values())
    if most(map(NUMBER.fullmatch, head)):  # The keys number the words, or give their lengths.
        yield from (Assumed.FIGURES if NUMBER.fullmatch(key) else Aside(key) for key in pairs)
        yield from _of_list(values, depth + 1)
    elif _are_records(values) and (len(values) > 1 or _field(values[0], tables.CLUE_NAMES)):
        if _field(values[0], [WORD_HEADINGS]):
            yield from map(Aside, pairs)
            yield from _of_records(values)
        else:
            yield from _of_records([{"key": key} | record for key, record in pairs.items()])
    elif (
        _are_records([head])
        and _field(head, [WORD_HEADINGS])
        and _field(head, tables.CLUE_NAMES)
        and len(head) < 10
    ):
        yield from _of_records([pairs])
    elif any(map(_is_group, head.values())):
        chosen = {key for key in head if fold(key) in WORD_HEADINGS and _is_group(head[key])}
        for key, value in pairs.items():
            yield Aside(key)
            if key in chosen or not (chosen or _is_flat(value)):
                yield from items(value, depth + 1)
            elif text := _text(value):
                yield Aside(text)
    else:
        for key, value in pairs.items():
            if NUMBER.fullmatch(clue := _text(value)):
                yield from (Entry(key.strip()), Assumed.FIGURES)
            else:
                yield Entry(key.strip(), clue)


def _are_records(values: list[Any]) -> bool:
    """Says whether they are objects with a key in common, each of which tells of one word."""
    if not values or not all(isinstance(value, dict) for value in values):
        return False
    first, names = values[0], ([WORD_HEADINGS], tables.CLUE_NAMES)
    if any(fold(key) in WORD_HEADINGS and _is_group(value) for key, value in first.items()):
        return False
    of_one_word = any(_field(first, each) for each in names) or all(map(_is_flat, first.values()))
    return of_one_word and most(not first.keys().isdisjoint(each) for each in values[:SAMPLE])


def _field(record: dict[str, Any], names: Iterable[Iterable[str]]) -> bool:
    return tables.named(list(record), names) is not None


def _is_group(value: Any) -> bool:
    """Says whether the value holds words. A list of sentences is a word's definitions."""
    if isinstance(value, list):
        return most(_text(each).count(" ") < 2 or not _is_flat(each) for each in value[:SAMPLE])
    return isinstance(value, dict)


def _is_flat(value: Any) -> bool:
    return not isinstance(value, list | dict)


def _text(value: Any, depth: int = 0) -> str:
    """Returns a value as the text of one cell."""
    if _is_flat(value):
        return value.strip() if isinstance(value, str) else ""
    if depth > DEEPEST:
        return "…"
    parts = value.values() if isinstance(value, dict) else value
    return "; ".join(filter(None, (_text(part, depth + 1) for part in parts)))
