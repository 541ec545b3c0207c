"""Keeps recent games in memory, up to a number of games and of bytes of their words."""

from typing import Generic, TypeVar

from cachetools import LRUCache

from misfortune.vocab.lexicon import Lexicon

T = TypeVar("T")


class GameCache(Generic[T]):
    """Games share their words, so each lexicon counts once, and its games leave with it."""

    def __init__(self, games: int, word_bytes: int) -> None:
        self._games: LRUCache[int, tuple[T, str]] = LRUCache(games)
        # A lexicon that is over the limit by itself is still kept, alone.
        self._sizes: LRUCache[str, int] = LRUCache(word_bytes, lambda size: min(size, word_bytes))

    def keep(self, game_id: int, game: T, lexicon: Lexicon | None) -> None:
        digest = "" if lexicon is None else lexicon.digest
        self._games[game_id] = game, digest
        if lexicon is None or self._sizes.get(digest) is not None:
            return
        before = set(self._sizes)
        self._sizes[digest] = lexicon.size
        if dropped := before.difference(self._sizes):
            # Looking at a game would count as using it, so all are taken out and put back in order.
            for other, kept in [self._games.popitem() for _ in range(len(self._games))]:
                if kept[1] not in dropped:
                    self._games[other] = kept
