import re
from urllib.parse import quote

import discord
import pytest
import simcord.interactions
from sqlalchemy import select

from misfortune.games.classic import Terms
from misfortune.games.hunt import HUNT_SECONDS
from misfortune.games.match import DAY, HOUR
from misfortune.vocab.language import ENGLISH, LANGUAGES, PLAYABLE
from misfortune.vocab.letters import capitals
from misfortune_bot import slash
from misfortune_bot.chat.typed import parse_terms
from misfortune_bot.locales import _, catalogue, speaking
from misfortune_bot.storage import tables
from tests.bot.server import buttons, text
from tests.locales.test_catalogues import CODES

SPANISH, FRENCH, GERMAN = (LANGUAGES[code] for code in ("es", "fr", "de"))


def said(language, message, **arguments):
    with speaking(catalogue(language)):
        translated = _(message, **arguments)
    assert language is ENGLISH or translated != message
    return translated


async def choose(server, code):
    await server.say("!misfortune settings", server.mod)
    await server.mod.select(server.last, [code], custom_id="set:language")


@pytest.fixture
def set_locale(monkeypatch):
    """simcord gives every user the same locale, so it is changed on its way to the bot."""
    locales, payload_of = {}, simcord.interactions.base_payload

    def with_locale(*arguments, **options):
        record, payload = payload_of(*arguments, **options)
        user = payload.get("user") or payload["member"]["user"]
        return record, payload | {"locale": locales.get(int(user["id"]), payload["locale"])}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)
    return lambda player, locale: locales.update({player.id: locale})


@pytest.mark.parametrize("code", CODES)
async def test_a_server_plays_a_ranked_game_in_its_language_across_a_restart(server, code):
    language = PLAYABLE[code]
    await choose(server, code)
    assert said(language, "Games may start in:") in text(server.last)
    await server.restart()
    assert said(language, "Type a letter, or press one.") in await server.say("!misfortune 8")
    match = await server.match()
    assert match.language is language and match.ranked and match.game.opening.par.exact
    assert sum(len(label) == 1 for label in buttons(server.last)) == 26 + (code == "es")

    await server.restart()
    word = (await server.corner()).headword.spelling
    ending = await server.say(word)
    assert " ".join(capitals(word)) in ending
    assert f"{code}.wiktionary.org/wiki/Special:Search/{quote(word)}" in ending
    assert (await server.services.games.earned(match.id))[server.alice.id] > 0
    await server.press(said(language, "Spin the wheel"))
    assert (await server.match()).language is language


@pytest.mark.parametrize("name", ["spanish", "es", "Español", "espanol", "en español"])
async def test_a_game_can_name_its_language(server, name):
    assert "Español" in await server.say(f"!misfortune 5 {name}")
    assert "Type a letter" in text(server.last) and "Ñ" in buttons(server.last)
    await server.say("!misfortune stop")
    await server.press("Play again")
    assert (await server.match()).language is SPANISH


async def test_slash_commands_take_a_language(server):
    for command, options in (
        ("play", {}),
        ("spin", {}),
        ("night", {}),
        ("hunt", {}),
        ("reverse", {"length": 9}),
    ):
        await server.alice.slash(server.channel, f"misfortune {command}", language="fr", **options)
        assert (await server.match()).language is FRENCH
        await server.say("!misfortune stop")


async def test_an_own_list_keeps_the_letters_that_it_came_with(server):
    await server.say("!misfortune lists add fruta ratón, melón", server.mod)
    assert "lists replace fruta spanish" in text(server.last)
    await choose(server, "es")
    await server.say("!misfortune fruta fair")
    assert "Ó" in buttons(server.last) and (await server.match()).start.list_name == "fruta"


@pytest.mark.parametrize(
    ("language", "word", "letters", "shown", "typed"),
    [
        ("spanish", "ratón", "o", "_ _ _ Ó _", "raton"),
        ("spanish", "añejó", "nÓ", "_ _ _ _ Ó", "añejo"),
        ("french", "école", "é", "É _ _ _ E", "ECOLE"),
        ("french", "cœur", "o", "_ O _ _ _", "coeur"),
        ("portuguese", "maçã", "ca", "_ A Ç Ã", "maca"),
        ("german", "größe", "s", "_ _ _ _ S S _", "Größe"),
        ("german", "żółw", "ż", "Ż _ _ _", "żółw"),
    ],
)
async def test_an_uploaded_list_follows_its_languages_accents(
    server, language, word, letters, shown, typed
):
    await server.say(f"!misfortune lists add mine {language} {word}", server.mod)
    await server.say("!misfortune mine")
    for letter in letters:
        await server.say(letter)
    assert f"`{shown}`" in text(server.last)
    await server.restart()
    assert " ".join(capitals(word)) in await server.say(f"!misfortune guess {typed}")


