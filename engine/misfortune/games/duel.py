"""The duel: two players, one position, and a private board each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from misfortune.errors import MisfortuneError
from misfortune.games.contest import Contest
from misfortune.games.hangman import PROOF_SECONDS, restore_game, save_game, with_answer
from misfortune.games.match import MINUTE, Attempt, Decision, NotYourGame, Saved, Score, Start, Turn
from misfortune.hangman import points
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY, Act, Move
from misfortune.vocab.language import Language

ACCEPT_SECONDS = 10 * MINUTE
DUEL_SECONDS = 15 * MINUTE
PING_WINDOW = 10 * MINUTE
PINGS_SENT = 3  # by one challenger in that time; a rival gets only one in each server


class DuelTakesTwo(MisfortuneError):
    """A player challenged themselves."""


class NotInDuel(MisfortuneError):
    """The player is neither of the two."""


class NotYoursToAccept(MisfortuneError):
    """The challenger tried to accept."""


class RivalForgotten(MisfortuneError):
    """The other player has had their id erased."""


@dataclass(frozen=True)
class Duel(Contest):
    kind = "duel"
    shared = False

    sides: dict[int, Game]  # by player, the challenger first
    accepted: bool = False
    called_off: bool = False

    @classmethod
    def offer(cls, start: Start, game: Game, rival: int) -> Self:
        if start.player == rival:
            raise DuelTakesTwo
        return cls(start, {start.player: game, rival: game})

    @property
    def rival(self) -> int:
        return list(self.sides)[1]

    @property
    def playing(self) -> list[int]:
        """A side is done once the house is cornered: there is no word to uncover."""
        return [player for player, game in self.sides.items() if not (game.won or game.over)]

    @property
    def language(self) -> Language:
        return self.sides[self.rival].lexicon.language

    @property
    def over(self) -> bool:
        return self.called_off or not self.playing

    @property
    def leaders(self) -> list[int]:
        """Those who cornered the house in the fewest misses."""
        misses = {player: game.misses for player, game in self.sides.items() if game.won}
        return [player for player in misses if misses[player] == min(misses.values())]

    @property
    def standings(self) -> dict[int, int]:
        """The winner takes twice what their game was worth, and two who tie take it once each."""
        leaders = {player: self.sides[player] for player in self.leaders}
        worth = {p: points.worth(game.opening.par.low, game.misses) for p, game in leaders.items()}
        return {player: 2 * worth[player] // len(leaders) for player in leaders}

    @property
    def players(self) -> set[int]:
        return set(self.sides)

    @property
    def repost_at(self) -> int:
        return 0 if self.called_off else super().repost_at

    def may_ping(self, pinged: Iterable["Duel"]) -> bool:
        """Says whether the rival is pinged, given the challenges that pinged within the window."""
        others = [duel for duel in pinged if duel.id != self.id]
        sent = sum(duel.start.player == self.start.player for duel in others)
        target = self.start.guild_id, self.rival
        return sent < PINGS_SENT and all((d.start.guild_id, d.rival) != target for d in others)

    def opponent(self, player: int) -> int:
        if player not in self.sides:
            raise NotInDuel
        return next(other for other in self.sides if other != player)

    def rematch(self, player: int) -> int:
        """Returns whom the player would challenge again."""
        if (rival := self.opponent(player)) <= NOBODY:
            raise RivalForgotten
        return rival

    def join(self, attempt: Attempt) -> Move | None:
        """Brings a player to their board. The first time that the rival comes, they accept."""
        self.opponent(attempt.player)
        if self.accepted:
            return None
        if attempt.player != self.rival:
            raise NotYoursToAccept
        return Move(Act.ACCEPT, attempt.player)

    def decline(self, attempt: Attempt) -> Move | None:
        """Calls the duel off. Either player may, until it is accepted."""
        self.opponent(attempt.player)
        return None if self.accepted else Move(Act.STOP, attempt.player)

    def stop(self, attempt: Attempt) -> Move | None:
        """Gives up the player's own side."""
        self.opponent(attempt.player)
        return Move(Act.STOP, attempt.player) if attempt.player in self.playing else None

    def guess(self, attempt: Attempt, text: str) -> Decision:
        if not (self.accepted and attempt.player in self.playing):
            raise NotYourGame
        game = self.sides[attempt.player]
        return with_answer(
            game, game.check(text, self.start.list_name), attempt.player, PROOF_SECONDS
        )

    def played(self, turn: Turn) -> Self:
        move = turn.move
        if not self.accepted:
            return replace(self, accepted=move.act is Act.ACCEPT, called_off=move.act is Act.STOP)
        # The clock's stop is a forfeit for whoever is still playing.
        movers = self.playing if move.player == NOBODY else [move.player]
        return replace(self, sides=self.sides | {p: self.sides[p].after(move) for p in movers})

    def clock_turn(self) -> Turn:
        ends_at = (
            self.turns[0].at + DUEL_SECONDS if self.accepted else self.start.at + ACCEPT_SECONDS
        )
        return Turn(Move(Act.STOP), ends_at)

    def final_scores(self) -> list[Score]:
        return list(map(self._score, self.sides)) if self.accepted else []

    def _score(self, player: int) -> Score:
        game, winner = self.sides[player], self.winner
        score = Score(player, player == winner, self.standings.get(player, 0), drew=not winner)
        return score._replace(over_par=game.over_par, word=game.word) if game.won else score

    def saved(self) -> Saved:
        return save_game(self.sides[self.rival])._replace(columns={"rival_id": self.rival})

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        return cls.offer(start, restore_game(saved), saved.columns["rival_id"])
