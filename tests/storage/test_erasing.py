"""Which words and games stay in the database, and which in memory."""

import gc
import random
import weakref

import pytest

from misfortune.games.classic import Classic
from misfortune.games.daily import Daily, day_of
from misfortune.games.match import DAY
from misfortune.hangman.par import Par
from misfortune.moves import Act, Move
from misfortune.vocab.lexicon import WordsErased
from misfortune_bot.config import Shards
from misfortune_bot.sessions.cache import GameCache
from misfortune_bot.storage import tables
from tests.engine.deals import deal, lexicon_of
from tests.engine.hangman.test_points import CUBE
from tests.storage.test_storage import ALICE, GUILD, NOON, count, save, start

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


@pytest.mark.parametrize("seed", range(3))
async def test_erasing_old_dailies_from_elsewhere_changes_no_streak(stored, seed):
    rng, win = random.Random(seed), [(ALICE, letter) for letter in "aceg"]
    elsewhere, never_joined = {"guild_id": 0, "channel_id": 0}, {"guild_id": GUILD + 1}
    kept_places = [{}, {"guild_id": 0}]
    await stored.privacy.note_guild(GUILD, left_at=None)
    streak, played = 0, []
    for n in range(70):
        now, where = NOON + n * DAY, rng.choice([elsewhere] * 3 + [never_joined, *kept_places])
        won = n != 5 * seed + 10
        daily = Daily(start(n, at=now)._replace(**where), deal(CUBE, None))
        await save(stored, daily, *(win if won else []), STOP)
        played.append(where)
        if rng.random() < 0.5 or n == 69:  # The bot is sometimes away for days.
            await stored.privacy.erase_elsewhere(Shards(), now + 60)
        streak = streak + 1 if won else 0
        assert await stored.dailies.streaks([ALICE], day_of(now)) == {ALICE: streak}

    assert await count(stored, tables.games) == 30 + sum(p in kept_places for p in played[:40])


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
