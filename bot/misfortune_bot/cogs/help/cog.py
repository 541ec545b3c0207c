"""`help`, with a page for each topic behind a button, and `forget`."""

from collections.abc import Callable

from discord import ButtonStyle

from misfortune.hangman import points
from misfortune.vocab.language import PLAYABLE
from misfortune_bot.chat.cards import PLAYING, Card, button, rows
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.text import lines, small
from misfortune_bot.cogs.hangman.advice_cards import rules
from misfortune_bot.feature import Feature, command
from misfortune_bot.locales import N_, Refusal, _, listed

TOPIC = Press[str]("help")
FORGET = Press[int]("forget", Ack.REDRAW)


class HelpCog(Feature):
    @command(N_("All that I can do"))
    async def help(self, request: Request) -> None:
        await request.reply(front_page(request.place))

    @TOPIC.handler
    async def topic(self, request: Request, topic: str) -> None:
        _label, write = TOPICS[topic]
        await request.reply(Card(write(request.place), colour=PLAYING))

    @command(N_("Erase all that I have stored about you"))
    async def forget(self, request: Request) -> None:
        await request.reply(forget_question(request.user.id))

    @FORGET.handler
    async def confirm_forget(self, request: Request, player_id: int) -> None:
        if request.user.id != player_id:
            raise Refusal(_("That question was for someone else."))
        if await self.services.privacy.forget(player_id):
            await self.services.languages.load()
            await self.services.open_games.reload()
        self.services.names.forget(player_id)
        await request.update(Card(_("Done. I have nothing stored about you now.")))


def front_page(place: Place) -> Card:
    silent = _(
        "`{prefix}` is silent because my host has not let me read chat "
        "(the Message Content intent). Slash commands, buttons and mentions all work.",
        prefix=place.bot.command_prefix,
    )
    spin = place.command("misfortune" if place.reads_chat else "misfortune spin")
    how = _("Type a letter to guess.") if place.reads_chat else _("Press a letter to guess.")
    text = lines(
        _("`{command}` starts a quick hangman against a house that cheats.", command=spin),
        how,
        _(
            "`{command}` starts from a blank board of five letters.",
            command=place.command("misfortune 5"),
        ),
        _(
            "`{command}` with a screenshot of a word game finds its best words.",
            command=place.command("bestword"),
        ),
        "" if place.reads_chat else small(silent),
    )
    topics = [button(_(label), TOPIC(topic)) for topic, (label, _page) in TOPICS.items()]
    return Card(text, *rows(topics), colour=PLAYING)


def forget_question(player_id: int) -> Card:
    return Card(
        _("This takes you out of every game and record that I have, in every server, for good."),
        *rows([button(_("Forget me"), FORGET(player_id), ButtonStyle.danger)]),
    )


def _more(place: Place) -> str:
    return lines(
        _("After `{command}`:", command=place.command("misfortune")),
        _("**In a game** `rules` `guess` `hint` `board` `stop` `review`"),
        _("**More games** `spin` `night` `daily` `duel @member` `hunt` `reverse 5`"),
        _("**Look up** `stats` `top` `define WORD`"),
    )


def _choices(place: Place) -> str:
    return _(
        "Choose a length, lives, a house, a list and a language, or any of them: `{example}`.\n"
        "**Languages:** {languages}.\n"
        "**Houses:** `largest` is the usual cheat, `perfect` cheats as well as it can be done, "
        "and `fair` picks a word and keeps it.\n"
        "**Lists:** `easy` and `common` have everyday words, with no plurals; `full` has all.\n"
        "**A whole word** can be guessed too, but the house dodges it while it has another.",
        example=place.command("misfortune 7 10 perfect full"),
        languages=listed(f"`{each.own_name.lower()}`" for each in PLAYABLE.values()),
    )


def _points(_place: Place) -> str:
    return _(
        "A win at par is worth {at_par}, and {a_par} more for each miss that par allows. "
        "Each miss under par adds {a_miss}, and each over takes as much off. "
        "The guessers share it by how far each narrowed the words down.\n"
        "**Name a cornered word** first for {word} more, and {letter} for each hidden letter. "
        "Each final word scores for you only once.\n"
        "A duel's winner takes twice what their game was worth. "
        "A hunt pays each word's Scrabble points.\n"
        "A game earns no points with a hint, extra lives, the `fair` house or a server's own "
        "list, or if a blank board takes fewer than {guesses} guesses to corner the house.",
        at_par=points.WIN,
        a_par=points.PER_MISS_OF_PAR,
        a_miss=points.PER_MISS_SAVED,
        word=points.NAMING,
        letter=points.PER_HIDDEN_LETTER,
        guesses=points.MIN_GUESSES,
    )


def _managers(place: Place) -> str:
    return _(
        "With Manage Server, `{settings}` chooses the language, the channels, the defaults, "
        "a wait between guesses, plain boards, the time zone and the daily's recap.\n"
        "`{lists}` adds your own words, in any alphabet.",
        settings=place.command("misfortune settings"),
        lists=place.command("misfortune lists"),
    )


def _privacy(place: Place) -> str:
    return _(
        "I store your Discord id with your guesses, and the ids of their server and channel, "
        "the time zone of each daily, and the language of your DM with me. "
        "I store no names and no chat, and keep no uploaded grid.\n"
        "`{forget}` erases you. A server's data goes 30 days after I leave it, "
        "and a game where I am not a member goes 30 days after it ends.",
        forget=place.command("misfortune forget"),
    )


TOPICS: dict[str, tuple[str, Callable[[Place], str]]] = {
    "rules": (N_("How to play"), lambda _place: rules()),
    "more": (N_("More commands"), _more),
    "choices": (N_("Choices"), _choices),
    "points": (N_("Points"), _points),
    "managers": (N_("Managers"), _managers),
    "privacy": (N_("Privacy"), _privacy),
}
