"""`rules`, `hint`, `review` and `define`: what the bot can tell a player."""

from functools import partial

from discord import app_commands

from misfortune.games.classic import Classic
from misfortune.games.night import Night
from misfortune.hangman import review
from misfortune.vocab.language import ENGLISH
from misfortune.vocab.letters import bare
from misfortune_bot.bundled import with_solver
from misfortune_bot.chat.cards import PLAYING, Card
from misfortune_bot.chat.meanings import senses
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.cogs.hangman import advice_cards as cards
from misfortune_bot.cogs.hangman import jobs
from misfortune_bot.cogs.hangman.board import RULES
from misfortune_bot.cogs.hangman.queries import last_settled
from misfortune_bot.feature import Feature, Playable, command
from misfortune_bot.locales import N_, Refusal, _
from misfortune_bot.sessions.open_games import of_kind

HINT_SECONDS = 4  # Few take one, but a busy host should prove those too.
REVIEW_SECONDS = 15


class AdviceCog(Feature):
    @command(N_("How to play"))
    async def rules(self, request: Request) -> None:
        await self.pressed_rules(request)

    @RULES.handler
    async def pressed_rules(self, request: Request, game_id: int = 0) -> None:
        """Tells the rules of that game, or else of the channel's."""
        games = self.services.open_games
        game_id = game_id or games.channels.get(request.place.channel_id, 0)
        match = await games.get(game_id) if game_id else None
        current = match.round if isinstance(match, Night) else match
        picked = isinstance(current, Classic) and current.game.opening.secret
        await request.reply(Card(cards.plain_rules() if picked else cards.rules(), colour=PLAYING))

    @command(N_("Ask for the best letter"), Ack.PUBLIC)
    async def hint(self, request: Request) -> None:
        await self.pressed_hint(request, self.services.loop.running(request.place))

    @cards.HINT.handler
    async def pressed_hint(self, request: Request, game_id: int) -> None:
        if (await self._hintable(request, game_id)).ranked:
            await request.reply(cards.hint_question(game_id))
        else:
            await request.reply(await self._hint(request, game_id))

    @cards.HINT_ANYWAY.handler
    async def confirm_hint(self, request: Request, game_id: int) -> None:
        await request.update(await self._hint(request, game_id))

    async def _hintable(self, request: Request, game_id: int) -> Classic:
        if not isinstance(match := await self.services.open_games.get(game_id), Classic):
            raise Refusal(_("This kind of game has no hints. Make a guess."))
        match.check_hint(request.user.id)
        return match

    async def _hint(self, request: Request, game_id: int) -> Card:
        game, workers = (await self._hintable(request, game_id)).game, self.services.workers
        job = partial(with_solver, game.lexicon, partial(review.hint, game))
        with workers.admit(request.user.id):
            hint = await request.slowly(workers.move(job, HINT_SECONDS))
        await self.services.loop.play(
            request, game_id, lambda now, by: of_kind(Classic, now).hint(by, hint.letter)
        )
        return cards.hint(game, hint)

    @command(N_("Go through this channel's last game, move by move"), Ack.PUBLIC)
    @app_commands.describe(round=N_("Which round of a night. By default, the last"))
    async def review(self, request: Request, round: int | None = None) -> None:
        game_id = await last_settled(self.services.database, request.place)
        if game_id is None:
            raise Refusal(
                _("No hangman has been won or lost here yet. Finish one, then ask again.")
            )
        await self.pressed_review(request, game_id, round)

    @cards.OWN_REVIEW.handler
    @cards.REVIEW.handler
    async def pressed_review(
        self, request: Request, game_id: int, round: int | None = None
    ) -> None:
        request.place.require("attach_files")
        match = await self.services.open_games.get(game_id)
        game = review.to_review(match.to_review, round)
        steps, chart = await self.heavy(request, partial(jobs.reviewed, game), REVIEW_SECONDS)
        await request.reply(cards.review(game, steps, chart))

    @command(N_("What a word means"), Ack.PUBLIC, usage=N_("wheel"))
    @app_commands.describe(word=N_("The word to look up"))
    async def define(self, request: Request, word: str, language: Playable | None = None) -> None:
        word, language = bare(word), language or request.language
        if language is ENGLISH and (known := senses(word, 2)):
            await request.reply(cards.definition(word, known))
        else:  # The lists are too large to keep here.
            ours = await self.heavy(request, partial(jobs.as_listed, word, language))
            await request.reply(cards.link(ours, language))
