"""One game, and the rules that do not depend on which house is played."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import StrEnum
from functools import lru_cache, partial, reduce
from itertools import islice
from string import ascii_lowercase

from misfortune.errors import FreeGuess
from misfortune.hangman.families import by_size, families, narrow, positions
from misfortune.hangman.par import Par
from misfortune.moves import Act, Move
from misfortune.vocab.language import Language
from misfortune.vocab.letters import bare
from misfortune.vocab.lexicon import Headword, Lexicon, WordSet

HIDDEN = "-"
BLANK = "_"  # stands for a hidden letter where a hyphen may be a gap
SHORT = 3  # letters; a word that has no more turns up inside others by chance
NEAR = 0.7  # how like the word a guess must be, to be a misspelling of it
SCRIPTS = ascii_lowercase, "αβγδεζηθικλμνξοπρστυφχψω", "абвгдежзийклмнопрстуфхцчшщъыьэюя"


class GameOver(FreeGuess):
    """The game has ended."""


class AlreadyTried(FreeGuess):
    guess: str


class NotALetter(FreeGuess):
    """The guess is outside the list's alphabet."""


class WrittenOut(FreeGuess):
    """The letter is played as two, as German ä is."""

    guess: str
    letters: str


class WrongLength(FreeGuess):
    length: int  # of the game's words


class RuledOut(FreeGuess):
    """The word ended a recent game."""

    guess: str


class UnknownWord(FreeGuess):
    """The word is not in the game's list."""

    list_name: str


class DoesNotFit(FreeGuess):
    """The word does not agree with the letters played."""


class NotTheWord(FreeGuess):
    """A game of plain hangman has another word."""


class Misspelt(FreeGuess):
    """The guess is a slip or two from the only word that is left."""


@lru_cache
def keys(alphabet: str, language: Language) -> str:
    """Returns the letters to guess from: a list's own would give a short list away."""
    letters = set(alphabet).union(*(each for each in SCRIPTS if set(each) & set(alphabet)))
    if "a" in letters:
        letters |= language.tiles.keys() - language.accents.keys()
    return "".join(sorted(letters, key=partial(unicodedata.normalize, "NFD")))  # ñ follows n


class House(StrEnum):
    LARGEST = "largest"
    PERFECT = "perfect"
    FAIR = "fair"


@dataclass(frozen=True)
class Opening:
    """All that is settled before the first move."""

    house: House
    lives: int
    par: Par
    draw: int = 0  # a random number, which picks the word that the house names if it wins
    secret: str = ""  # the fair house's word
    given: tuple[tuple[str, int], ...] = ()  # letters played for free, and where they show
    ruled_out: tuple[str, ...] = ()  # words that count as tried


