"""A tour of the cards, twice over.

In a made-up language, any English word has come from outside the catalogue. In the longest of each
message's real translations, every card must still be within Discord's limits.
"""

import re

import pytest

from misfortune.games.duel import DUEL_SECONDS
from misfortune.games.hunt import HUNT_SECONDS
from misfortune.games.match import DAY, HOUR
from misfortune_bot import locales
from misfortune_bot.chat import meanings
from misfortune_data.definitions import Sense
from tests.bot.server import buttons, menus
from tests.bot.test_pictures import PHOTO
from tests.locales import made_up
from tests.locales.test_catalogues import longest

LABEL = 18  # the type of a form's field
READ = ("content", "label", "placeholder", "description", "title")
# Commands, mentions, file names, the classic format's errors, and the names that players type.
UNTRANSLATED = re.compile(
    r"`.*?`|<.*?>|\S+\.(txt|png)|Error: [a-z -]+|!misfortune \w+|\d x \d|\b(Misfortune|alice|bob"
    r"|mod|largest|perfect|fair|easy|common|full|rows|all|boggle|english|spanish|french|dutch|german|portuguese"
    r"|Word Hunt|Boggle|Ruzzle|SpellCast|Strands|Squaredle|Scrabble|dl"
    r"|deutsch|español|français|português"
    r"|length|Qu|English|Español|Français|Deutsch|Português|Nederlands)\b"
)


def texts(payload, keys=READ):
    if isinstance(payload, dict):
        yield from (v for key, v in payload.items() if key in keys and isinstance(v, str))
        payload = list(payload.values())
    for each in payload if isinstance(payload, list) else ():
        yield from texts(each, keys)


def check_limits(payload):
    """A form's title and its fields' labels have less room than anything on a card."""
    limits = {"title": 45, "label": 45 if payload.get("type") == LABEL else 80, "placeholder": 150}
    if "value" in payload or payload.get("type") == LABEL:
        limits["description"] = 100
    for key, limit in limits.items():
        assert len(payload.get(key) or "") <= limit, payload[key]
    for value in payload.values():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                check_limits(each)


@pytest.fixture(params=[made_up.translated, longest])
async def abroad(request, server, tmp_path, monkeypatch):
    server.translated = translated = request.param
    (tmp_path / "en").mkdir()
    made_up.write(tmp_path / "en" / "messages.po", translate=translated)
    monkeypatch.setattr(locales, "ROOT", tmp_path)
    locales.catalogue.cache_clear()
    monkeypatch.setattr(meanings, "define", lambda word: [Sense(word, "noun", "…")])
    before = len(server.env.http_requests)
    yield server
    locales.catalogue.cache_clear()
    calls = [call for call in server.env.http_requests[before:] if "/commands" not in call.path]
    shown = [text for call in calls for text in texts(call.json)]
    assert len(shown) > 30
    for call in filter(lambda call: isinstance(call.json, dict), calls):
        check_limits(call.json)
        assert sum(map(len, texts(call.json, ["content"]))) <= 4000
    for text in shown if translated is made_up.translated else ():
        # A game's own words are in capitals, apart from those in a review and on a plain board.
        text = re.sub(rf"({translated('Ruled out')}:|{translated('The word is')}) .*", "", text)
        assert not re.search("[a-z]{2}", UNTRANSLATED.sub("", text)), text


async def press(server, label, who=None, on=None):
    return await server.press(server.translated(label), who, on)


