import re

import pytest

from misfortune.games.duel import ACCEPT_SECONDS, DUEL_SECONDS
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
    assert f"{server.bob.name} called it off" in text(server.last)
    assert "No games yet" in await server.say("!misfortune top")


async def test_a_challenge_lapses(server):
    await server.say(f"!misfortune duel {server.bob.mention}")
    await server.wait(ACCEPT_SECONDS)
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
    assert ": Cornered in" in progress and not re.search(r"\b[A-Z]+\b", progress.replace(":R>", ""))
    await server.wait(DUEL_SECONDS)

    result = text(server.last)
    assert f"{server.alice.name} wins" in result and "bob: lost" in result
    assert game.word.upper() in result and re.search(r"par · \+\d+ points", result)
    top = told(await server.bob.slash(server.channel, "misfortune top"))
    assert re.search(
        rf"{server.alice.name} · \*\*[1-9]\d+\*\* points · 1 win\n.* \*\*0\*\* points", top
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
    assert "Someone: Cornered in" in text(server.last)
    assert "no longer know" in told(await server.press("Rematch"))


def pinged(server):
    posts = [call.json for call in server.env.http_requests if isinstance(call.json, dict)]
    return [int(n) for post in posts for n in post.get("allowed_mentions", {}).get("users", ())]


async def test_the_challenge_and_its_acceptance_are_news_and_ping_once_each(server):
    await server.say(f"!misfortune duel {server.bob.mention}")
    challenge = server.last
    await server.say("anyone there?")
    board = (await server.press("Accept", server.bob, on=challenge)).response
    assert f"{server.alice.mention}, your duel has begun" in text(server.channel.last_message)
    await server.bob.click(
        board, label=next(k for k, b in buttons(board).items() if not b.disabled)
    )

    await server.say("still there?")
    await server.wait(DUEL_SECONDS)
    assert "alice: lost" in text(server.channel.last_message)
    assert pinged(server) == [server.bob.id, server.alice.id] and len(server.posts()) == 1


async def test_challenges_cannot_ping_in_a_stream(server):
    for _ in range(3):
        await server.say(f"!misfortune duel {server.bob.mention}")
        challenge = text(server.last)
        await server.press("Decline")
    assert pinged(server) == [server.bob.id] and "have not pinged" in challenge


async def test_a_duel_has_one_rematch(server):
    await begin(server)
    await server.wait(DUEL_SECONDS)
    result = server.last
    await server.press("Rematch")
    await server.press("Decline", server.bob)
    assert "has had its rematch" in told(await server.press("Rematch", on=result))
