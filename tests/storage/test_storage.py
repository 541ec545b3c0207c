import math

import pytest
from sqlalchemy import func, select, update

from misfortune.games.classic import Classic
from misfortune.games.daily import Daily, Moment
from misfortune.games.duel import Duel
from misfortune.games.hunt import Hunt, HuntGrid
from misfortune.games.match import DAY, PAUSE_AFTER, Attempt, Start, Turn
from misfortune.games.night import Night
from misfortune.games.reverse import Reverse
from misfortune.grids.grid import Grid
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune.moves import Act, Move
from misfortune.vocab.language import ENGLISH, LANGUAGES
from misfortune_bot.chat.place import Place
from misfortune_bot.cogs.hangman.queries import recent_words
from misfortune_bot.config import Shards
from misfortune_bot.storage import tables
from misfortune_bot.storage.database import StorageError
from tests.engine.deals import by, deal, lexicon_of
from tests.engine.hangman.test_points import CUBE

BIG = 2**62  # ids need all their bits
GUILD, ALICE, BOB = BIG + (3 << 22), BIG + 1, BIG + 2
NOON, ALWAYS = 20_000.5 * DAY, (0, math.inf)


def start(number=1, guild=GUILD, at=NOON, player=ALICE):
    return Start(BIG + number, guild, BIG + number, player, "common", at)


def new(number=1, game=None, kind=Classic, **where):
    return kind(start(number, **where), game or deal(CUBE, None))


async def save(stored, match, *moves):
    """Each move is a `Move`, or a player and their guess."""
    await stored.games.add(match)
    for move in moves:
        if not isinstance(move, Move):
            player, guess = move
            move = match.guess(by(player), guess)
        event_id = match.id + 1000 * (len(match.turns) + 1)
        match = match.after(Turn(move, match.changed_at + 1, event_id))
        await stored.games.save_turn(match)
    return match


WIN = [(ALICE, "a"), (ALICE, "c"), (ALICE, "e"), (BOB, "g"), Move(Act.STOP, ALICE)]


async def count(stored, table):
    return await stored.database.value(select(func.count()).select_from(table))


GROUND = HuntGrid(Grid.of(["ab", "cd"]), " cab ", ((1, 0), (0, 0), (0, 1)), ("cab",))
PLAYED = [
    (new(game=deal(CUBE, recent=["bdfh"])), [(ALICE, "a"), Move(Act.PAUSE)]),
    (new(game=deal(["a" + "ñ" * 31], house=House.FAIR)), [(BOB, "ñ")]),
    (Daily(start(), deal(), "Asia/Tokyo", 3), [(ALICE, "a")]),
    (Reverse(start(), deal(), "e"), [Move(Act.ANSWER, ALICE, "o"), Move(Act.TAKE_BACK)]),
    (Duel.offer(start(), deal(), BOB), [Move(Act.ACCEPT, BOB), (BOB, "e")]),
    (Hunt(start(), GROUND), [(BOB, "cab")]),
    (Night.of(start(), [deal(lives=1), deal(CUBE)]), [(BOB, "x"), Move(Act.NEXT), (BOB, "a")]),
]


async def test_every_kind_is_among_those_saved(unopened):
    assert {match.kind for match, _ in PLAYED} == set(unopened.games.kinds)


@pytest.mark.parametrize(("opening", "moves"), PLAYED)
async def test_every_kind_of_game_loads_as_it_was_saved(stored, opening, moves):
    match = await save(stored, opening, *moves)
    assert (await stored.games.load(match.id))[0] == match


async def test_an_event_is_saved_once_and_a_failed_save_leaves_nothing(stored):
    match = await save(stored, new(), *WIN[:3])
    with pytest.raises(StorageError):
        await stored.games.save_turn(match.after(match.turns[0]._replace(move=WIN[4])))
    await stored.games.add(new())
    assert (await stored.games.load(match.id))[0] == match
    assert not await stored.games.earned(match.id)


async def test_a_channel_has_one_open_game_and_words_are_stored_once(stored):
    await save(stored, new(1))
    with pytest.raises(StorageError):
        await stored.games.add(Classic(start(2)._replace(channel_id=start(1).channel_id), deal()))
    await save(stored, new(3), *WIN)
    assert await stored.games.held_channels() == {start(1).channel_id: new(1).id}
    assert await count(stored, tables.lexicons) == 1


async def test_a_game_waits_for_the_process_that_has_its_server(stored):
    match = await save(stored, new())
    ours, theirs = Shards((3,), 4), Shards((0, 1, 2), 4)
    assert await stored.games.waiting(ours, NOON) == [match.id]
    assert await stored.games.waiting(theirs, NOON) == []
    await stored.games.save_board(match.id, BIG, 0)
    assert await stored.games.waiting(ours, NOON) == []
    assert await stored.games.waiting(ours, NOON + PAUSE_AFTER) == [match.id]


async def test_records_add_up_and_a_word_scores_once(stored):
    await save(stored, new(1, at=NOON - 7 * DAY), *WIN)
    await save(stored, new(2, deal(CUBE, 1), at=NOON - DAY), (ALICE, "a"))
    await save(stored, new(3), *WIN)

    stats = await stored.scores.stats(GUILD, ALICE, [(0, NOON), (NOON, math.inf)])

    assert stats == (3, 2, 39, 0.0, 1, [39, 0])
    assert await stored.scores.top(GUILD, ALWAYS, 10) == [(ALICE, 39, 2), (BOB, 13, 2)]
    assert await stored.scores.top(GUILD, (NOON, math.inf), 1) == [(ALICE, 0, 1)]
    assert await stored.scores.top(GUILD + 1, ALWAYS, 10) == []
    assert await recent_words(stored.database, Place(None, GUILD, 1)) == [
        "bdfh",
        (await stored.games.load(BIG + 2))[0].game.word,
        "bdfh",
    ]


