"""Builds a language's data from its folder: `python data/build_language.py CODE`.

data/README.md says what it needs.
"""

import argparse
import gzip

import by_frequency
import english
import sources
from books import write_books
from carry_over import carry_over, saved_lists
from misfortune.vocab.language import LANGUAGES, LISTS, Language
from misfortune_data.words import path
from positions import write_positions
from vocabulary import Vocabulary

STEPS = ("lists", "books", "positions")


def write_lists(language: Language) -> None:
    if sources.recipe(language.code)["method"] == "scowl":
        lists = english.word_lists()
    else:
        lists = by_frequency.word_lists(Vocabulary.gather(language))
    before = saved_lists(language) if language.has_words else {}
    for name, words in lists.items():
        path(language.code, name).parent.mkdir(exist_ok=True)
        with gzip.GzipFile(path(language.code, name), "wb", mtime=0) as file:
            file.write("".join(f"{word}\n" for word in sorted(words)).encode())
        print(f"{name:8}{len(words):8,}")
    if before:
        carry_over(language, before, saved_lists(language))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", choices=[code for code in LANGUAGES if sources.recipe(code)])
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS, help="all by default")
    books = parser.add_argument_group("books")
    books.add_argument("--lists", nargs="+", choices=LISTS, default=LISTS, help="all by default")
    books.add_argument("--lengths", nargs="+", type=int, help="all by default")
    books.add_argument("--par-seconds", type=float, default=600, help="to prove each par in")
    books.add_argument("--seconds", type=float, default=60, help="to deepen each book for")
    given = parser.parse_args()

    language = LANGUAGES[given.code]
    if "lists" in given.steps:
        write_lists(language)
    if "books" in given.steps:
        write_books(language, given.lists, given.lengths, given.par_seconds, given.seconds)
    if "positions" in given.steps:
        write_positions(language)


if __name__ == "__main__":
    main()
