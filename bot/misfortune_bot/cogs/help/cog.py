"""`help` and `forget`."""

from misfortune_bot.chat.cards import PLAYING, Card
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.help import cards
from misfortune_bot.feature import Feature, command
from misfortune_bot.locales import N_, Refusal, _


class HelpCog(Feature):
    @command(N_("All that I can do"))
    async def help(self, request: Request) -> None:
        await request.reply(cards.front_page(request.place))

    @cards.TOPIC.handler
    async def topic(self, request: Request, topic: str) -> None:
        _label, write = cards.TOPICS[topic]
        await request.reply(Card(write(request.place), colour=PLAYING))

    @command(N_("Erase all that I have stored about you"))
    async def forget(self, request: Request) -> None:
        await request.reply(cards.forget_question(request.user.id))

    @cards.FORGET.handler
    async def confirm_forget(self, request: Request, player_id: int) -> None:
        if request.user.id != player_id:
            raise Refusal(_("That question was for someone else."))
        if await self.services.privacy.forget(player_id):
            await self.services.languages.load()
            await self.services.open_games.reload()
        self.services.names.forget(player_id)
        await request.update(Card(_("Done. I have nothing stored about you now.")))
