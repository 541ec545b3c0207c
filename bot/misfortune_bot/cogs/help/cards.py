"""One screen to start from, and a page for each topic behind a button."""

from discord import ButtonStyle

from misfortune.games import hunt
from misfortune.hangman.points import MIN_GUESSES
from misfortune_bot.chat.cards import PLAYING, Card, button, rows
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import lines, small
from misfortune_bot.locales import N_, _

TOPIC = Press[str]("help")
FORGET = Press[int]("forget")


def front_page(place: Place) -> Card:
    silent = _(
        "`{prefix}` is silent because my host has not let me read chat "
        "(the Message Content intent). Slash commands, buttons and mentions all work.",
        prefix=place.bot.command_prefix,
    )
    start = _(
        "`{command}` starts a hangman against a house that cheats.",
        command=place.command("misfortune 5"),
    )
    how = _("Type a letter to guess.") if place.reads_chat else _("Press a letter to guess.")
    text = lines(
        f"{start} {how}",
        _(
            "`{command}` with a letter grid finds its best Scrabble word.",
            command=place.command("bestword"),
        ),
        _("After `{command}`:", command=place.command("misfortune")),
        _("**In a game** `guess` `hint` `board` `stop` `review`"),
        _("**More games** `daily` `duel @member` `hunt` `reverse 5`"),
        _("**Look up** `stats` `top` `define WORD`"),
        "" if place.reads_chat else small(silent),
    )
    topics = [button(_(label), TOPIC(topic)) for topic, (label, _page) in TOPICS.items()]
    return Card(text, *rows(topics), colour=PLAYING)


def page(topic: str, place: Place) -> Card:
    _label, write = TOPICS[topic]
    return Card(write(place), colour=PLAYING)


def forget_question(player_id: int) -> Card:
    return Card(
        _("This takes you out of every game and record that I have, in every server, for good."),
        *rows([button(_("Forget me"), FORGET(player_id), ButtonStyle.danger)]),
    )


def _rules(place: Place) -> str:
    return _(
        "**The house never picks a word.** After each guess it keeps the largest family of "
        "words that still fit. Get it down to one word with a life left, and you win.\n"
        "**Par** is the misses that a perfect house can force on a perfect player. "
        "You get more lives than par, so every game can be won.\n"
        "**A whole word** is dodged, and is a miss, while any other word fits.\n"
        "**Choose** a length, lives, a house and a list: `{example}`. "
        "The houses are `largest`, `perfect` and `fair`; the lists, `easy`, `common` and `full`.",
        example=place.command("misfortune 7 10 perfect full"),
    )


def _points(_place: Place) -> str:
    return _(
        "A win is worth 10 × (par + 1), plus 5 for each miss under par, less 5 for each over. "
        "The guessers share it by how far each narrowed the words down. "
        "Each final word scores for you only once.\n"
        "A duel's winner takes what their game was worth. "
        "A hunt gives a point for every {rate} letter points.\n"
        "A game is unranked with a hint, extra lives, the `fair` house or a server's own "
        "list, or if it takes fewer than {guesses} guesses to corner the house.",
        rate=hunt.RATE,
        guesses=MIN_GUESSES,
    )


def _managers(place: Place) -> str:
    return _(
        "With Manage Server, `{settings}` chooses the channels, the defaults, a wait between "
        "guesses, plain boards and the daily's announcement.\n"
        "`{lists}` adds your own words, in any alphabet.",
        settings=place.command("misfortune settings"),
        lists=place.command("misfortune lists"),
    )


def _privacy(place: Place) -> str:
    return _(
        "I store your Discord id with your guesses, and the ids of their server and channel. "
        "I store no names and no chat, and keep no uploaded grid.\n"
        "`{forget}` erases you. A server's data goes 30 days after I leave it.",
        forget=place.command("misfortune forget"),
    )


TOPICS = {
    "rules": (N_("Rules"), _rules),
    "points": (N_("Points"), _points),
    "managers": (N_("Managers"), _managers),
    "privacy": (N_("Privacy"), _privacy),
}
