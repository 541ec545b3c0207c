"""Which words and games stay in the database, and which in memory."""

import random
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from misfortune.games.classic import Classic
from misfortune.games.daily import Daily, Moment
from misfortune.games.match import DAY
from misfortune.hangman.par import Par
from misfortune.moves import Act, Move
from misfortune.vocab.lexicon import WordsErased
from misfortune_bot.config import Shards
from misfortune_bot.storage import privacy, tables
from tests.engine.deals import deal, lexicon_of
from tests.engine.hangman.test_points import CUBE
from tests.storage.test_storage import ALICE, BOB, GUILD, NOON, count, save, start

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


async def test_erasing_old_dailies_from_elsewhere_changes_no_streak(stored):
    rng, win = random.Random(0), [(ALICE, letter) for letter in "aceg"]
    elsewhere, kept_places = {"guild_id": 0, "channel_id": 0}, [{}, {"guild_id": 0}]
    streak, played = 0, []
    for n in range(50):
        now, where = Moment.of(NOON + n * DAY, "UTC"), rng.choice([elsewhere] * 3 + kept_places)
        before = await stored.dailies.streak(ALICE, now)
        daily = Daily(start(n, at=now.at)._replace(**where), deal(CUBE, None), "UTC", before)
        await save(stored, daily, *(win if n != 5 else []), STOP)
        played.append(where)
        await stored.privacy.erase_elsewhere(Shards(), now.at + 60)
        streak = streak + 1 if n != 5 else 0
        assert await stored.dailies.streak(ALICE, now) == streak
    assert await count(stored, tables.games) == 30 + sum(p in kept_places for p in played[:20])


async def test_forget_leaves_no_id_of_a_message_that_began_a_game(stored, monkeypatch):
    monkeypatch.setattr(privacy, "AT_ONCE", 2)
    ids = [number << 40 for number in (1, 2, 3)]
    for number in ids:
        match = Classic(start(1)._replace(id=number, channel_id=number), deal(CUBE))
        await save(stored, match, (BOB, "a"), *[STOP] * (number < ids[-1]))
    scores = await count(stored, tables.scores)

    assert await stored.privacy.forget(ALICE) and not await stored.privacy.forget(ALICE)

    new = sorted(row.id for row in await stored.database.rows(select(tables.games.c.id)))
    assert [each >> 40 for each in new] == [0, 1, 2] and not set(new) & set(ids)
    assert await stored.games.held_channels() == {ids[-1]: new[-1]}
    assert await stored.games.waiting(Shards(), 0) == new[-1:]
    assert all([(await stored.games.load(each))[0].game.guesses for each in new])
    assert await count(stored, tables.scores) == scores


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_erasing_waits_for_no_backup_and_empties_the_log_after_it(stored):
    path = stored.database.address

    def on_disk():
        return b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*"))

    await stored.lists.put(GUILD, "own", {lexicon_of(["hushhush"]): Par(0, 0)})
    await play(stored, 1, ["ab", "cd"], "common", STOP)
    with closing(sqlite3.connect(path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM games").fetchone()
        assert await stored.privacy.forget(ALICE)
        await stored.lists.remove(GUILD, "own")
        assert stored.database.unscrubbed and b"hushhush" in on_disk()
    await stored.database.scrub()
    assert not stored.database.unscrubbed and b"hushhush" not in on_disk()


async def test_a_departed_server_goes_a_few_games_at_a_time(stored, monkeypatch):
    for number in range(1, 6):
        await play(stored, number, ["ab", "cd"], "common", STOP)
    for present in [GUILD], []:
        await stored.privacy.note_guilds(Shards(), present, 0)
    write, left = stored.database.write, []

    async def counted(*steps):
        await write(*steps)
        left.append(await count(stored, tables.games))

    monkeypatch.setattr(privacy, "AT_ONCE", 2)
    monkeypatch.setattr(stored.database, "write", counted)
    assert await stored.privacy.erase_departed(Shards(), NOON) == [GUILD]
    assert left == [3, 1, 0, 0]
