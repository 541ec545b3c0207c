import re

import pytest

from misfortune.games.duel import TO_ACCEPT, TO_DUEL
from tests.bot.server import buttons, text, told


async def begin(server):
    await server.alice.slash(server.channel, "misfortune duel", member=server.bob)
    game_id = int(buttons(server.last)["Accept"].custom_id.split(":")[1])
    bobs = (await server.press("Accept", server.bob)).response
    alices = (await server.press("Open my board")).response
    return game_id, alices, bobs


async def test_only_the_rival_accepts_and_either_may_decline(server):
    await server.say(f"!misfortune duel {server.bob.mention}")
    assert "other player to accept" in told(await server.press("Accept"))
    assert "for the two" in told(await server.press("Decline", server.mod))
    await server.press("Decline", server.bob)
    assert f"{server.bob.mention} called it off" in text(server.last)
    assert "No games yet" in await server.say("!misfortune top")


async def test_a_challenge_lapses(server):
    await server.say(f"!misfortune duel {server.bob.mention}")
    await server.wait(TO_ACCEPT)
    assert "lapsed" in text(server.last) and not buttons(server.last)


@pytest.mark.parametrize(
    ("whom", "why"), [("self", "takes two"), ("bot", "Bots do not"), ("nobody", "cannot find")]
)
async def test_a_duel_needs_another_person(server, whom, why):
    names = {"self": server.alice.mention, "bot": server.env.bot.user.mention, "nobody": "zed"}
    assert why in await server.say(f"!misfortune duel {names[whom]}")


async def test_cornering_beats_walking_away_across_a_restart(server):
    await server.restart(reads_chat=False)
    game_id, alices, bobs = await begin(server)
    assert text(alices) == text(bobs) and "Hint" not in buttons(bobs)
    await server.restart(reads_chat=False)
    game = await server.corner_privately(server.alice, alices, game_id)

    progress = text(server.last)
    assert "cornered it in" in progress and not re.search(
        r"\b[A-Z]+\b", progress.replace(":R>", "")
    )
    await server.wait(TO_DUEL)

    result = text(server.last)
    assert f"{server.alice.mention} wins" in result and "ran out of time" in result
    assert game.word.upper() in result and re.search(r"par · \+\d+ points", result)
    top = told(await server.bob.slash(server.channel, "misfortune top"))
    assert re.search(
        rf"{server.alice.mention} · \*\*[1-9]\d+\*\* · 1 win\n.* \*\*0\*\* · 0 wins", top
    )


async def test_equal_games_draw_side_by_side_and_offer_a_rematch(server):
    game_id, alices, bobs = await begin(server)
    await server.say("!misfortune 5")  # a duel leaves the channel free
    await server.corner_privately(server.alice, alices, game_id)
    game = await server.corner_privately(server.bob, bobs, game_id)
    word = game.word.upper()
    assert "a draw" in text(server.last) and re.search(rf"{word} +{word}", text(server.last))

    assert "for the two" in told(await server.press("Rematch", server.mod))
    result = server.last
    await server.press("Rematch", server.bob)
    assert f"{server.alice.mention}, do you accept" in text(server.last)
    assert "is waiting" in told(await server.press("Rematch", server.bob, on=result))
    await server.press("Rematch", on=result)
    assert "Open my board" in buttons(server.last) and server.posts()[-2].id == result.id


async def test_a_duel_still_loads_when_a_player_is_forgotten(server):
    game_id, alices, bobs = await begin(server)
    await server.corner_privately(server.bob, bobs, game_id)
    await server.say("!misfortune forget", server.bob)
    await server.press("Forget me", server.bob)
    await server.corner_privately(server.alice, alices, game_id)
    assert "Someone cornered it" in text(server.last)
    assert "no longer know" in told(await server.press("Rematch"))
