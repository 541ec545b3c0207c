import math

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from misfortune.games.classic import Terms
from misfortune.games.daily import Moment, next_recap
from misfortune.games.match import DAY, HOUR
from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune.vocab.language import ENGLISH
from misfortune_bot.config import HostError, Shards
from misfortune_bot.storage.tables import metadata
from tests.storage.released import (
    GAMES,
    OPENING,
    VERSION_1,
    VERSION_2,
    VERSION_3,
    VERSION_4,
    VERSION_6,
    fill,
)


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
    assert await unopened.scores.top(5, (0, math.inf), 10) == [(7, 0, 1), (8, 0, 1)]
    assert await unopened.settings.get(5) == Settings()


async def test_settings_lists_and_scores_of_version_2_open(unopened):
    await fill(unopened.database, VERSION_1, VERSION_2)

    assert await unopened.settings.get(5) == Settings((6,), House.PERFECT, plain=True)
    lexicon, par = await unopened.library.take(5, "pets", ENGLISH, max)
    assert (lexicon.word(3), par) == ("hen", Par(2, 2))
    assert await unopened.games.earned(2) == {7: 20, 8: 0}


async def test_games_and_the_announcement_of_version_4_open_in_english(unopened):
    await fill(unopened.database, [], [], VERSION_3, VERSION_4)

    matches = [(await unopened.games.load(game_id))[0] for game_id in range(1, 6)]
    assert {match.language for match in matches} == {ENGLISH}
    assert matches[0].terms == Terms(4, None, House.LARGEST)
    assert await unopened.dailies.game_of(7, Moment.of(20454 * DAY, "UTC"), ENGLISH) == 2
    async with unopened.games.claiming_follow_up(2) as first:
        assert not first
    [server] = await unopened.settings.due("announce_at", Shards(), now=0)
    recap = next_recap(await unopened.settings.get(server.id), server.announced_day, 20454 * DAY)
    assert recap == (20455, 20455 * DAY + 9 * HOUR)


async def test_streaks_draws_and_nights_of_version_6_go_on_in_any_zone(unopened):
    await fill(unopened.database, [], [], VERSION_3, VERSION_4, [], VERSION_6)
    daily = (await unopened.games.load(2))[0]
    assert (daily.begun.day, daily.streak_before, daily.deadline.at) == (20454, 43, 1767315600)
    due = await unopened.settings.due("announce_at", Shards(), 1767322800)
    assert {each.id: each.announced_day for each in due} == {5: 20454, 55: 20453}
    night = (await unopened.games.load(19))[0]
    assert (night.round.game.pattern, night.round.game.clue) == ("o----", "floats")
    assert (night.standings, night.deadline.at) == ({8: 25, 7: 5}, 1767226203)
    # The last win was at 23:00 UTC, so a day later Sydney has skipped a date.
    for zone in "UTC", "America/Los_Angeles", "Australia/Sydney":
        now = Moment.of(1767222000 + DAY, zone)
        assert [await unopened.dailies.streak(player, now) for player in (7, 8)] == [43, 1]
        assert await unopened.dailies.server_streak(5, now) == 2
    assert [(await unopened.scores.stats(5, player, [])).streak for player in (7, 8)] == [1, 0]
    assert await unopened.privacy.erase_departed(Shards(), 1767222000 + 30 * DAY) == [44]


async def test_games_stranded_where_the_bot_could_not_post_let_go_of_their_channels(unopened):
    stranded = f"""{GAMES}
    (3, 'classic', 0, 63, 7, 'common', 'abc', '{OPENING}', 100, 0, 63, 700, NULL, NULL, NULL, NULL, 0),
    (4, 'classic', 44, 64, 7, 'common', 'abc', '{OPENING}', 100, 0, 64, 700, NULL, NULL, NULL, NULL, 0),
    (5, 'classic', 0, 65, 7, 'common', 'abc', '{OPENING}', 100, 0, 65, 700, NULL, NULL, NULL, NULL, -1),
    (6, 'classic', 5, 66, 7, 'common', 'abc', '{OPENING}', 100, 0, 66, 700, NULL, NULL, NULL, NULL, 0)
    """  # noqa: E501
    await fill(unopened.database, [*VERSION_1, stranded])

    # The last two are a DM's board that is only late, and a server's that may yet be allowed.
    assert await unopened.games.held_channels() == {6: 1, 65: 5, 66: 6}
    assert await unopened.games.waiting(Shards(), now=0) == [5]
    for game_id in 3, 4:
        match, _board = await unopened.games.load(game_id)
        assert not match.has_channel and match.deadline


async def test_a_database_from_a_later_release_is_refused(stored):
    await stored.database.write(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(HostError, match="newer Misfortune"):
        await stored.database.open()
