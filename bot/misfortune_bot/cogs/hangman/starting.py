"""Deals and starts the hangman that a player has asked for."""

import re
from functools import partial
from random import Random

from misfortune.games.classic import Classic, Terms
from misfortune.games.spin import ENOUGH_TO_SPIN, LENGTHS, SPIN_SECONDS, spin
from misfortune.hangman import houses
from misfortune.hangman.game import Game
from misfortune.vocab.language import LISTS, PLAYABLE, Language
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.terms import NotTerms, parse_terms
from misfortune_bot.chat.typed import NAME, as_guess
from misfortune_bot.cogs.hangman.queries import recent_words
from misfortune_bot.cogs.hangman.slips import advice
from misfortune_bot.services import Services
from misfortune_bot.sessions.loop import start_of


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
            await request.reply(Card(advice(error.word, lists, place, playing)))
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
