"""Which words stay in the database, and which in memory."""

import gc
import weakref

import pytest

from misfortune.games.classic import Classic
from misfortune.hangman.par import Par
from misfortune.moves import Act, Move
from misfortune.words.lexicon import WordsErased
from misfortune_bot.sessions.cache import GameCache
from misfortune_bot.storage import tables
from tests.engine.deals import deal, lexicon_of
from tests.storage.test_storage import ALICE, GUILD, count, save, start

STOP = Move(Act.STOP, ALICE)


async def play(stored, number, words, name, *moves, drawn=True):
    match = await save(stored, Classic(start(number)._replace(list_name=name), deal(words)), *moves)
    if drawn:
        await stored.games.save_board(match.id, None, len(match.turns))
    return match.id


async def test_only_the_ended_and_drawn_games_of_a_removed_list_lose_their_words(stored):
    old, new, bundled = ["ab", "cd"], ["ef", "gh"], ["ij", "kl"]
    await stored.lists.put(GUILD, "own", {lexicon_of(old): Par(1, 1)})
    ended = await play(stored, 1, old, "own", (ALICE, "a"), STOP)
    undrawn = await play(stored, 2, old, "own", STOP, drawn=False)
    going = await play(stored, 3, old, "own")
    ordinary = await play(stored, 4, bundled, "common", STOP)
    await stored.lexicons.erase_unused()
    assert await stored.games.load(ended)
    scores = await count(stored, tables.scores)

    await stored.lists.put(GUILD, "own", {lexicon_of(new): Par(1, 1)})
    with pytest.raises(WordsErased):
        await stored.games.load(ended)
    assert all([await stored.games.load(game) for game in (undrawn, going, ordinary)])

    await play(stored, 3, old, "own", STOP)
    await stored.games.save_board(undrawn, None, 1)
    await stored.lexicons.erase_unused()
    assert await count(stored, tables.lexicons) == 2 and await count(stored, tables.games) == 4
    assert await count(stored, tables.scores) == scores > 0


class Held:
    """Stands for a game."""


def test_games_leave_memory_with_their_words_and_shared_words_count_once():
    first, second, third = (lexicon_of([word]) for word in ("ab", "cd", "ef"))
    cache, held = GameCache(100, 2 * first.size), []
    for number, lexicon in enumerate([first, second, second, None, first, third]):
        cache.keep(number, game := Held(), lexicon)
        held.append(weakref.ref(game))
    gc.collect()
    assert [game() is not None for game in held] == [True, False, False, True, True, True]
