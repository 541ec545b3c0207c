"""`misfortune bot`, as its host sees it."""

import re
from signal import SIGINT, SIGKILL, SIGTERM

from tests.faults.proxy import Proxy
from tests.faults.stage import board, outage, staged, told
from tests.standin import payloads
from tests.standin.gateway import BAD_TOKEN
from tests.standin.payloads import BOT_ID
from tests.standin.process import until
from tests.standin.world import TOKEN, Fault


async def test_with_no_token_it_says_how_to_get_one(stage):
    bot = stage.launch(DISCORD_TOKEN="")

    assert await bot.exit_code() == 1
    assert "There is no DISCORD_TOKEN" in bot.log


async def test_a_refused_token_is_explained_and_not_shown(stage):
    bot = stage.launch(DISCORD_TOKEN="a.wrong.token")

    assert await bot.exit_code() == 1
    assert "Discord refused the token" in bot.log
    assert "a.wrong.token" not in bot.log


async def test_a_token_that_is_reset_while_it_runs_is_explained(stage):
    bot = await stage.start()
    await stage.world.gateway.close(BAD_TOKEN)

    assert await bot.exit_code() == 1
    assert "Discord refused the token" in bot.log


async def test_without_the_intent_it_says_so_and_plays_on(stage):
    stage.world.gateway.allows_message_content = False
    bot = await stage.start()
    channel = stage.world.channel()
    channel.slash("play", length=5, lives=26)
    await until(lambda: board(channel))

    channel.say("z")
    channel.press(board(channel).message, "Q")
    channel.say(f"<@{BOT_ID}> j")
    channel.slash("guess", word="x")

    assert await stage.settled(channel, 3) == "qjx"
    assert "Type" not in payloads.text(board(channel).message)
    assert "Message Content intent is off" in bot.log


async def test_the_log_helps_the_host_and_keeps_secrets_even_at_debug(stage):
    bot = await stage.start(forked=False, MISFORTUNE_LOG_LEVEL="DEBUG")
    channel = await stage.game()
    for text in (
        "xylophones are private",
        "!misfortune 5 xylophone",
        "!misfortune guess xylophone",
    ):
        channel.say(text)
    channel.say("!xylophone")
    await until(lambda: told(channel, "xylophone") and told(channel, "Guess one letter"))
    # aiohttp's error for an answer that is not HTTP holds the request's headers and address.
    channel.bury()
    channel.faults = [Fault("POST", "garble") for _ in range(4)]
    channel.say("!misfortune xylophone")
    await bot.logs(f"in channel {channel.id}")
    other = await stage.game()
    other.faults = [Fault("POST", "garble") for _ in range(4)]
    press = other.press(board(other).message, "Q")
    await bot.logs(f"acknowledge interaction {press.id}")

    assert await bot.end(SIGINT) == 0
    assert f"Database: {stage.folder}/misfortune.db" in bot.log
    assert f"oauth2/authorize?client_id={BOT_ID}" in bot.log
    assert "permissions=274878024704" in bot.log
    for secret in (TOKEN, press.event["token"], "xylophone"):
        assert secret not in bot.log.lower()


async def test_the_health_file_is_kept_fresh_even_while_a_board_is_stuck(stage):
    health = stage.folder / "health"
    await stage.start(MISFORTUNE_HEALTH_FILE=str(health))
    channel = await stage.game()
    stuck = Fault("POST", "hold")
    channel.faults = [*outage(), stuck]  # the sweep takes it over
    channel.bury()
    channel.say("q")
    await until(lambda: stuck.struck and health.exists())

    health.unlink()
    await until(health.exists)


async def test_slash_commands_are_sent_once_and_a_crash_loop_spares_the_token(stage):
    bot = await stage.start()
    assert await bot.end(SIGTERM) == 0
    stage.world.sign_ins_left = 3

    bot = stage.launch()
    await bot.logs("sign-ins are nearly used up")

    assert await bot.end(SIGTERM) == 0
    [commands] = stage.world.syncs
    assert {"misfortune", "bestword"} <= {command["name"] for command in commands}
    assert stage.world.gateway.identifies == 1


async def test_slash_commands_that_another_program_replaced_come_back(stage):
    bot = await stage.start()
    await bot.end(SIGTERM)
    stage.world.commands.pop()

    await stage.start()

    assert len(stage.world.syncs) == 2


async def test_a_second_process_is_refused_until_the_first_is_killed(either_stage):
    stage = either_stage
    first = await stage.start()
    channel = await stage.game(command="!misfortune 3 26 perfect")
    channel.say("q")  # which starts a worker; that must not inherit the claim
    await stage.settled(channel, 1)

    second = stage.launch()
    assert await second.exit_code() == 1
    assert "Another Misfortune is already serving every shard" in second.log
    assert stage.world.gateway.identifies == 1

    await first.end(SIGKILL)
    await stage.start()
    channel.say("j")
    assert await stage.settled(channel, 2) == "qj"


async def test_a_process_that_lost_its_shards_in_an_outage_stops(tmp_path, postgres_url):
    async with Proxy(postgres_url) as proxy, staged(tmp_path, postgres_url) as stage:
        first = await stage.start(MISFORTUNE_DATABASE_URL=proxy.url)
        proxy.go_away()
        await stage.start()
        proxy.away = False

        assert await first.exit_code() == 1
        assert "Another Misfortune" in first.log
        await stage.game()


async def test_two_processes_start_together_and_serve_their_own_shards(either_stage):
    stage, gateway = either_stage, either_stage.world.gateway
    channels = [stage.world.channel(guild=2), stage.world.channel(guild=3), stage.world.dm(2001)]
    even, odd = (stage.launch(MISFORTUNE_SHARDS=f"{shard}/2") for shard in (0, 1))
    await until(lambda: len(gateway.connected) == 2)
    for channel in channels:
        await stage.game(channel)
        channel.say("q")
        assert await stage.settled(channel, 1) == "q"
    assert len(stage.world.syncs) == 1

    # Each is left a board to repair. The one that lives must leave the other's alone.
    channels[0].bury()
    channels[1].bury()
    stuck = channels[1].fail(Fault("POST", "hold"))
    channels[1].say("j")
    await until(lambda: stuck.struck)
    await odd.end(SIGKILL)
    channels[0].faults = outage()
    channels[0].say("j")
    assert await stage.settled(channels[0], 2) == "qj"
    assert board(channels[1]).turns == 1

    await stage.start(MISFORTUNE_SHARDS="1/2")
    assert await stage.settled(channels[1], 2) == "qj"
    assert await even.end(SIGTERM) == 0


async def test_the_log_has_an_hourly_line_and_no_name_that_was_looked_for(stage):
    stage.world.gateway.finds_members = False
    bot = await stage.start("hasty")
    channel = await stage.game()
    channel.say("q")
    channel.say("!misfortune stats some private words")
    await until(lambda: told(channel, "could not get through"))

    def totals():
        lines = re.findall(r"(\d+) games, (\d+) guesses, (\d+) errors, (\d+) calls held", bot.log)
        return [sum(map(int, column)) for column in zip(*lines, strict=True)]

    await until(lambda: totals() == [1, 1, 1, 0])
    assert "private" not in bot.log


async def test_a_call_that_is_never_answered_is_given_up(stage):
    await stage.start("soon_gives_up")
    channel = await stage.game()
    never = channel.fail(Fault("PATCH", "hold"))
    channel.say("q")
    assert await stage.settled(channel, 1) == "q" and never.struck
