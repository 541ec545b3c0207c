"""`night`, and the buttons that move it on. Its guesses come in as any guess does."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import ClassVar

from discord import app_commands
from sqlalchemy import select

from misfortune.games.classic import Terms
from misfortune.games.night import BadRounds, BetweenRounds, Night, deal_rounds
from misfortune.moves import Act
from misfortune.vocab.language import PLAYABLE
from misfortune.vocab.letters import fold
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.typed import NotTerms, parse_terms
from misfortune_bot.cogs.hangman.cards import misspelt
from misfortune_bot.cogs.night import cards
from misfortune_bot.feature import GameFeature, command
from misfortune_bot.locales import N_, Refusal, _, listed
from misfortune_bot.sessions.loop import start_of
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves

RECENT_NIGHTS = 50
# Translators: the two words that may follow a number of rounds.
ROUNDS = N_("round rounds")


class NightCog(GameFeature[Night]):
    kind = Night
    reply = staticmethod(misspelt)
    stop_question = (
        N_("End the night for everyone? The standings will count as they are."),
        N_("Stop"),
    )
    sentences: ClassVar = {
        BadRounds: N_("Ask for 1 to {most} rounds."),
        BetweenRounds: N_("That round is over. The next begins in a moment."),
    }

    async def draw(self, match: Night, audience: Audience) -> Card:
        await self.services.names.look_up(audience.place, match.standings)
        return (cards.ending if match.over else cards.board)(match, audience)

    @command(
        N_("Several rounds with one scoreboard. Anyone can join in"), usage="5", ignore_extra=True
    )
    @app_commands.describe(rounds=N_("How many rounds"))
    async def night(
        self,
        request: Request,
        rounds: int | None = None,
        list_name: str | None = None,
        language: str | None = None,
    ) -> None:
        terms = Terms(rounds, list_name=list_name, language=language)
        if request.message:  # Typed words may come in any order.
            terms = await self._typed(request, fold(request.message.content).partition("night")[2])
        await self._begin(request, terms)

    async def _typed(self, request: Request, words: str) -> Terms:
        lists = await self.services.library.names(request.place.guild_id)
        with suppress(NotTerms):
            if not ((terms := parse_terms(words, lists, ROUNDS)).lives or terms.house):
                return terms
        raise Refusal(
            _(
                "A night takes a number of rounds, one list ({lists}) and a language, "
                "as in `{example}`.",
                lists=listed(lists, "or"),
                example=request.place.command("misfortune night 3 easy"),
            )
        )

    @cards.AGAIN.handler
    async def again(self, request: Request, rounds: int, list_name: str, code: str) -> None:
        await self._begin(request, Terms(rounds, list_name=list_name, language=code))

    async def _begin(self, request: Request, terms: Terms) -> None:
        """The terms' length is the number of rounds."""
        services, guild_id = self.services, request.place.guild_id
        settings = await services.settings.get(guild_id)
        name = settings.list_for(terms.list_name, names_language=bool(terms.language))
        with services.workers.admit(request.user.id):
            language = PLAYABLE.get(terms.language or "", request.language)
            lexicons = await services.library.whole(guild_id, name, language)
            recent = await _recent_words(services.database, guild_id, name) if guild_id else []
            job = partial(deal_rounds, lexicons, terms.length, recent, settings, Random())
            games = await request.slowly(services.workers.heavy(job))
        await services.loop.start(request, Night.of(start_of(request, name), games))

    @cards.NEXT.handler
    async def go_on(self, request: Request, game_id: int, round: int) -> None:
        await self.move(request, game_id, partial(Night.go_on, after_round=round))


async def _recent_words(database: Database, guild_id: int, list_name: str) -> list[str]:
    """Returns the words of a server's latest nights on the list, the latest first."""
    query = select(games.c.id, games.c.word).where(games.c.ended_at.is_not(None))
    query = query.filter_by(guild_id=guild_id, kind=Night.kind, list_name=list_name)
    nights = await database.rows(query.order_by(games.c.ended_at.desc()).limit(RECENT_NIGHTS))
    passed = select(moves.c.game_id, moves.c.guess).filter_by(act=Act.NEXT)
    passed = passed.where(moves.c.game_id.in_([night.id for night in nights]))
    words = sorted([*await database.rows(passed), *(night for night in nights if night.word)])
    return [word for _game_id, word in reversed(words)]
