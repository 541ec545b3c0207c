"""Starts the hangman that a player has asked for, or says what they may have meant."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import partial
from random import Random

from misfortune.games.classic import Classic, Terms
from misfortune.games.spin import ENOUGH_TO_SPIN, LENGTHS, SPIN_SECONDS, spin
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.vocab.language import LISTS, PLAYABLE, Language, named
from misfortune.vocab.letters import excerpt, fold
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.text import lines, literal
from misfortune_bot.chat.typed import COMMANDS, NAME, NotTerms, as_guess, parse_terms, synonyms
from misfortune_bot.cogs.hangman.queries import recent_words
from misfortune_bot.failures import written
from misfortune_bot.locales import _, listed
from misfortune_bot.services import Services
from misfortune_bot.sessions.loop import start_of

NEAR = 0.7  # how alike two words must be for one to be a slip for the other


async def start_typed(services: Services, request: Request) -> None:
    """Takes what follows `!misfortune`: a game's terms, or else a guess in the one running."""
    assert request.message is not None
    words, place = request.message.content.partition(NAME)[2].strip(), request.place
    lists = await services.library.names(place.guild_id)
    games, guess = services.open_games, as_guess(words)
    game_id = games.channels.get(place.channel_id)
    match = await games.get(game_id) if game_id else games.ended_in(place.channel_id)
    try:
        terms = parse_terms(words, lists) if words else Terms(spin=True)
    except NotTerms as error:
        if match and match.hears(guess):
            await services.loop.guess(request, match.id, guess)
        else:
            playing = bool(game_id) and not re.search(r"\d", words)
            await request.reply(Card(_suggestion(error.word, lists, place, playing)))
        return
    # A number is no command, so `seven` is a guess wherever it would be one in chat.
    if game_id and match and terms.length and match.hears(guess):
        await services.loop.guess(request, game_id, guess)
    else:
        await start(services, request, terms)


async def start(services: Services, request: Request, terms: Terms) -> None:
    language = PLAYABLE.get(terms.language or "", request.language)
    list_name, game = await request.slowly(deal(services, request.place, terms, language))
    await services.loop.start(request, Classic(start_of(request, list_name), game, terms))


async def deal(
    services: Services, place: Place, terms: Terms, language: Language
) -> tuple[str, Game]:
    """Returns the name of the list that the terms come to, and a game on it."""
    library, guild_id, rng = services.library, place.guild_id, Random()
    settings = await services.settings.get(guild_id)
    name = settings.list_for(terms.list_name, names_language=bool(terms.language))
    best, enough = houses.GOOD_LENGTHS, houses.ENOUGH_WORDS
    if terms.spin:
        best, enough = LENGTHS, ENOUGH_TO_SPIN

    def pick(counts: dict[int, int]) -> int:
        asked = terms.length
        return houses.pick_length(counts, rng, best, enough) if asked is None else asked

    lexicon, par = await library.take(guild_id, name, language, pick)
    # Good positions are few, so even outside a server a spin's would soon come round again.
    recent = await recent_words(services.database, place) if guild_id or terms.spin else []
    if name not in LISTS and not terms.house and len(lexicon) < enough:
        lexicons = [lexicon] if terms.length else await library.whole(guild_id, name, language)
        return name, next(houses.plain_games(lexicons, recent, rng, terms.lives))
    house, spare = terms.house or settings.house, settings.spare_lives
    job = partial(spin, lexicon, recent, rng)
    if terms.spin and (spun := await services.workers.move(job, SPIN_SECONDS)):
        return name, spun.deal(house, terms.lives, rng, spare)
    # A list that is too small to spin gets a blank board.
    return name, houses.deal(lexicon, house, terms.lives, par, rng, spare=spare, recent=recent)


def _nearest(word: str, names: Collection[str]) -> str | None:
    """Returns the name that the word may be a slip for. Swapped letters are the likeliest slip."""
    near = get_close_matches(fold(word), names, cutoff=NEAR)
    return max(near, key=lambda name: sorted(name) == sorted(fold(word)), default=None)


def _suggestion(word: str, lists: Collection[str], place: Place, playing: bool) -> str:
    """Says what may have been meant."""
    examples = {c.name: written(c) for c in place.bot.walk_commands() if c.full_parent_name == NAME}
    examples |= {k: examples[v] for k, v in synonyms(COMMANDS).items() if v in examples}
    languages = [name for each in PLAYABLE.values() for name in each.names]
    shown, terms = literal(excerpt(word)), [*House, *lists, *languages]
    near = None if named(word) else _nearest(word, [*examples, *terms])
    pointer = _(
        "That cost you nothing. To guess a word, use `{guess}`. `{help}` has the other commands.",
        guess=place.command("misfortune guess " + _("WORD")),
        help=place.command("misfortune help"),
    )
    if near in examples:
        example = place.command(examples[near])
        if near == word:
            return _("A command goes first, on its own: `{example}`.", example=example)
        slip = _(
            "There is no command “{word}”. Did you mean `{example}`?", word=shown, example=example
        )
        return lines(slip, pointer if playing else "")
    if playing:
        return lines(_("There is no command “{word}”.", word=shown), pointer)
    if near and near != word:
        example = place.command(f"misfortune 5 {near}")
        return _("I do not know “{word}”. Did you mean `{example}`?", word=shown, example=example)
    return _(
        "I could not use “{word}”. A game takes a length, then lives, one house ({houses}), "
        "one list ({lists}) and one language ({languages}), as in `{example}`. "
        "`{help}` has the other commands.",
        word=shown,
        houses=listed(House, "or"),
        lists=listed(lists, "or"),
        languages=listed((each.own_name.lower() for each in PLAYABLE.values()), "or"),
        example=place.command("misfortune 7 10 perfect"),
        help=place.command("misfortune help"),
    )
