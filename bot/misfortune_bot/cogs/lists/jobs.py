"""Reading a server's own list, and finding its par."""

from collections.abc import Iterable
from dataclasses import dataclass

from misfortune.budget import Budget
from misfortune.hangman.families import families
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.words.lexicon import Lexicon, lexicons
from misfortune.words.reader import Note, read_words
from misfortune_bot.locales import Refusal, _
from misfortune_bot.media.text import decode
from misfortune_data.words import blocked


@dataclass(frozen=True)
class NewList:
    pars: dict[Lexicon, Par]
    blocked: int
    skipped: int
    skipped_examples: tuple[str, ...]
    notes: tuple[Note, ...]


def read_list(data: bytes, keep_blocked: bool, seconds: float, budget: Budget) -> NewList:
    """Returns the list by length, with what that many seconds can prove of each par."""
    text, encoding = decode(data)
    found = read_words(text, encoding=encoding, budget=budget)
    unwanted = frozenset() if keep_blocked else blocked()
    words = [word for word in found.words if word not in unwanted]
    if not words:
        raise Refusal(_("Every word in that file is blocked. To have them, add keep."))
    waiting = sorted(lexicons(words).values(), key=len)
    for lexicon in waiting:
        budget.check()
        for letter in lexicon.alphabet:  # if any move would be refused, refuse the list now
            families(lexicon, lexicon.everything, letter)
    pars = _first_look(waiting, seconds, budget.share(0.8))
    dropped = len(found.words) - len(words)
    return NewList(pars, dropped, found.skipped, found.skipped_examples, found.notes)


def _first_look(waiting: list[Lexicon], seconds: float, budget: Budget) -> dict[Lexicon, Par]:
    """Gives every length its quick bound, which sets the lives, and a share of a short search."""
    pars = {}
    for done, lexicon in enumerate(waiting):
        solver = Solver(lexicon)
        solver.quick_par(lexicon.everything, budget)
        share = seconds / (len(waiting) - done)
        look = Budget(min(share, budget.left))
        pars[lexicon] = solver.par(lexicon.everything, look)
        seconds -= share - look.left
    return pars


def par(lexicon: Lexicon, budget: Budget) -> Par:
    return Solver(lexicon).par(lexicon.everything, budget)


def as_file(by_length: Iterable[Lexicon], _budget: Budget) -> bytes:
    words = sorted(word for lexicon in by_length for word in lexicon.spell(lexicon.everything))
    # Final sigma is folded for play, and the file should be spelt as people spell.
    return "".join(f"{word}\n" for word in words).replace("σ\n", "ς\n").encode()