async def test_a_player_has_one_daily_a_day(stored):
    await save(stored, new(1, kind=Daily), *[(ALICE, letter) for letter in "aceg"])
    await stored.games.add(new(2, kind=Daily, guild=GUILD + 1))
    assert await count(stored, tables.games) == 1
    assert await stored.dailies.results(GUILD, 20_000, ENGLISH) == [(ALICE, True, 4, "bdfh")]
    days = [Moment.of(NOON + n * DAY, "UTC") for n in range(3)]
    assert [await stored.dailies.streak(ALICE, day) for day in days] == [1, 1, 0]
    assert [await stored.dailies.server_streak(GUILD, day) for day in days] == [1, 1, 0]


async def test_a_draw_does_not_end_a_run_of_wins(stored):
    await save(stored, new(1), *WIN)
    sides = [(player, letter) for player in (ALICE, BOB) for letter in "eoc"]
    await save(
        stored, Duel.offer(start(2, at=NOON + 60), deal(), BOB), Move(Act.ACCEPT, BOB), *sides
    )
    await save(stored, new(3, at=NOON + 120), *WIN)
    stats = await stored.scores.stats(GUILD, ALICE, [])
    assert (stats.games, stats.wins, stats.streak) == (3, 2, 2)


async def test_a_bonus_is_added_to_a_score_as_it_stands_and_a_word_earns_it_once(stored):
    cornered = await save(stored, new(1), *[(ALICE, letter) for letter in "aceg"])
    await stored.database.write(update(tables.scores).values(points=77))  # by an earlier rule
    naming = Turn(cornered.guess(Attempt(ALICE, NOON), "bdfh"), NOON)
    await stored.games.save_turn(cornered.after(naming))
    assert await stored.games.earned(cornered.id) == {ALICE: 107}

    for number, namer, earned in (2, ALICE, {ALICE: 0}), (3, BOB, {ALICE: 0, BOB: 30}):
        again = await save(stored, new(number), *[(ALICE, c) for c in "aceg"], (namer, "bdfh"))
        assert await stored.games.earned(again.id) == earned


async def test_a_forgotten_player_is_in_no_table_even_if_a_process_still_had_their_game(stored):
    await save(stored, new(1), *WIN)
    await save(stored, Duel.offer(start(2), deal(), BOB))
    held = await save(stored, new(3), (BOB, "g"), *WIN[:2])

    await stored.privacy.forget(BOB)
    await stored.games.save_turn(held.after(Turn(held.guess(by(ALICE, 60), "e"), NOON)))

    for table in tables.metadata.sorted_tables:
        people = [c for c in table.c if c.name in ("player_id", "starter_id", "rival_id")]
        for column in people:
            assert not await stored.database.rows(select(table).where(column == BOB))
    assert await stored.games.earned(held.id) == {ALICE: 0}


async def test_a_server_is_erased_thirty_days_after_the_bot_leaves(stored):
    await save(stored, new(), *WIN)
    await stored.lists.put(GUILD, "own", {lexicon_of("uno dos"): Par(1, 1)})
    await stored.settings.change(GUILD, plain=True)
    await stored.languages.choose(GUILD, LANGUAGES["es"])
    await stored.privacy.note_guilds(Shards(), [], NOON)
    await stored.privacy.note_guilds(Shards(), [GUILD], NOON + DAY)
    await stored.privacy.note_guilds(Shards(), [], NOON + 2 * DAY)

    assert await stored.privacy.erase_departed(Shards(), NOON + 31 * DAY) == []
    assert await stored.privacy.erase_departed(Shards(), NOON + 32 * DAY) == [GUILD]
    assert [await count(stored, table) for table in tables.metadata.sorted_tables] == [0] * 8


async def test_a_replaced_list_keeps_only_the_words_that_something_uses(stored):
    played, unplayed, new_words = deal().lexicon, lexicon_of("uno dos"), lexicon_of("luna")
    await stored.lists.put(GUILD, "own", {played: Par(0, 5), unplayed: Par(1, 1)})
    await stored.lists.settle(played.digest, Par(2, 2))
    assert (await stored.lists.lengths(GUILD, "own"))[4].par == Par(2, 2)
    await save(stored, new(game=deal()))

    await stored.lists.put(GUILD, "own", {new_words: Par(0, 0)})

    kept = await stored.database.rows(select(tables.lexicons.c.digest))
    assert {row.digest for row in kept} == {played.digest, new_words.digest}
    assert await stored.lists.sizes(GUILD) == {"own": 1}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_forgotten_id_is_in_none_of_sqlites_files(stored, tmp_path):
    """There are enough games for the tables to span pages, which are split and rewritten."""
    player = 0x1122334455667788
    for number in range(60):
        await save(stored, new(number, player=player), (player, "a"), *WIN[1:])

    def traces():
        return sum(file.read_bytes().count(player.to_bytes(8)) for file in tmp_path.iterdir())

    assert traces()
    await stored.privacy.forget(player)
    assert not traces()
