"""Writes a language's opening books, or adds to those that it has.

It asks a solver what players would, the likeliest questions first, and keeps the slow answers.
"""

import gzip
import heapq
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager

from misfortune.budget import Budget
from misfortune.hangman.board import Board
from misfortune.hangman.families import families, narrow
from misfortune.hangman.houses import largest
from misfortune.hangman.solver import Solver, splitting_letters
from misfortune.hangman.solver.proofs import Proof, book_text, parse_book
from misfortune.vocab.language import LISTS, Language
from misfortune.vocab.lexicon import Lexicon, WordSet
from misfortune_bot.bundled import bundled
from misfortune_data import book as books

QUESTION_SECONDS = 20
SLOW_SECONDS = 0.1
QUICK_RUN = 400  # after this many quick answers in a row, the book is deep enough
FEW_WORDS = 30  # a position this small is left to the search
MEMORY = 1 << 30


class Author:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.book = parse_book(lexicon, books.read(lexicon.language.code, lexicon.digest))
        self.solver = Solver(lexicon, self.book, MEMORY)
        self.quick_run = 0
        self.budget = Budget(0)

    def write(self, par_seconds: float, seconds: float) -> None:
        everything = self.lexicon.everything
        self.solver.par(everything, cpu(par_seconds))
        self.keep([everything])
        self.book[everything] = self.solver.search.proofs.of(everything)
        self.budget = cpu(seconds)
        self.study_strategy(everything)
        self.study_likely_games()

    def study_strategy(self, words: WordSet) -> None:
        """Best play against every answer, which the bot needs when it is the guesser."""
        if words.bit_count() > FEW_WORDS and self.budget.left > 0:
            for family in families(self.lexicon, words, self.hint(words)):
                self.study_strategy(family.words)

    def study_likely_games(self) -> None:
        self.quick_run = 0
        guesses: list[tuple[float, WordSet, str]] = []
        reached, seen, chance = {self.lexicon.everything}, set[WordSet](), 1.0
        while self.budget.left > 0 and self.quick_run < QUICK_RUN:
            for words in reached - seen:
                seen.add(words)
                if words.bit_count() > FEW_WORDS:
                    for letter, share in self.likely_letters(words).items():
                        heapq.heappush(guesses, (-chance * share, words, letter))
            if not guesses:
                break
            priority, words, letter = heapq.heappop(guesses)
            chance, reached = -priority, self.answers(words, letter)

    def likely_letters(self, words: WordSet) -> dict[str, float]:
        """Half of all players take the hint, and the rest favour common letters."""
        hint, lacking = self.hint(words), self.lacking(words)
        counts = {letter: (words ^ left).bit_count() ** 2 for letter, left in lacking.items()}
        total = sum(counts.values())
        return {letter: (count / total + (letter == hint)) / 2 for letter, count in counts.items()}

    def lacking(self, words: WordSet) -> dict[str, WordSet]:
        letters = splitting_letters(self.lexicon, words)
        return {letter: narrow(self.lexicon, words, letter, 0) for letter in letters}

    def hint(self, words: WordSet) -> str:
        with self.kept_if_slow([words, *self.lacking(words).values()]):
            return self.solver.best_letter(words, self.question()).letter

    def answers(self, words: WordSet, letter: str) -> set[WordSet]:
        """The words that each cheating house keeps."""
        with self.kept_if_slow(family.words for family in families(self.lexicon, words, letter)):
            hardest, _ = self.solver.hardest_family(words, letter, self.question())
        return {hardest.words, largest(self.lexicon, words, letter).words}

    def question(self) -> Budget:
        return cpu(min(QUESTION_SECONDS, self.budget.left))

    @contextmanager
    def kept_if_slow(self, positions: Iterable[WordSet]) -> Iterator[None]:
        self.solver.forget()  # a player's question may be the first that a solver is asked
        slow = cpu(SLOW_SECONDS)
        yield
        self.quick_run += 1
        if slow.left < 0:
            self.quick_run = 0
            self.keep(positions)

    def keep(self, positions: Iterable[WordSet]) -> None:
        search = self.solver.search
        for words in positions:
            proof = search.proofs.of(words)
            if words.bit_count() > FEW_WORDS and proof != Proof(0, words.bit_count() - 1):
                self.book[words] = proof
                if proof.low:
                    # A smaller position that is as hard proves as much for every set that holds it.
                    core = search.core(words, proof.low - 1, Budget())
                    hard = Board.of(self.lexicon, core).words(self.lexicon)
                    known = search.proofs.of(hard)
                    self.book[hard] = known._replace(low=max(known.low, proof.low))


def cpu(seconds: float) -> Budget:
    return Budget(seconds, time.process_time)


def write_books(
    language: Language,
    lists: Iterable[str],
    lengths: Container[int] | None,
    par_seconds: float,
    seconds: float,
) -> None:
    code = language.code
    books.folder(code).mkdir(exist_ok=True)
    lexicons = [lexicon for name in LISTS for lexicon in bundled(name, language).values()]
    current = {books.path(code, lexicon.digest) for lexicon in lexicons}
    for stale in set(books.folder(code).iterdir()) - current:
        stale.unlink()
    for name in lists:
        for length, lexicon in bundled(name, language).items():
            if lengths is None or length in lengths:
                author = Author(lexicon)
                author.write(par_seconds, seconds)
                text = book_text(lexicon, author.book)
                books.path(code, lexicon.digest).write_bytes(gzip.compress(text.encode(), mtime=0))
                par = author.book[lexicon.everything].par
                print(f"{name} {length}: par {par}, {len(author.book):,} positions", flush=True)
