"""One screen to start from, and a page for each topic behind a button."""

from discord import ButtonStyle

from misfortune.games import hunt
from misfortune.hangman import points
from misfortune.vocab.language import PLAYABLE
from misfortune_bot.chat.cards import PLAYING, Card, button, rows
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import lines, small
from misfortune_bot.locales import N_, _, listed

TOPIC = Press[str]("help")
FORGET = Press[int]("forget", Ack.REDRAW)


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
            "`{command}` with a letter grid, typed or in a photo, finds its best Scrabble word.",
            command=place.command("bestword"),
        ),
        _("After `{command}`:", command=place.command("misfortune")),
        _("**In a game** `rules` `guess` `hint` `board` `stop` `review`"),
        _("**More games** `spin` `night` `daily` `duel @member` `hunt` `reverse 5`"),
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


def _rules(_place: Place) -> str:
    return _(
        "**How to play**\n"
        "1. Guess letters, as in hangman. Each miss costs a life.\n"
        "2. The house cheats: it has picked no word. It keeps every word that fits, and answers "
        "so as to keep as many as it can.\n"
        "3. You win by cornering it: get it down to one word, with a life left.\n"
        "4. **Par** is the misses that best play needs. You get more lives than that.\n\n"
        "**For example**, it has COOL, GOOD, HOPE and ALLY. You try E. It says no, and drops HOPE. "
        "You try O. It keeps COOL and GOOD, so it must show `_ O O _`. Now C or G corners it.",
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
        "A duel's winner takes what their game was worth. "
        "A hunt gives a point for every {rate} letter points.\n"
        "A game earns no points with a hint, extra lives, the `fair` house or a server's own "
        "list, or if a blank board takes fewer than {guesses} guesses to corner the house.",
        at_par=points.AT_PAR,
        a_par=points.A_PAR,
        a_miss=points.A_MISS,
        word=points.A_WORD,
        letter=points.A_HIDDEN_LETTER,
        rate=hunt.RATE,
        guesses=points.MIN_GUESSES,
    )


def _managers(place: Place) -> str:
    return _(
        "With Manage Server, `{settings}` chooses the language, the channels, the defaults, "
        "a wait between guesses, plain boards and the daily's announcement.\n"
        "`{lists}` adds your own words, in any alphabet.",
        settings=place.command("misfortune settings"),
        lists=place.command("misfortune lists"),
    )


def _privacy(place: Place) -> str:
    return _(
        "I store your Discord id with your guesses, and the ids of their server and channel, "
        "and the language of your DM with me. I store no names and no chat, "
        "and keep no uploaded grid.\n"
        "`{forget}` erases you. A server's data goes 30 days after I leave it, "
        "and a game where I am not a member goes 30 days after it ends.",
        forget=place.command("misfortune forget"),
    )


TOPICS = {
    "rules": (N_("How to play"), _rules),
    "choices": (N_("Choices"), _choices),
    "points": (N_("Points"), _points),
    "managers": (N_("Managers"), _managers),
    "privacy": (N_("Privacy"), _privacy),
}
