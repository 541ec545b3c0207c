"""Two players, one position, a board each."""

from dataclasses import dataclass, replace

from misfortune.errors import MisfortuneError
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY, Act, Move


@dataclass(frozen=True)
class Duel:
    sides: dict[int, Game]  # by player, the challenger first
    accepted: bool = False
    called_off: bool = False

    @classmethod
    def offer(cls, game: Game, challenger: int, rival: int) -> "Duel":
        if challenger == rival:
            raise MisfortuneError("A duel takes two. Challenge someone else.")
        return cls({challenger: game, rival: game})

    @property
    def rival(self) -> int:
        return list(self.sides)[1]

    def opponent(self, player: int) -> int:
        if player not in self.sides:
            raise MisfortuneError("That is for the two who are in this duel.")
        return next(other for other in self.sides if other != player)

    def rematch(self, player: int) -> int:
        """Whom the player would challenge again."""
        if (rival := self.opponent(player)) <= NOBODY:
            raise MisfortuneError("I no longer know who that was. Challenge them by name.")
        return rival

    def sit_down(self, player: int) -> Move | None:
        """The move, if any, by which a player comes to their board."""
        self.opponent(player)
        if self.accepted:
            return None
        if player != self.rival:
            raise MisfortuneError("It is for the other player to accept.")
        return Move(Act.ACCEPT, player)

    def decline(self, player: int) -> Move | None:
        """Either may, until it is accepted."""
        self.opponent(player)
        return None if self.accepted else Move(Act.STOP, player)

    def after(self, move: Move) -> "Duel":
        if not self.accepted:
            return replace(self, accepted=move.act is Act.ACCEPT, called_off=move.act is Act.STOP)
        # The only stop from here on is the clock's, a forfeit for whoever is still playing.
        movers = self.playing if move.player == NOBODY else [move.player]
        return replace(self, sides=self.sides | {p: self.sides[p].after(move) for p in movers})

    @property
    def playing(self) -> list[int]:
        """A side is done once the house is cornered: there is no word to uncover."""
        return [player for player, game in self.sides.items() if not (game.won or game.over)]

    @property
    def over(self) -> bool:
        return self.called_off or not self.playing

    @property
    def leaders(self) -> list[int]:
        """Who cornered the house in the fewest misses. Unless that is one player, it is a draw."""
        misses = {player: game.misses for player, game in self.sides.items() if game.won}
        return [player for player in misses if misses[player] == min(misses.values())]

    @property
    def winner(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else None
