"""The rows here are written out as their release wrote them. Add to them; never change them."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune_bot.config import HostError
from misfortune_bot.storage.tables import metadata

OPENING = (
    '{"house": "largest", "lives": 3, "par": [2, 2], "draw": 7, "secret": "", '
    '"given": [], "ruled_out": []}'
)
GAMES = """
INSERT INTO games (id, kind, guild_id, channel_id, starter_id, list_name, lexicon, opening,
    started_at, turns, held_channel_id, due_at, ended_at, won, word, board_id, drawn) VALUES"""
VERSION_1 = [
    "INSERT INTO lexicons VALUES ('abc', 'acdefghnotx\n3\ncatdogfoxhen')",
    f"""{GAMES}
    (1, 'classic', 5, 6, 7, 'common', 'abc', '{OPENING}', 100, 1, 6, 701, NULL, NULL, NULL, 90, 1),
    (2, 'classic', 5, 6, 7, 'common', 'abc', '{OPENING}', 50, 3, NULL, NULL, 53, TRUE, 'fox', 80, 3)
    """,
    """INSERT INTO moves VALUES
    (1, 1, 11, 101, 'guess', 7, 'o', 2, TRUE),
    (2, 1, 21, 51, 'guess', 7, 'o', 2, TRUE),
    (2, 2, 22, 52, 'guess', 8, 'd', 0, TRUE),
    (2, 3, 23, 53, 'stop', 9, '', 0, TRUE)""",
    "INSERT INTO guilds (id, left_at) VALUES (5, NULL)",
]
VERSION_2 = [
    """UPDATE guilds SET settings = '{"channels": [6], "house": "perfect", "plain": true}'""",
    "INSERT INTO lists VALUES (5, 'pets', 3, 'abc', 4, 2, 2, TRUE)",
    "UPDATE scores SET points = 20, word = 'fox' WHERE player_id = 7",
]


async def fill(database, *versions):
    for revision, statements in enumerate(versions, 1):
        await database.open(str(revision))
        await database.write(*(text(sql.replace(":", r"\:")) for sql in statements))
    await database.open()


async def test_the_migrations_build_exactly_the_tables(stored):
    async with stored.database.transaction() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_games_of_version_1_open_and_count(unopened):
    await fill(unopened.database, VERSION_1)

    match, board = await unopened.games.load(1)
    assert (match.game.pattern, match.game.lives, board) == ("-o-", 3, (90, 1))
    assert await unopened.games.held_channels() == {6: 1}
    assert (await unopened.games.load(2))[0].game.word == "fox"
    assert await unopened.records.top(5, 0, 0, 10) == [(7, 0, 1), (8, 0, 1)]
    assert await unopened.guilds.settings(5) == Settings()


async def test_settings_lists_and_scores_of_version_2_open(unopened):
    await fill(unopened.database, VERSION_1, VERSION_2)

    assert await unopened.guilds.settings(5) == Settings((6,), House.PERFECT, plain=True)
    lexicon, par = await unopened.library.take(5, "pets", 3)
    assert (lexicon.word(3), par) == ("hen", Par(2, 2))
    assert await unopened.records.earned(2) == {7: 20, 8: 0}


async def test_a_database_from_a_later_release_is_refused(stored):
    await stored.database.write(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(HostError, match="newer Misfortune"):
        await stored.database.open()
