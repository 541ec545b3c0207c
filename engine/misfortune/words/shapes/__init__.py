"""A word file's shape is decided once, from its top: JSON, a table, or lines."""

from collections.abc import Iterator

from misfortune.words.entries import Item
from misfortune.words.shapes import documents, lines, tables


def items(text: str) -> Iterator[Item]:
    """Yields all that the text holds. Its lines end in `\\n` alone."""
    if (document := documents.read(text)) is not None:
        return document
    text = lines.unbulleted(text)
    if delimiter := tables.delimiter_of(text):
        return tables.items(text, delimiter)
    return lines.items(text)