async def test_a_letter_that_is_written_out_says_so_and_costs_nothing(server):
    assert "Ä = AE" in await server.say("!misfortune 6 german")
    assert "Ü is written UE" in await server.say("ü")
    assert not (await server.match()).game.guesses


async def test_an_upload_is_filtered_in_its_own_language_and_tells_of_twins(server):
    receipt = await server.say("!misfortune lists add a german dick, hure, haus", server.mod)
    assert "has 2 words" in receipt and "replace a keep german" in receipt
    receipt = await server.say("!misfortune lists add b french retard, mur, mûr", server.mod)
    assert "has 2 words" in receipt and '"mûr" is like "mur"' in receipt


@pytest.mark.parametrize(
    ("name", "board", "best"),
    [
        ("spanish", "rows xratonx/xxxxxxx/xxxxxxx", "ratón with 5"),
        ("français", "rows wecolew/wwwwwww/wwwwwww", "école with 7"),
        ("deutsch", "rows qbärq/qqqqq/qqqqq", "bär with 10"),
        ("portuguese", "rows wacucarw/wwwwwwww/wwwwwwww", "açúcar with 9"),
    ],
)
async def test_a_grid_takes_its_languages_list_and_tiles(server, name, board, best):
    assert f"Best word is {best} points" in await server.say(f"!bestword {name} {board}")


async def test_a_grid_follows_the_server_and_dutch_needs_words(server):
    assert "no word list in Dutch" in await server.say("!bestword dutch oatr ihps htnr enei")
    await choose(server, "es")
    reply = await server.say("!bestword por favor rows xratonx/xxxxxxx/xxxxxxx gracias")
    assert "ratón" in reply and "favor" not in reply and "Best" not in reply


async def test_private_replies_follow_their_reader_and_shared_ones_the_server(server, set_locale):
    await choose(server, "es")
    set_locale(server.alice, "fr")
    set_locale(server.bob, "pl")
    for player, language in (server.alice, FRENCH), (server.bob, SPANISH), (server.mod, ENGLISH):
        assert said(language, "Privacy") in buttons(
            (await player.slash(server.channel, "misfortune help")).response
        )
    top = await server.alice.slash(server.channel, "misfortune top")
    await server.press(said(SPANISH, "All time"), on=top.response)
    assert said(SPANISH, "**Top players**") in text(server.last)
    await server.alice.slash(server.channel, "misfortune play")
    assert said(SPANISH, "Type a letter, or press one.") in text(server.last)


async def test_a_dm_follows_its_user_until_they_are_forgotten(server, set_locale):
    async def dm(line):
        await server.alice.send_dm(line)
        return server.alice.user.dm_channel.last_message

    set_locale(server.alice, "de")
    await server.alice.user.click(await dm("!misfortune help"), label="Points")
    await server.restart()
    assert said(GERMAN, "Type a letter, or press one.") in text(await dm("!misfortune 5"))
    assert (await server.match(server.alice.user.dm_channel)).language is GERMAN
    await server.alice.user.click(await dm("!misfortune forget"), label=said(GERMAN, "Forget me"))
    assert not await server.services.database.rows(select(tables.languages))


async def test_a_new_server_starts_in_its_locale_and_a_known_one_stays(server):
    await server.restart()  # It has been in this server for a while.
    guilds = [server.env.create_guild(preferred_locale=each) for each in ("pt-BR", "es-419", "pl")]
    await server.env.settle()
    await server.env.bot.get_guild(server.guild.id).edit(preferred_locale=discord.Locale.french)
    await server.restart()
    spoken = [server.services.languages.of(each.id).code for each in (*guilds, server.guild)]
    assert spoken == ["pt", "es", "en", "en"]


async def test_each_language_has_its_own_daily_and_recap(server, set_locale):
    await choose(server, "es")
    set_locale(server.alice, "es-ES")
    for language, options in (ENGLISH, {"language": "en"}), (SPANISH, {}):
        board = (await server.alice.slash(server.channel, "misfortune daily", **options)).response
        today = int(buttons(board)[said(SPANISH, "Word")].custom_id.partition(":")[2])
        game = await server.corner_privately(server.alice, board, today)
        assert game.lexicon.language is language
    await server.press(said(SPANISH, "Reveal"), on=board)
    await server.press(said(SPANISH, "Share"), on=board)
    assert "Misfortune ES 2026-01-01" in text(server.last)

    await server.services.settings.change(server.guild.id, daily_channel=server.channel.id)
    await server.wait(DAY + 9 * HOUR)
    await server.restart()
    await server.env.advance_time(30)
    word = capitals(game.headword.spelling)
    assert said(SPANISH, "Yesterday's word") + f": ||**{word}**" in text(server.last)
    assert "2 de enero" in text(server.last)


