"""The words after `!misfortune`, which may come in any order."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from misfortune.hangman.game import House
from misfortune.words.letters import fold
from misfortune.words.reader import excerpt
from misfortune_bot.locales import Refusal, _, listed


@dataclass
class Terms:
    """The game that was asked for. What is left out is chosen for the player."""

    length: int | None = None
    lives: int | None = None
    house: House | None = None
    list_name: str | None = None

    @classmethod
    def parse(cls, text: str, lists: Collection[str]) -> Self:
        terms = cls()
        words = fold(text).replace(",", " ").split()
        for word in words[1:] if words[:1] == ["play"] else words:
            number = word.isdecimal() and len(word) < 10
            if number and terms.length is None:
                terms.length = int(word)
            elif number and terms.lives is None:
                terms.lives = int(word)
            elif word in list(House) and terms.house is None:
                terms.house = House(word)
            elif word in lists and terms.list_name is None:
                terms.list_name = word
            else:
                raise Refusal(
                    _(
                        "I cannot place “{word}”. A game takes a length, then lives, a house "
                        "({houses}) and a list ({lists}). For the other commands, ask for help.",
                        word=excerpt(word),
                        houses=listed(House, "or"),
                        lists=listed(lists, "or"),
                    )
                )
        return terms
