"""`help`: one screen to start from, and a page for each topic behind a button."""

from discord import ButtonStyle

from misfortune.games.scores import HUNT_RATE
from misfortune.hangman import points
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, button, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.text import lines

TOPICS = {"rules": "Rules", "points": "Points", "managers": "Managers", "privacy": "Privacy"}


def front_page(look: Look) -> Card:
    def command(words: str) -> str:
        return f"`{look.command(words)}`"

    text = lines(
        f"{command('misfortune 5')} starts a hangman against a house that cheats. "
        f"{'Type' if look.reads_chat else 'Press'} a letter to guess.",
        f"{command('bestword')} with a letter grid finds its best Scrabble word.",
        f"After {command('misfortune')}:" if look.reads_chat else "After `/misfortune`:",
        "**In a game** `guess` `hint` `board` `stop` `review`",
        "**More games** `daily` `duel @member` `hunt` `reverse 5`",
        "**Look up** `stats` `top` `define WORD`",
        ""
        if look.reads_chat
        else f"-# `{look.prefix}` is silent because my host has not let me read chat "
        "(the Message Content intent). Slash commands, buttons and mentions all work.",
    )
    topics = [button(label, press("help", topic)) for topic, label in TOPICS.items()]
    return Card(text, *rows(topics), colour=cards.PLAYING)


def page(topic: str, look: Look) -> Card:
    pages = {
        "rules": lines(
            "**The house never picks a word.** After each guess it keeps the largest family of "
            "words that still fit. Get it down to one word with a life left, and you win.",
            "**Par** is the misses that a perfect house can force on a perfect player. "
            "You get more lives than par, so every game can be won.",
            "**A whole word** is dodged, and is a miss, while any other word fits.",
            f"**Choose** a length, lives, a house and a list: "
            f"`{look.command('misfortune 7 10 perfect full')}`. "
            "The houses are `largest`, `perfect` and `fair`; "
            "the lists, `easy`, `common` and `full`.",
        ),
        "points": lines(
            f"{points.FORMULA} Each final word scores for you only once.",
            "A duel's winner takes what their game was worth. "
            f"A hunt gives a point for every {HUNT_RATE} letter points.",
            "A game is unranked with a hint, extra lives, the `fair` house or a server's own "
            f"list, or if it takes fewer than {points.MIN_GUESSES} guesses to corner the house.",
        ),
        "managers": lines(
            f"With Manage Server, `{look.command('misfortune settings')}` chooses the channels, "
            "the defaults, a wait between guesses, plain boards and the daily's announcement.",
            f"`{look.command('misfortune lists')}` adds your own words, in any alphabet.",
        ),
        "privacy": lines(
            "I store your Discord id with your guesses, and the ids of their server and channel. "
            "I store no names and no chat, and keep no uploaded grid.",
            f"`{look.command('misfortune forget')}` erases you. "
            "A server's data goes 30 days after I leave it.",
        ),
    }
    return Card(pages[topic], colour=cards.PLAYING)


def forget_question(player_id: int) -> Card:
    return Card(
        "This takes you out of every game and record that I have, in every server, for good.",
        *rows([button("Forget me", press("forget", player_id), ButtonStyle.danger)]),
    )