@dataclass(frozen=True)
class Game:
    lexicon: Lexicon
    opening: Opening
    words: WordSet  # never empty; each fits every answer given so far
    pattern: str
    guesses: tuple[Move, ...] = ()
    misses: int = 0
    hints: int = 0
    stopped_by: int | None = None
    dropped: WordSet = 0  # by the last guess

    @classmethod
    def begin(cls, lexicon: Lexicon, opening: Opening) -> "Game":
        # A house that has picked its word shows that word's gaps at once.
        words = lexicon.gapped_like(opening.secret) if opening.secret else lexicon.everything
        game = cls(lexicon, opening, words, HIDDEN * lexicon.length)
        for guess, shown in (*opening.given, *((word, 0) for word in opening.ruled_out)):
            game = game._told(guess, shown)
        return game

    def after(self, move: Move) -> "Game":
        """Returns the game once a move is made. A guess brings its answer, so no house is asked."""
        if move.act is Act.HINT:
            return replace(self, hints=self.hints + 1)
        if move.act is Act.STOP:
            return replace(self, stopped_by=move.player)
        if move.act is not Act.GUESS:
            return self
        told = self._told(move.guess, move.shown)
        return replace(
            told,
            dropped=self.words ^ told.words,
            guesses=(*self.guesses, move),
            misses=self.misses + (not move.shown and not self.cornered),
        )

    def _told(self, guess: str, shown: int) -> "Game":
        if len(guess) > 1:
            word = self.lexicon.find(guess)
            if shown:
                return replace(self, words=word, pattern=guess)
            return replace(self, words=self.words & ~word)
        words = narrow(self.lexicon, self.words, guess, shown)
        return replace(self, words=words, pattern=self._showing(guess, shown))

    def _showing(self, letter: str, shown: int) -> str:
        return "".join(letter if shown >> n & 1 else old for n, old in enumerate(self.pattern))

    def families(self, letter: str) -> dict[str, WordSet]:
        """Returns each pattern that the letter could leave, with its words, the largest first."""
        split = sorted(families(self.lexicon, self.words, letter), key=by_size)
        return {self._showing(letter, shown): words for shown, words in split}

    def history(self) -> Iterator[tuple["Game", Move, "Game"]]:
        """Yields each guess, between the games before and after it."""
        before = Game.begin(self.lexicon, self.opening)
        for move in self.guesses:
            after = before.after(move)
            yield before, move, after
            before = after

    def rewound(self, guesses: int) -> "Game":
        """Returns the game as it stood after that many guesses."""
        return reduce(Game.after, self.guesses[:guesses], Game.begin(self.lexicon, self.opening))

    @property
    def keys(self) -> str:
        return keys(self.lexicon.alphabet, self.lexicon.language)

    @property
    def plain(self) -> bool:
        """Says whether it is plain hangman: one word, which may be typed at any time."""
        return len(self.lexicon) == 1 and self.opening.house is House.FAIR

    @property
    def lives(self) -> int:
        return self.opening.lives - self.misses

    @property
    def words_left(self) -> int:
        return self.words.bit_count()

    @property
    def answers(self) -> dict[str, int]:
        """Every letter and word that was played, in order, with where it showed."""
        return dict(self.opening.given) | {move.guess: move.shown for move in self.guesses}

    @property
    def missed(self) -> list[str]:
        """The guesses that cost a life. Any after those came once the house was cornered."""
        return [move.guess for move in self.guesses if not move.shown][: self.misses]

    @property
    def free_misses(self) -> list[str]:
        """The other letters that are not in the word: those given, and those tried for free."""
        missed = self.missed
        return [guess for guess, shown in self.answers.items() if not shown and guess not in missed]

    @property
    def stopped(self) -> bool:
        return self.stopped_by is not None

    @property
    def cornered(self) -> bool:
        return self.opening.house is not House.FAIR and self.lives > 0 and self.words_left == 1

    @property
    def uncovered(self) -> bool:
        return HIDDEN not in self.pattern

    @property
    def named(self) -> bool:
        """The house was cornered, and then someone guessed its word whole."""
        last = self.guesses[-1] if self.guesses else None
        return self.cornered and last is not None and len(last.guess) > 1 and bool(last.shown)

    @property
    def won(self) -> bool:
        return self.cornered or self.uncovered

    @property
    def over_par(self) -> int | None:
        """The misses beyond par, which are negative under it. None if par is not known exactly."""
        par = self.opening.par
        return self.misses - par.high if par.exact else None

    @property
    def too_few_lives(self) -> bool:
        """Says whether it began with too few lives for best play to be sure of a win."""
        return self.opening.house is not House.FAIR and self.opening.lives <= self.opening.par.high

    @property
    def one_life_short(self) -> bool:
        """The guess that took the last life would have cornered the house."""
        return self.opening.house is not House.FAIR and not self.lives and self.words_left == 1

    @property
    def over(self) -> bool:
        return self.stopped or self.uncovered or not self.lives

    @property
    def word(self) -> str:
        """The word that the house names if the game ends here."""
        if self.opening.secret:
            return self.opening.secret
        familiar = self.lexicon.most_familiar(self.words)
        number = self.opening.draw % familiar.bit_count()
        return next(islice(self.lexicon.spell(familiar), number, None))

    @property
    def headword(self) -> Headword:
        """That word as it is spelt, and its clue."""
        return self.lexicon.headword(self.word)

    @property
    def clue(self) -> str:
        """That clue, with the word blanked out of it until the game is over."""
        spelling, clue = self.headword
        if self.over:
            return clue
        forms = spelling, self.lexicon.language.plain(spelling.lower())
        word = "|".join(r"\W*".join(re.findall(r"\w+", form)) for form in forms)
        if self.lexicon.length <= SHORT:
            word = rf"\b(?:{word})(?=s?\b)"
        return re.sub(word, BLANK * 3, clue, flags=re.IGNORECASE)

    @property
    def shown(self) -> str:
        """The letters and blanks, with the accents and the gaps that every word left has."""
        places = list(self.lexicon.accented(self.pattern, self.words).replace(HIDDEN, BLANK))
        for letters_before, gap in sorted(self.gaps.items(), reverse=True):
            places.insert(letters_before, gap)
        return "".join(places)

    @property
    def gaps(self) -> dict[int, str]:
        """The gaps that every word left has. They are true, and tell only what the list does."""
        gaps = self.lexicon.gaps.items()
        return {count: mark for (count, mark), there in gaps if not self.words & ~there}

    @property
    def hides_gaps(self) -> bool:
        return any(
            self.words & there not in (0, self.words) for there in self.lexicon.gaps.values()
        )

    def check(self, text: str, list_name: str = "") -> str:
        """Returns the letter or word that the text guesses. Raises `FreeGuess` if it is no move."""
        guess = self.lexicon.played(text)
        if self.over:
            raise GameOver
        if guess in self.answers:
            raise AlreadyTried(guess)
        if len(guess) > len(letter := bare(text)) == 1:
            raise WrittenOut(letter, guess)
        if len(guess) > 1:
            self._check_word(guess, list_name)
        elif not guess or guess not in self.keys:
            raise NotALetter
        return guess

    def _check_word(self, guess: str, list_name: str) -> None:
        word = self.lexicon.find(guess)
        if self._misspells(guess):
            raise Misspelt
        if len(guess) != self.lexicon.length:
            raise WrongLength(self.lexicon.length)
        if guess in self.opening.ruled_out:
            raise RuledOut(self.lexicon.headword(guess).spelling)
        if not word and self.resembles(guess):
            raise NotTheWord if self.plain else UnknownWord(list_name)
        if not word & self.words:
            raise DoesNotFit

    def _misspells(self, guess: str) -> bool:
        settled = (self.plain or self.cornered) and guess.isalpha() and not self.lexicon.find(guess)
        return settled and SequenceMatcher(None, guess, self.word).ratio() >= NEAR

    def hears(self, chat: str) -> bool:
        """Says whether a line of chat is meant as a guess."""
        guess = self.lexicon.played(chat)
        if len(bare(chat)) == 1:
            return set(guess) <= set(self.keys)
        if self.cornered or self.plain:  # A wrong word is then free, and its writer is told so.
            return self.resembles(chat) or self._misspells(guess)
        return 2 * self.pattern.count(HIDDEN) <= len(self.pattern) and self.fits(chat)

    def fits(self, text: str) -> bool:
        """Says whether the text is one of the words that are left."""
        return bool(self.lexicon.find(self.lexicon.played(text)) & self.words)

    def resembles(self, text: str) -> bool:
        """Says whether the text agrees with every letter played, be it in the list or not."""
        word = self.lexicon.played(text)
        letters = {guess: shown for guess, shown in self.answers.items() if len(guess) == 1}
        agrees = all(positions(word, letter) == shown for letter, shown in letters.items())
        return len(word) == self.lexicon.length and word.isalpha() and agrees
