"""A first game, as someone who has read no docs would play it."""

import re

import pytest

from misfortune.games.match import PAUSE_AFTER
from misfortune.vocab.language import ENGLISH
from misfortune_bot.bundled import bundled
from misfortune_data.definitions import define
from tests.bot.server import buttons, text, told
from tests.bot.test_settings import configure


async def test_a_fresh_board_says_how_to_win_and_leaves_the_defaults_unnamed(server):
    board = await server.say("!misfortune 5")
    assert "has picked no word" in board and "down to one" in board
    assert re.fullmatch(r"-# Best play needs \d+ misses \(par\)", board.splitlines()[1])
    rules = await server.press("How to play")
    assert rules.response.ephemeral and told(rules) == await server.say("!misfortune rules")


async def test_the_rules_example_is_true(server):
    words = [("w.txt", b"cool\ngood\nhope\nally")]
    await server.say("!misfortune lists add four", server.mod, attachments=words)
    for last in "cg":
        await server.say("!misfortune play four 4 5 largest")
        assert "To dodge E, the house dropped HOPE. It has **3** left." in await server.say("e")
        assert "`_ O O _`" in await server.say("o")
        assert "Cornered" in await server.say(last)


async def test_the_count_of_misses_agrees_with_the_letters_shown(server):
    await server.say("!misfortune 9")
    game = await server.corner()
    free = next(x for x in "qjzxv" if x not in game.word and x not in game.answers)
    board = await server.say(free)
    assert len(re.search(r"Missed: \*\*(.*)\*\*", board)[1].split()) == game.misses
    assert f"at no cost: {free.upper()}" in board


async def test_a_stopped_game_is_no_win_for_the_house_and_a_loser_has_not_helped(server):
    await server.say("!misfortune 5")
    await server.press("Stop")
    assert "was stopped" in text(server.last) and "house wins" not in text(server.last)
    await server.say("!misfortune 5 1")
    ending = await server.say("q")
    assert "The house wins" in ending and ending.count("alice") == 1


async def test_the_review_is_of_the_game_just_cornered_and_keeps_its_word_hidden(server):
    await server.say("!misfortune 9")
    await server.say("!misfortune guess beautiful")
    game = await server.corner()
    review = await server.say("!misfortune review")
    assert "1. Missed with BEAUTIFUL" in review and "beautiful" not in review
    assert game.word.upper() not in review


async def test_naming_the_fair_houses_word_is_no_mistake(server):
    await server.say("!misfortune 9 fair")
    word = (await server.match()).game.word
    await server.say(f"!misfortune guess {word}")
    review = await server.say("!misfortune review")
    assert f"1. {word.upper()} was the word." in review and "no safer guess" in review


async def test_a_paused_game_or_a_solved_reverse_makes_way(server):
    await server.say("!misfortune 5")
    await server.wait(PAUSE_AFTER)
    await server.say("!misfortune reverse 20", server.bob)
    assert (await server.match()).kind == "reverse"
    while "Done" not in buttons(server.last):
        match = await server.match()
        places = [str(n) for n, x in enumerate(match.game.word) if x == match.asking]
        if places:
            menu = f"answer:{match.id}:{match.question}:menu"
            await server.bob.select(server.last, places, custom_id=menu)
        else:
            await server.press(f"No {match.asking.upper()}", server.bob)
    await server.say("!misfortune 6")
    assert (await server.match()).start.player == server.alice.id


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (" five", "`_ _ _ _ _`"),
        ("5", "`_ _ _ _ _`"),
        (" start", "has picked no word"),
        (" 9 lives, four letters", "`_ _ _ _`\n❤️ **9 lives**"),
        (" 5 lives 9", "`_ _ _ _ _`\n❤️ **9 lives**"),
        (" length 5", "`_ _ _ _ _`"),
        (" how to play?", "The house cheats"),
        (" top please", "Top players"),
        (" give up", "no game here"),
        (" leaderboard", "Top players"),
        (" quit", "no game here"),
        (" hnit", "There is no command “hnit”. Did you mean `!misfortune hint`?"),
        (" revers 5", "Did you mean `!misfortune reverse 5`?"),
        (" 5 prefect", "Did you mean `!misfortune 5 perfect`?"),
        (" 5 hint", "on its own: `!misfortune hint`"),
        (" hunt 4 60", "could not follow that command. Try `!misfortune hunt`"),
        (" daily now", "could not follow that command. Try `!misfortune daily`"),
        (" duel", "Try `!misfortune duel @friend`"),
    ],
)
async def test_what_was_plainly_meant_is_done_or_named(server, words, expected):
    assert expected in await server.say(f"!misfortune{words}")


async def test_a_word_after_the_command_costs_nothing_unless_chat_would_take_it(server):
    await server.say("!misfortune 5")
    assert "Did you mean" in await server.say("!misfortune hnit")
    await server.say("!misfortune start")
    assert "That cost you nothing" in await server.say("!misfortune store")
    await server.say("!misfortune guess House")
    assert (await server.match()).game.missed == ["house"]


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("reset", "game"),
        ("again", "game"),
        ("score", "week"),
        ("pista", "hint"),
        ("ayuda", "starts a quick hangman"),
        ("hilfe", "starts a quick hangman"),
        ("parar", "alice ended it"),
        ("stopp", "alice ended it"),
    ],
)
async def test_a_command_never_costs_a_life(server, word, answer):
    await server.say("!misfortune 5")
    game_id = (await server.match()).id
    await server.say(f"!misfortune {word}")
    assert answer in " ".join(map(text, server.posts())).lower()
    assert not (await server.services.open_games.get(game_id)).game.guesses


