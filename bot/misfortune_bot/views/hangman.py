"""A hangman's board, from its first guess to its ending."""

from collections.abc import Mapping

from discord import ButtonStyle

from misfortune.games.match import NO_GUILD, Match
from misfortune.games.scores import unranked
from misfortune.hangman import points, verdict
from misfortune.hangman.game import Game, House
from misfortune.moves import NOBODY, Act, Move
from misfortune.prose import counted
from misfortune.words.letters import capitals
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, button, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.meanings import meaning
from misfortune_bot.views.position import headline, holding, keyboard, position
from misfortune_bot.views.text import gain, lines, name
from misfortune_data.words import LISTS

RECENT = 3  # guesses, since one board may be the first to show several
CREDITED = 15  # players, at the ending


def board(match: Match[Game], look: Look) -> Card:
    game = match.game
    text = lines(
        headline(game, look, "Wheel of Misfortune"),
        position(game, look),
        *(_guess_line(move, look) for move in game.guesses[-RECENT:]),
        _aside(match.last_move),
        holding(game),
        "" if game.guesses else verdict.warning(game.opening),
        f"-# {_how_to_guess(match, look)}",
        _terms(match),
    )
    colour = cards.WON if game.cornered else cards.RESTING if match.paused else cards.PLAYING
    return Card(text, *keyboard(match.id, game, hints=True), colour=colour)


def ending(match: Match[Game], look: Look, earned: Mapping[int, int]) -> Card:
    game = match.game
    english = match.list_name in LISTS  # a server's own list may not be
    story = lines(
        headline(game, look),
        position(game, look, word=True, note=meaning(game.word) if english else ""),
        *([] if game.stopped else (_guess_line(move, look) for move in game.guesses[-1:])),
        "" if game.won else _how_it_was_lost(match),
    )
    actions = [button("Play again", press("again", match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button("Review", press("review", match.id)))
    return Card(
        story,
        lines(*_credits(match, earned), _terms(match)),
        *rows(actions),
        colour=cards.WON if game.won else cards.LOST,
    )


def _guess_line(move: Move, look: Look) -> str:
    guess = f"{name(move.player)} guessed **{capitals(move.guess)}**"
    if look.settings.plain:
        return f"{guess}: a {'hit' if move.shown else 'miss'}."
    return f"{'✓' if move.shown else '✗'} {guess}"


def _aside(move: Move | None) -> str:
    if move and move.act is Act.WAKE and move.guess:
        return f"{name(move.player)}, **{capitals(move.guess)}** has been tried already."
    return ""


def _how_to_guess(match: Match[Game], look: Look) -> str:
    if not look.reads_chat:
        return "Press a letter."
    if match.paused:
        return f"Typing is paused. Press a letter, or use `{look.command('misfortune board')}`."
    if look.settings.replies_only:
        return "Press a letter, or reply to this with one."
    return "Type a letter, or press one."


def _terms(match: Match[Game]) -> str:
    opening, why = match.game.opening, unranked(match)
    terms = [f"{opening.house} house", f"{match.list_name} list"]
    if opening.house is not House.FAIR:
        terms.insert(0, f"Par {opening.par}")
    if opening.ruled_out:
        terms.append(f"{counted(len(opening.ruled_out), 'recent word')} ruled out")
    if why and match.guild_id != NO_GUILD:
        terms.append(f"unranked: {why}")
    return f"-# {' · '.join(terms)}"


def _how_it_was_lost(match: Match[Game]) -> str:
    game, last = match.game, match.last_move
    if game.one_life_short:
        how = "That guess left only this word: you were one life short."
    else:
        how = "" if game.opening.secret else f"It still held {counted(game.words_left, 'word')}."
    if last and last.act is Act.STOP:
        stopped = f"{name(last.player)} stopped the game"
        how = f"{'The game was left idle' if last.player == NOBODY else stopped}. {how}"
    return lines(how, verdict.regret(game))


def _credits(match: Match[Game], earned: Mapping[int, int]) -> list[str]:
    game = match.game
    shares, scoring = points.shares(game), game.won and not unranked(match)
    credits = []
    for player in sorted(shares, key=shares.__getitem__, reverse=True)[:CREDITED]:
        found = [move.guess for move in game.guesses if move.shown and move.player == player]
        line = f"{name(player)} " + (
            f"found **{capitals(' '.join(found))}**" if found else "helped"
        )
        if scoring and earned.get(player) == 0 < shares[player]:
            line += " · has scored this word before"
        credits.append(line + gain(earned.get(player, 0)))
    return credits
