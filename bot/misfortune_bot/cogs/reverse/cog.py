"""`reverse`: the board on which the bot does the guessing, and the player's answers."""

from functools import partial
from typing import ClassVar

from discord import ButtonStyle, app_commands

from misfortune.games.reverse import NotYourWord, Reverse, TooLongToReverse
from misfortune.hangman.game import HIDDEN
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune_bot.bundled import with_solver
from misfortune_bot.chat.cards import PLAYING, RESTING, Card, Part, button, menu, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.text import lines
from misfortune_bot.cogs.guessing.presses import STOP
from misfortune_bot.cogs.hangman import board as hangman
from misfortune_bot.feature import GameFeature, Playable, command
from misfortune_bot.locales import N_, _, listed, ngettext
from misfortune_bot.sessions.loop import start_of

LIST = "full"  # the one most likely to have the player's word

# Each takes the game's id and the question's number. Two controls cannot share an id.
ANSWER = Press[int, int, str]("answer")
TAKE_BACK = Press[int, int]("back")


class ReverseCog(GameFeature[Reverse]):
    kind = Reverse
    sentences: ClassVar = {
        TooLongToReverse: N_("Think of a word of at most {limit} letters."),
        NotYourWord: N_("Only the player who is thinking of the word can answer."),
    }

    async def draw(self, match: Reverse, audience: Audience) -> Card:
        return board(match, audience)

    @command(N_("Think of a word, cheat if you like, and I will guess it"), usage="5")
    @app_commands.describe(length=N_("Letters in your word"))
    async def reverse(
        self, request: Request, length: int, language: Playable | None = None
    ) -> None:
        services, language = self.services, language or request.language
        lexicon, par = await services.library.take(
            request.place.guild_id, LIST, language, lambda _: length
        )
        job = partial(
            with_solver, lexicon, partial(Reverse.deal, start_of(request, LIST), lexicon, par)
        )
        match = await request.slowly(services.workers.move(job, PERFECT_SECONDS))
        await services.loop.start(request, match)

    @ANSWER.handler
    async def answer(self, request: Request, game_id: int, question: int, _control: str) -> None:
        shown = sum(1 << int(position) for position in request.values)
        await self.move(request, game_id, partial(Reverse.answer, question=question, shown=shown))

    @TAKE_BACK.handler
    async def take_back(self, request: Request, game_id: int, question: int) -> None:
        await self.move(request, game_id, partial(Reverse.take_back, question=question))


def board(match: Reverse, audience: Audience) -> Card:
    text = lines(
        audience.heading(
            "🎡", _("{player} is the house", player=audience.name(match.start.player))
        ),
        hangman.position(match.game, audience, word=match.game.cornered),
        "" if match.game.cornered else hangman.small_print(match.game),
        _speech(match),
    )
    if match.over:
        return Card(text, *rows(audience.next_games), colour=RESTING)
    return Card(lines(text, hangman.buttons_only()), *_controls(match), colour=PLAYING)


def _speech(match: Reverse) -> str:
    game, letter = match.game, match.game.lexicon.capitals(match.asking)
    if game.cornered:
        found = ngettext(
            "After {count} miss, that is the only word of mine that fits.",
            "After {count} misses, that is the only word of mine that fits.",
            game.misses,
        )
        other = _("If yours is another, my list lacks it, or an answer needs taking back.")
        return lines(found, "" if match.over else other)
    if match.over:
        return _("The game was stopped.") if game.lives else _("I am out of lives. You win.")
    if match.dead_end is not None:
        places = [str(n + 1) for n in range(len(game.pattern)) if match.dead_end >> n & 1]
        answer = _("no {letter}", letter=letter)
        if places:
            answer = _("{letter} at {places}", letter=letter, places=listed(places))
        return _(
            "Your answer “{answer}” fits none of the {words} words that were left. "
            "Take it back, and earlier answers too if one of them was the slip.",
            answer=answer,
            words=game.words_left,
        )
    return lines(
        "" if game.guesses else _("Think of a word. You may change it, if it still fits."),
        ngettext(
            "{count} word fits. Does yours have **{letter}**?",
            "{count} words fit. Does yours have **{letter}**?",
            game.words_left,
            letter=letter,
        ),
    )


def _controls(match: Reverse) -> list[Part]:
    asked, letter = (match.id, match.question), match.game.lexicon.capitals(match.asking)
    back = button(_("Take back"), TAKE_BACK(*asked), disabled=not match.can_take_back)
    if match.game.cornered:
        return rows([button(_("Done"), STOP(match.id), ButtonStyle.success), back])
    stop = button(_("Stop"), STOP(match.id))
    if match.dead_end is not None:
        return rows([back, stop])
    blanks = [n for n, shown in enumerate(match.game.pattern) if shown == HIDDEN]
    where = menu(
        _("Yes: pick every place with {letter}", letter=letter),
        ANSWER(*asked, "menu"),
        {str(n): _("Letter {place}", place=n + 1) for n in blanks},
        most=len(blanks),
    )
    no = button(_("No {letter}", letter=letter), ANSWER(*asked, "button"), ButtonStyle.danger)
    return [where, *rows([no, back, stop])]
