"""`misfortune doctor`, against the stand-in."""

from discord import Permissions
from sqlalchemy import text

from tests.standin.payloads import BOT_ID
from tests.standin.world import TOKEN


async def doctor(stage, **settings):
    """Returns its exit code and its report."""
    process = stage.launch(command=["doctor"], **settings)
    code = await process.exit_code()
    assert TOKEN not in process.log
    return code, process.log


async def test_beside_a_healthy_bot_it_finds_nothing_and_disturbs_nothing(either_stage):
    stage = either_stage
    await stage.start()
    channel = await stage.game()

    code, report = await doctor(stage)

    assert code == 0
    subjects = [line.partition(":")[0].split(maxsplit=1) for line in report.splitlines()[:-2]]
    checked = "Database", "Token", "Intent", "Installs", "Commands", "Server 'Friends'"
    assert subjects == [["ok", each] for each in checked]
    assert "scope=applications.commands&integration_type=1" in report
    assert (stage.world.gateway.identifies, len(stage.world.syncs)) == (1, 1)
    channel.say("q")
    assert await stage.settled(channel, 1) == "q"


async def test_before_the_first_start_it_says_what_is_left_and_creates_nothing(either_stage):
    stage = either_stage
    stage.world.gateway.allows_message_content = False

    code, report = await doctor(stage)

    assert code == 1
    assert "note  Database: There is none yet" in report
    assert "FAIL  Intent: Message Content is off" in report
    assert f"applications/{BOT_ID}/bot" in report
    assert "note  Commands: Discord has no slash commands yet" in report
    assert "FAIL  Servers: The bot is in none" in report
    assert f"client_id={BOT_ID}" in report
    assert not list(stage.folder.glob("*.db*"))
    assert await stage.database.revision() is None
    assert not stage.world.syncs


async def test_a_bad_token_does_not_hide_a_bad_database(stage):
    (stage.folder / "misfortune.db").write_text("This is no database. " * 20)

    code, report = await doctor(stage, DISCORD_TOKEN="a.wrong.token")

    assert code == 1
    assert "FAIL  Database: Could not open" in report
    assert "FAIL  Token: Discord refused the token" in report
    assert "a.wrong.token" not in report


async def test_an_older_database_is_left_as_it_is_and_a_newer_one_fails(stage):
    await stage.database.open("1")
    _, report = await doctor(stage, DISCORD_TOKEN="")
    assert "is at revision 1. The next start upgrades it" in report
    assert "FAIL  Token: There is no DISCORD_TOKEN" in report
    assert await stage.database.revision() == "1"

    await stage.database.write(text("UPDATE alembic_version SET version_num = '999'"))
    _, report = await doctor(stage, DISCORD_TOKEN="")
    assert "FAIL  Database" in report
    assert "from a newer Misfortune" in report


async def test_it_names_a_stale_command_and_each_channel_that_lacks_a_permission(stage):
    await stage.start()
    [bestword] = [each for each in stage.world.commands if each["name"] == "bestword"]
    bestword["options"] = [each for each in bestword["options"] if each["name"] != "grid"]
    stage.world.channel(guild=1)
    stage.world.channel(guild=1).deny("attach_files")
    stage.world.channel(guild=1).deny("view_channel")
    stage.world.channel(guild=2).deny("view_channel")

    code, report = await doctor(stage)

    assert code == 1
    assert "FAIL  Commands: Discord's slash commands differ" in report
    assert ": bestword grid." in report
    _, first, second = report.split("Server 'Friends'")
    assert "1 of 2 text channels" in first
    assert "lacks Attach Files" in first
    assert "View Channel" not in first
    assert first.endswith("FAIL  ")
    assert "can see no text channel. Allow" in second


async def test_it_gives_the_link_that_grants_what_a_server_withholds(stage):
    stage.world.everyone &= ~Permissions(embed_links=True).value
    stage.world.application["interactions_endpoint_url"] = "https://example.com"
    channel = stage.world.channel()

    code, report = await doctor(stage)

    assert code == 1
    assert "FAIL  Server 'Friends': The bot lacks Embed Links." in report
    assert f"guild_id={channel.guild_id}" in report
    assert "Clear Interactions Endpoint URL" in report


async def test_with_user_install_off_the_bot_runs_and_the_host_is_told_how_to_switch_it_on(stage):
    stage.world.application["integration_types_config"] = {"0": {}}
    await stage.start()
    channel = await stage.game()

    code, report = await doctor(stage)

    assert code == 0
    assert channel.offered().keys() == {"misfortune", "bestword", "Solve this grid"}
    assert "note  Installs: User Install is off" in report
    assert f"applications/{BOT_ID}/installation" in report

    stage.world.application["integration_types_config"] = {"1": {}}
    assert "FAIL  Installs: Guild Install is off" in (await doctor(stage))[1]