async def test_a_night_a_duel_and_a_hunt_are_in_the_servers_language(server):
    await choose(server, "fr")
    await server.say("!misfortune night 2")
    await server.name_it(server.alice)
    await server.restart()
    await server.press(said(FRENCH, "Next round"))
    await server.name_it(server.alice)
    assert said(FRENCH, "Another night") in buttons(server.last)

    await server.say(f"!misfortune duel {server.bob.mention}")
    duel_id = int(buttons(server.last)[said(FRENCH, "Accept")].custom_id.split(":")[1])
    assert (await server.services.open_games.get(duel_id)).language is FRENCH

    await server.say("!misfortune hunt")
    await server.restart()
    word = next(w for w in (await server.match()).puzzle.words.split() if not w.isascii())
    assert f"**{capitals(word)}** +{FRENCH.points(word)}" in await server.say(FRENCH.plain(word))
    await server.wait(HUNT_SECONDS)
    assert "fr.wiktionary.org" in text(server.last)


async def test_define_links_only_to_words_of_the_list(server):
    assert "es.wiktionary.org/wiki/Special:Search/rat%C3%B3n" in await server.say(
        "!misfortune define raton es"
    )
    assert "de.wiktionary.org/wiki/Special:Search/Haus" in await server.say(
        "!misfortune define haus deutsch"
    )
    assert "wiktionary" not in await server.say("!misfortune define xyzzq spanish")


def syncs(server):
    return [c for c in server.env.http_requests if c.method == "PUT" and "/commands" in c.path]


def size(part):
    """Counts as Discord does, with the longest version of each name and description."""
    texts = [
        max([part[field], *(part.get(f"{field}_localizations") or {}).values()], key=len)
        for field in ("name", "description")
        if part.get(field)
    ]
    assert len(texts[0]) <= (100 if "value" in part else 32) and len(texts[-1]) <= 100
    inside = [*part.get("options", ()), *part.get("choices", ())]
    return len("".join(texts) + str(part.get("value", ""))) + sum(map(size, inside))


@pytest.mark.translated_commands
async def test_slash_commands_are_described_in_each_language_within_the_limits(server):
    def described(parts):
        for part in parts:
            yield from [part] * bool(part.get("description"))
            yield from described(part.get("options", ()))

    commands = syncs(server)[-1].json
    assert max(map(size, commands)) <= 8000
    for part in described(commands):
        assert part["description_localizations"].keys() == {"es-ES", "es-419", "fr", "de", "pt-BR"}
        assert not part.get("name_localizations")


@pytest.mark.translated_commands
async def test_a_change_of_translation_alone_syncs_the_commands(server, tmp_path, monkeypatch):
    await server.restart()
    assert len(syncs(server)) == 1
    changed = tmp_path / "messages.po"
    changed.write_text(
        re.sub(
            '(msgid "How many rounds"\nmsgstr ")', r"\1¿", catalogue(SPANISH).read_text("utf-8")
        ),
        "utf-8",
    )
    monkeypatch.setattr(
        slash, "catalogue", lambda each: changed if each is SPANISH else catalogue(each)
    )
    await server.restart()
    assert len(syncs(server)) == 2 and syncs(server)[0].json != syncs(server)[1].json


@pytest.mark.parametrize(
    ("code", "typed", "terms"),
    [
        ("en", "9 lives 10 letters", Terms(10, 9)),
        ("en", "lives 9 with 10 letters", Terms(10, 9)),
        ("en", "de 5", Terms(5, language="de")),
        ("es", "cinco", Terms(5)),
        ("es", "palabra de 6 letras en inglés", Terms(6, language="en")),
        ("fr", "longueur 6 vies 9", Terms(6, 9)),
        ("fr", "un mot de 5 lettres", Terms(5)),
        ("de", "fünf Buchstaben, 9 Leben", Terms(5, 9)),
        ("pt", "palavra de 5 letras de", Terms(5, language="de")),
    ],
)
def test_terms_can_be_typed_in_the_servers_language(code, typed, terms):
    with speaking(catalogue(PLAYABLE[code])):
        assert parse_terms(typed, []) == terms


@pytest.mark.parametrize(
    "typed",
    [
        "\nEnglish\nMaths",
        "\nGerman - from Berlin\nItalian - from Rome",
        " de nada - welcome\nsí - yes",
        "\nes - is\nsoy - am",
    ],
)
async def test_a_typed_lists_first_entry_is_not_taken_for_a_language(server, typed):
    receipt = await server.say(f"!misfortune lists add mine{typed}", server.mod)
    assert "has 2 words" in receipt and "rules of" not in receipt and "Took `" not in receipt


async def test_a_list_keeps_its_language_when_its_words_are_replaced(server):
    assert "Took `spanish`" in await server.say("!misfortune lists add a spanish ratón", server.mod)
    assert "rules of Spanish" in await server.say("!misfortune lists replace a león", server.mod)