@pytest.mark.parametrize("plain", [False, True])
async def test_the_games(abroad, plain):
    server = abroad
    await server.services.settings.change(server.guild.id, plain=plain)
    for line in (
        "!misfortune 7 2",
        "q",
        "q",
        "!misfortune guess 77",
        "!misfortune guess letters",
        "z",
        "!misfortune 8",
    ):
        await server.say(line)
    await press(server, "Word")
    await server.corner(server.alice, server.bob)
    await press(server, "Reveal")
    await press(server, "Review")
    for line in (
        "9",
        "9",
        "hint",
        "stop",
        "stats",
        "top",
        "5 6 7",
        "стоп",
        "hunt 4",
        "rules",
        "99",
        "reverse 9",
        "stop",
    ):
        await server.say(f"!misfortune {line}")

    await server.say("!misfortune spin 7 perfect easy")
    await server.name_it(server.alice)
    await server.say("!misfortune 7 german")
    await server.say("ä")
    await server.say("!misfortune stop")
    await server.say("!misfortune night 2")
    await server.say("!misfortune hint")
    await server.name_it(server.bob)
    await press(server, "Next round")
    await server.name_it(server.alice)

    await server.say("!misfortune hunt")
    await server.say((await server.match()).puzzle.words.split()[0])
    await server.say("!misfortune guess я юя")
    await server.wait(HUNT_SECONDS)

    await server.say(f"!misfortune duel {server.bob.mention}")
    await press(server, "Accept", server.bob)
    await server.wait(DUEL_SECONDS)

    await server.say("!misfortune daily")
    board = (await press(server, "Play today's")).response
    game_id = int(buttons(board)[server.translated("Word")].custom_id.split(":")[1])
    await press(server, "Give up", on=board)
    await server.corner_privately(server.alice, board, game_id)
    await press(server, "Reveal", on=board)
    await press(server, "Share", on=board)
    for line in "top daily", "stats":
        await server.say(f"!misfortune {line}")
    await server.services.settings.change(server.guild.id, daily_channel=server.channel.id)
    await server.wait(DAY + 10 * HOUR)
    await server.env.advance_time(30)


@pytest.mark.pictures
async def test_grids_lists_settings_and_help(abroad):
    server = abroad
    words = ("w.txt", "Слово,Число\nкот,1\nдом,2\nдва слова,3".encode())
    await server.say("!bestword")
    await press(server, "Type a grid")
    for line in "help", "кот дым ток", "boggle " + "/".join(["котик" * 3] * 3), "length кот/дым":
        await server.say(f"!bestword {line}")
    await server.say("!bestword ну кота дыма тока сома")
    await server.say("!bestword", attachments=[("p.png", b"?")])
    # The printed words are English, so it is given others.
    await server.say("!bestword", attachments=[PHOTO, words])
    await press(server, "Fix letters")
    await server.say("!bestword", attachments=[words])
    await server.say("!bestword", attachments=[words] * 3)
    grid = "g.txt", "я\nкот\nмод".encode()
    await server.say("!bestword rows", attachments=[grid, ("w.txt", ("я\n" + "я" * 16).encode())])
    await press(server, "Solve anyway")
    await server.alice.select(server.last, ["all"], custom_id=menus(server.last)[-1].custom_id)
    for line in "lists", "lists add ру", "lists show ру", "lists remove ру", "settings":
        await server.say(f"!misfortune {line}", server.mod, attachments=[words])
    await server.say("!misfortune lists add ру", server.mod)
    await press(server, "Type the words", server.mod)
    for typed in "keep кот дом", "кот - зверь\n# и\nдом 7", "Звери: кот, пёс", "кот,дом\nлес":
        await server.say(f"!misfortune lists add ру {typed}", server.mod)
        await server.say("!misfortune lists remove ру", server.mod)
    await server.say("!misfortune lists add ру\nю-ю - юла\nяя - яхта", server.mod)
    for line in "ру 2", "stop", "night 1 ру", "stop":
        await server.say(f"!misfortune {line}")
    await server.say(f"!misfortune lists add {'ю' * 20}", server.mod)
    await press(server, "Type the words", server.mod)
    await server.say("!misfortune settings", server.mod)
    await server.mod.submit_modal(await press(server, "Time zone", server.mod), {"place": "ю"})
    for line in "settings", "define кот", "forget", "help":
        await server.say(f"!misfortune {line}")
    front = server.last
    for topic in buttons(front):
        await server.press(topic, on=front)