@pytest.mark.parametrize("slip", ["!misfortun 5", "!missfortune 5", "!misfortune: 5"])
async def test_a_slip_in_the_name_is_answered_but_another_bots_command_is_not(server, slip):
    assert await server.say("!fortune 5") == ""
    assert "`_ _ _ _ _`" in await server.say(slip)


async def test_what_is_put_round_a_guess_is_taken_off(server):
    await server.say("!misfortune 5 banca honesta fácil")
    for typed in "¿q?", "**z**", "||j||":
        await server.say(typed)
    match = await server.match()
    assert [move.guess for move in match.game.guesses] == ["q", "z", "j"]
    assert (match.game.opening.house, match.start.list_name) == ("fair", "easy")


async def test_an_unknown_language_names_ours_and_a_typed_name_finds_its_member(server):
    assert "español, français" in await server.say("!misfortune 5 italian")
    assert "bob" in await server.say("!misfortune duel @bob")


async def test_an_ending_names_who_revealed_and_a_late_guess_is_told(server):
    await server.say("!misfortune 7")
    word = (await server.corner()).word
    await server.press("Reveal", server.bob)
    assert "bob revealed it" in text(server.last) and "ran through" in text(server.last)
    assert "over" in await server.say(word)


async def test_a_guess_under_a_tall_reply_brings_the_board_down(server):
    await server.say("!misfortune 5")
    await server.say("!misfortune rules")
    assert (await server.say("q")).endswith("guessed **Q**")


async def test_define_links_a_word_that_only_grids_have(server):
    assert "wiktionary" in await server.say("!misfortune define yechy")
    assert "wiktionary" not in await server.say("!misfortune define yechyx")


async def test_every_slash_option_is_described(server):
    def undescribed(parts):
        for part in parts:
            yield from [part["name"]] * (part.get("description") == "…")
            yield from undescribed(part.get("options", ()))

    tree = server.env.bot.tree
    assert not list(undescribed(command.to_dict(tree) for command in tree.get_commands()))


async def test_a_typed_word_that_fits_is_pointed_to_the_word_button_once(server):
    await server.say("!misfortune 5")
    await server.say("house")
    assert "alice, to guess a whole word, press **Word**" in text(server.channel.last_message)
    await server.say("table", server.bob)
    assert server.channel.last_message.content == "table"


async def test_play_again_repeats_the_choice_and_takes_the_rest_from_todays_settings(server):
    await server.say("!misfortune 6 9")
    await server.say("!misfortune stop")
    ending = server.last
    await configure(server, house="perfect", list_name="easy")
    await server.restart()
    await server.press("Play again", on=ending)
    assert "**9 lives**" in text(server.last) and "perfect house · easy list" in text(server.last)


async def test_the_panel_says_what_has_no_effect_or_costs_the_points(server):
    await configure(server, spare_lives="5")
    assert "only if its par is 15" in text(server.last)
    assert "have no effect until" in text(server.last) and "read chat" not in text(server.last)
    await configure(server, house="fair")
    assert "spare lives have no effect" in text(server.last)
    await server.restart(reads_chat=False)
    assert "read chat" in told(await server.mod.slash(server.channel, "misfortune settings"))


async def test_a_reply_to_a_friend_is_never_a_guess(server):
    await server.say("!misfortune 5")
    question = await server.bob.send(server.channel, "lunch at one?")
    await server.say("k", reply_to=question)
    assert not (await server.match()).turns


async def test_a_passer_by_can_neither_burn_the_lives_nor_take_a_hint(server):
    await server.say("!misfortune 5")
    assert "Make a guess first" in await server.say("!misfortune hint", server.bob)
    for letter in "qzxj":
        reply = await server.say(letter, server.bob)
    assert "missed twice in a row" in reply and (await server.match()).game.misses == 2


async def test_only_a_bundled_word_with_no_definition_gets_a_link(server):
    lexicon = bundled("full", ENGLISH)[7]
    word = next(word for word in lexicon.spell(lexicon.everything) if not define(word))
    assert f"(<https://en.wiktionary.org/wiki/Special:Search/{word}>)" in await server.say(
        f"!misfortune define {word}"
    )
    assert "https" not in await server.say("!misfortune define qzqzq")


async def test_markup_inside_what_looks_like_a_link_stays_text(server):
    assert r"\[\*\*a\*\*\|\|b\|\|](c)" in await server.say("!misfortune [**a**||b||](c)")


async def test_an_address_that_someone_types_does_not_come_back_as_a_link(server):
    for address in "discord.gg/abcd", "discord.com/invite/abcd", "https://example.org":
        reply = await server.say(f"!misfortune {address}")
        assert address in reply.replace("\u200b", "") and address not in reply
