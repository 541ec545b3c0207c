"""A duel: what the channel sees, and each player's own board."""

from collections.abc import Mapping
from itertools import zip_longest

from discord import ButtonStyle

from misfortune.games.duel import Duel
from misfortune.games.match import MINUTE, TO_DUEL, Match
from misfortune.hangman import verdict
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY, Move
from misfortune.prose import counted
from misfortune.words.letters import capitals
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, button, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.position import (
    BUTTONS_ONLY,
    countdown,
    headline,
    holding,
    keyboard,
    position,
)
from misfortune_bot.views.text import gain, lines, name


def board(match: Match[Duel], look: Look, earned: Mapping[int, int]) -> Card:
    duel = match.game
    title = look.heading("⚔️", f"{name(match.starter_id)} against {name(duel.rival)}")
    if duel.called_off:
        return Card(lines(title, _why_called_off(match)), colour=cards.RESTING)
    if not duel.accepted:
        text = lines(
            title,
            f"{name(duel.rival)}, do you accept? The challenge lapses {countdown(match)}.",
            "-# One position, a private board each. Corner the perfect house in fewer misses. "
            f"Whoever has not finished in {TO_DUEL // MINUTE} minutes forfeits.",
        )
        accept = button("Accept", press("duel", match.id), ButtonStyle.success)
        decline = button("Decline", press("decline", match.id))
        return Card(text, *rows([accept, decline]), colour=cards.PLAYING)
    progress = [
        f"{name(player)} {_progress(game)}{gain(earned.get(player, 0))}"
        for player, game in duel.sides.items()
    ]
    if not duel.over:
        text = lines(title, *progress, f"-# Time is up {countdown(match)}.")
        play = button("Open my board", press("duel", match.id), ButtonStyle.primary)
        return Card(text, *rows([play]), colour=cards.PLAYING)
    result = f"{name(duel.winner)} wins the duel" if duel.winner else "The duel is a draw"
    text = lines(look.heading("🏆", result), *progress, _side_by_side(duel, look))
    rematch = button("Rematch", press("rematch", match.id), ButtonStyle.primary)
    return Card(text, *rows([rematch]), colour=cards.WON)


def side(match: Match[Duel], player: int, look: Look) -> Card:
    duel = match.game
    if duel.called_off or player not in duel.sides:
        return Card("That duel is over.")
    game = duel.sides[player]
    if player not in duel.playing:
        text = lines(
            headline(game, look),
            position(game, look, word=True),
            "The result is in the channel." if duel.over else "The other side is still playing.",
        )
        return Card(text, colour=cards.WON if game.won else cards.LOST)
    text = lines(
        headline(game, look, "Your side of the duel"),
        position(game, look),
        holding(game),
        BUTTONS_ONLY,
        f"-# Par {game.opening.par} · perfect house · time is up {countdown(match)}",
    )
    return Card(text, *keyboard(match.id, game, hints=False), colour=cards.PLAYING)


def _why_called_off(match: Match[Duel]) -> str:
    assert match.last_move is not None
    player = match.last_move.player
    return "The challenge lapsed." if player == NOBODY else f"{name(player)} called it off."


def _progress(game: Game) -> str:
    """Nothing here helps the other side: no letters, no pattern, no count of words."""
    misses = counted(game.misses, "miss")
    if game.won:
        return f"cornered it in {misses}, {verdict.against_par(game)}"
    if game.over:
        return "ran out of time" if game.lives else "ran out of lives"
    return f"is playing: {counted(len(game.guesses), 'guess')}, {misses}"


def _side_by_side(duel: Duel, look: Look) -> str:
    left, right = ([*map(_told, g.guesses), capitals(g.word)] for g in duel.sides.values())
    if look.settings.plain:
        columns = zip(duel.sides, (left, right), strict=True)
        return lines(*(f"{name(player)}: {', '.join(column)}." for player, column in columns))
    width = max(map(len, left)) + 4
    table = (f"{a:{width}}{b}" for a, b in zip_longest(left, right, fillvalue=""))
    first, second = map(name, duel.sides)
    return lines(f"-# {first} on the left, {second} on the right", "```", *table, "```")


def _told(move: Move) -> str:
    return f"{capitals(move.guess)} {'hit' if move.shown else 'miss'}"
