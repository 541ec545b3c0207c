import re

import pytest

from misfortune.games.duel import DUEL_SECONDS
from misfortune.games.hunt import HUNT_SECONDS
from misfortune.games.match import DAY, HOUR
from misfortune.games.spin import next_deal
from misfortune.hangman import points
from misfortune_bot import clock
from tests.bot.server import best_letter, buttons, text
from tests.bot.test_daily import open_daily


@pytest.mark.parametrize("command", ["", " spin", " spin 7", " 7 spin easy perfect"])
async def test_a_spin_is_a_ranked_game_from_a_dealt_position(server, command):
    board = await server.say(f"!misfortune{command}")
    match = await server.match()
    assert "played for you" in board and match.ranked and match.game.opening.par.exact
    assert match.game.lexicon.length in ([7] if "7" in command else range(5, 9))

    await server.restart()
    assert (await server.match()).game == match.game
    await server.corner()
    await server.press("Reveal")
    assert re.search(r"\+\d+ points", text(server.last))
    assert list(buttons(server.last)) == ["Spin the wheel", "Review"]
    await server.press("Spin the wheel")
    again = await server.match()
    assert again.terms == match.terms and again.id != match.id


async def test_every_ending_leads_with_a_spin(server):
    async def spins(ending=None):
        assert next(iter(buttons(ending or server.last))) == "Spin the wheel"
        await server.press("Spin the wheel", on=ending)
        match = await server.match()
        assert match.game.opening.given
        await server.say("!misfortune stop")
        return match

    for start in "9 3 easy", "reverse 9", "night 1":
        await server.say(f"!misfortune {start}")
        if "for everyone?" in await server.say("!misfortune stop"):
            await server.press("Stop")
        assert (await spins()).start.list_name == ("easy" if "easy" in start else "common")
    await server.say("!misfortune hunt")
    await server.wait(HUNT_SECONDS)
    await spins()
    await server.say(f"!misfortune duel {server.bob.mention}")
    await server.press("Accept", server.bob)
    await server.wait(DUEL_SECONDS)
    await spins()
    board, game_id = await open_daily(server, server.alice)
    await server.corner_privately(server.alice, board, game_id)
    await server.press("Reveal", on=board)
    await spins(board)


async def test_a_list_too_small_to_spin_gets_a_blank_board(server):
    await server.say("!misfortune lists add sea cod eel ray", server.mod)
    await server.alice.slash(server.channel, "misfortune spin", list="sea")
    assert "`_ _ _`" in text(server.last)


async def test_the_first_to_name_a_cornered_word_earns_a_bonus(server):
    await server.say("!misfortune 7")
    game = await server.corner()
    bonus = points.bounty(game)
    assert f"Name its last word for **+{bonus}**" in text(server.last)

    wrong = game.pattern.replace("-", next(c for c in "qxzj" if c not in game.answers))
    assert "cost you nothing" in await server.say(wrong)

    await server.restart()
    await server.say(game.word, server.bob)
    assert any(
        f"bob named it: **{game.word.upper()}** · +{bonus} points" in text(m)
        for m in server.posts()
    )
    assert f"bob · **{bonus}** points" in await server.say("!misfortune top")


async def test_the_dailys_line_shows_that_the_word_was_named(server):
    board, game_id = await open_daily(server, server.alice)
    game = await server.corner_privately(server.alice, board, game_id)
    await server.alice.submit_modal(await server.press("Word", on=board), {"word": game.word})
    worth = points.worth(game.opening.par.low, game.misses) + points.bounty(game)
    assert f"+{worth} points" in text(board)
    await server.press("Share", on=board)
    assert re.search("[🟩🟥]🎯 level par · named it · streak 1", text(server.last))


async def test_the_bot_deals_by_itself_until_two_go_unplayed_and_interrupts_no_game(server):
    async def dealt_by(hour):
        """Goes on to the end of that hour, and says whether the channel has a new game."""
        before = server.services.open_games.channels.get(server.channel.id)
        when = next_deal(server.guild.id, "UTC", clock.now())
        assert when % DAY // HOUR == hour
        await server.wait(when - clock.now(), then=0)
        await server.chore("SpinCog", "deal_unasked")
        return server.services.open_games.channels.get(server.channel.id) not in (None, before)

    await server.services.settings.change(server.guild.id, daily_channel=server.channel.id)
    assert not await dealt_by(11)
    await server.services.settings.change(server.guild.id, deals_spins=True)
    await server.wait(0, then=60)
    assert await dealt_by(15) and "played for you" in text(first := server.last)
    await server.restart()
    assert await dealt_by(19) and not await dealt_by(11)
    assert "No one was playing" in text(next(m for m in server.posts() if m.id == first.id))

    await server.say("!misfortune board")
    await server.say(best_letter((await server.match()).game), server.bob)
    assert not await dealt_by(15) and (await server.match()).game.guesses
    await server.say("!misfortune stop", server.bob)
    assert await dealt_by(19)
