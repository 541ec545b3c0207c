"""What a worker runs to read a server's own list, find its par and write it out again."""

import csv
import re
from collections import deque
from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.hangman.families import families
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.reading.inputs import LATIN, WESTERN, Input
from misfortune.reading.words import read_words
from misfortune.vocab.language import Language
from misfortune.vocab.letters import GAP, with_final_sigma
from misfortune.vocab.lexicon import Lexicon, lexicons
from misfortune_bot.locales import Refusal, _
from misfortune_bot.locales.notes import alike, as_read, other_readings
from misfortune_data.words import blocked

FILE_BYTES = 8 << 20  # Discord takes 10 MiB, and a list can grow on its way into UTF-8.
HEADINGS = "\ufeffword,clue\n".encode()  # Without the mark, Excel would not read it as UTF-8.
FORMULA = re.compile(r"^(?='*[=+@-])")  # An apostrophe here keeps a spreadsheet from running it.


class NewList(NamedTuple):
    pars: dict[Lexicon, Par]  # empty until the sender has said which spelling is right
    blocked: int
    remarks: list[str]  # on what was assumed or left out
    readings: dict[str, str]  # that can be chosen


def read_list(
    sent: Input, language: Language, keep_blocked: bool, seconds: float, budget: Budget
) -> NewList:
    """Returns the list by length, with what that many seconds can prove of each par."""
    found = read_words(sent, budget=budget)
    readings = other_readings(found)
    if found.encoding in readings.keys() - {"", WESTERN} and not sent.choice.encoding:
        return NewList({}, 0, [], {page: readings[page] for page in LATIN if page in readings})
    unwanted = frozenset() if keep_blocked else blocked(language.code)
    rude = {word for word, spelt in found.spellings.items() if unwanted & set(GAP.split(spelt))}
    words = [word for word in found.words if word not in unwanted and word not in rude]
    if not words:
        raise Refusal(_("Every word in that list is blocked. To have them, add keep."))
    by_length = lexicons(words, spellings=found.spellings, clues=found.clues, language=language)
    waiting = sorted(by_length.values(), key=len)
    for lexicon in waiting:
        budget.check()
        for letter in lexicon.alphabet:  # if any move would be refused, refuse the list now
            families(lexicon, lexicon.everything, letter)
    pars = _first_look(waiting, seconds, budget.share(0.9))
    notes = [*as_read(found, always=True), *alike(words, language)]
    return NewList(pars, len(found.words) - len(words), notes, readings)


def _first_look(waiting: list[Lexicon], seconds: float, budget: Budget) -> dict[Lexicon, Par]:
    """Gives every length its quick bound, which sets the lives, then a share of a short search."""
    solvers = deque(Solver(lexicon) for lexicon in waiting)
    for solver in solvers:
        solver.quick_par(solver.lexicon.everything, budget)
    pars, look = {}, Budget(min(seconds, budget.left))
    while solvers:
        share = look.share(1 / len(solvers))
        solver = solvers.popleft()  # Its memory is freed before the next one searches.
        pars[solver.lexicon] = solver.par(solver.lexicon.everything, share)
    return pars


def par(lexicon: Lexicon, budget: Budget) -> Par:
    return Solver(lexicon).par(lexicon.everything, budget)


def as_files(name: str, by_length: Sequence[Lexicon], _budget: Budget) -> dict[str, bytes]:
    """Returns files that read back as the list: plain, or a table if it has clues or phrases."""
    if any(lexicon.glossary for lexicon in by_length):
        entries = sorted(entry for each in by_length for entry in each.headwords(each.everything))
        rows = ((with_final_sigma(spelling), FORMULA.sub("'", clue)) for spelling, clue in entries)
        csv.writer(table := StringIO(), lineterminator="\n").writerows(rows)
        suffix, top, data = "csv", HEADINGS, table.getvalue().encode()
    else:
        words = sorted(word for each in by_length for word in each.spell(each.everything))
        suffix, top, data = "txt", b"", with_final_sigma("\n".join(words) + "\n").encode()
    stem = name if name.isascii() else "words"  # Discord would drop other letters.
    files: dict[str, bytes] = {}
    while data:
        end = data.rindex(b"\n", 0, FILE_BYTES - len(top)) + 1
        number = f"-{len(files) + 1}" if files or end < len(data) else ""
        files[f"{stem}{number}.{suffix}"], data = top + data[:end], data[end:]
    return files
