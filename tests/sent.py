"""Texts as the reader takes them."""

from misfortune.budget import Budget
from misfortune.reading.inputs import Choice, Input
from misfortune.reading.puzzle import read
from misfortune.reading.words import read_words


def file(text, name="file.txt", way="", encoding=""):
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    return Input(name, data, choice=Choice(way, encoding))


def words_in(text, name="file.txt", way="", **options):
    return read_words(file(text, name, way, "utf-8"), **options)


def puzzle(grid, words=None, **options):
    return read(file(grid), None if words is None else file(words), Budget(), **options)
