import re

from sqlalchemy import select

from misfortune.games.match import DAY
from misfortune.hangman.points import shares
from misfortune_bot.storage.tables import games
from tests.bot.server import buttons, text, told


async def win(server, *players, start="!misfortune 7"):
    await server.say(start, *players[:1])
    game = await server.corner(*players)
    await server.press("Reveal")
    return game


async def test_the_ending_has_the_meaning_who_found_what_and_their_points(server):
    game = await win(server, server.alice, server.bob)
    ending = text(server.last)
    assert re.search(r"\n\*(noun|verb|adjective|adverb):\* ", ending)
    for player in (server.alice, server.bob):
        assert re.search(rf"{player.name} .* \+{shares(game)[player.id]} points", ending)
    hit = next(move for move in game.guesses if move.shown)
    finder = "alice" if hit.player == server.alice.id else "bob"
    assert re.search(rf"{finder} found \*\*{hit.guess.upper()}", ending)


async def test_the_next_game_rules_out_the_last_word_in_that_server_only(server):
    game = await win(server)
    await server.say("!misfortune 7")
    assert "ruled out" in await server.say(f"!misfortune guess {game.word}")
    await server.alice.send_dm("!misfortune 7")
    assert not (await server.match(server.alice.user.dm_channel)).game.opening.ruled_out


async def test_a_word_scores_for_a_player_only_once(server):
    first = await win(server, start="!misfortune 9 perfect")
    assert "has scored" not in text(server.last)
    await server.say("!misfortune 9 perfect")
    for move in first.guesses:
        await server.say(move.guess)
    await server.press("Reveal")
    assert "has scored this word before" in text(server.last)
    points = shares(first)[server.alice.id]
    assert f"**{points}** points\n2 games, 2 wins" in await server.say("!misfortune stats")


async def test_an_unranked_game_says_so_and_earns_nothing(server):
    await win(server, start="!misfortune 9 26")
    assert "no points with extra lives" in text(server.last) and "+" not in text(server.last)
    assert "**0** points\n1 game, 1 win" in await server.say("!misfortune stats")


async def test_stats_count_games_wins_streak_and_par(server):
    assert "has not finished" in await server.say("!misfortune stats")
    first = await win(server)
    await server.say("!misfortune 5 1")
    await server.say("q")
    await server.restart()
    await server.wait(60)
    second = await win(server)

    stats = await server.say(f"!misfortune stats {server.alice.mention}", server.bob)

    average = (first.misses + second.misses) / 2 - first.opening.par.high
    assert "3 games, 2 wins\nStreak: 1 win" in stats and f"{abs(average)} " in stats
    assert server.last.attachments[0].filename == "stats.png"
    assert told(await server.alice.slash(server.channel, "misfortune stats")) == stats


async def test_top_has_periods_and_pages(server):
    players = [server.guild.add_member(server.env.create_user(f"p{n}")) for n in range(12)]
    await server.say("!misfortune 5 26")
    for player, letter in zip(players, "qzxjvkwfbgyh", strict=True):
        await server.say(letter, player)
    await server.say("!misfortune stop")
    await server.wait(7 * DAY)
    await win(server, server.bob)

    assert len((await server.say("!misfortune top")).splitlines()) == 2
    await server.press("This month")
    assert (
        f"**1.** {server.bob.name}" in text(server.last) and text(server.last).count("**2.**") == 9
    )
    await server.press("Next")
    assert text(server.last).count("**2.**") == 3 and buttons(server.last)["Next"].disabled
    assert "All time" in await server.say("!misfortune top All time")
    assert "Last week\n**1.** p0" in await server.say("!misfortune top last")
    assert "week, last, month, all and daily" in await server.say("!misfortune top year")


async def test_forget_erases_a_player_even_from_an_open_game(server):
    await win(server)
    await server.say("!misfortune 7")
    await server.say("e")
    await server.say("!misfortune forget")
    assert "someone else" in told(await server.press("Forget me", server.bob))
    await server.press("Forget me")

    await server.corner(server.bob, server.mod)
    await server.press("Reveal", server.bob)
    assert "Someone" in text(server.last) and server.alice.name not in text(server.last)
    assert len((await server.say("!misfortune top")).splitlines()) == 3
    assert "has not finished" in await server.say("!misfortune stats")


async def test_names_are_written_out_as_text_even_after_a_restart(server):
    loud = server.guild.add_member(server.env.create_user("**loud** @everyone"))
    await win(server, loud)
    await server.restart()
    top = await server.say("!misfortune top")
    assert "\\*\\*loud\\*\\* @\u200beveryone" in top and "<@" not in top


async def test_forget_takes_a_players_dm_games_and_frees_the_dm(server):
    await server.alice.send_dm("!misfortune 5")
    await server.say("!misfortune forget")
    await server.press("Forget me")
    assert not await server.services.database.rows(select(games))
    await server.alice.send_dm("!misfortune 4")
    assert "`_ _ _ _`" in text(server.alice.user.dm_channel.last_message)
