"""A night: several rounds of hangman in a channel, with one scoreboard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import Self

from misfortune.budget import Budget
from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.games.classic import Classic
from misfortune.games.contest import Contest
from misfortune.games.hangman import restore_game
from misfortune.games.match import Attempt, Decision, Saved, Score, Start, Turn
from misfortune.games.settings import Settings
from misfortune.games.spin import ENOUGH_TO_SPIN, LENGTHS, SPIN_SECONDS, Spin, spin
from misfortune.hangman import houses, points
from misfortune.hangman.game import Game, House
from misfortune.moves import NOBODY, Act, Move
from misfortune.vocab.language import LISTS, Language
from misfortune.vocab.lexicon import Lexicon, WordsErased, parse_lexicon

ROUNDS, MAX_ROUNDS = 5, 50
# Seconds after the last guess, once the house is cornered. No rival can cut them short.
NAMING_SECONDS = 30
INTERVAL = 12  # seconds between rounds


class BadRounds(MisfortuneError):
    most: int


class BetweenRounds(FreeGuess):
    """The round has ended, and the next has not begun."""


@dataclass(frozen=True)
class Night(Contest):
    kind = "night"

    rounds: tuple[Classic, ...]  # those that have begun, each with its own turns
    later: tuple[Game, ...]
    stopped: bool = False

    @classmethod
    def of(cls, start: Start, games: Sequence[Game]) -> Self:
        return cls(start, (Classic(start, games[0]),), tuple(games[1:]))

    @property
    def round(self) -> Classic:
        """The round in play, or the one that has just ended."""
        return self.rounds[-1]

    @property
    def games(self) -> list[Game]:
        return [*(each.game for each in self.rounds), *self.later]

    @property
    def language(self) -> Language:
        return self.round.language

    @property
    def over(self) -> bool:
        return self.stopped or (self.round.over and not self.later)

    @property
    def outcome(self) -> Game | None:
        return self.round.outcome

    @property
    def ranked(self) -> bool:
        bundled = self.start.guild_id and self.start.list_name in LISTS
        return bool(bundled) and not any(map(points.handicap, self.games))

    @cached_property
    def standings(self) -> dict[int, int]:
        totals = Counter({turn.move.player: 0 for turn in self.turns_of(Act.MISSPELT)})
        for each in self.rounds:
            totals.update(round_points(each.game))
        return dict(totals.most_common())

    @property
    def hardest(self) -> list[Classic]:
        """The rounds that had a miss or a misspelling, those with the most first."""

        def mistakes(each: Classic) -> int:
            return each.game.misses + each.misspellings

        return sorted(filter(mistakes, self.rounds), key=mistakes, reverse=True)

    @property
    def to_review(self) -> list[Game]:
        return [each.game for each in self.rounds if each.over]

    def hears(self, chat: str) -> bool:
        return self.round.hears(chat)

    def overhear(self, attempt: Attempt, chat: str) -> Decision:
        return None if self.round.over else self.round.overhear(attempt, chat)

    def guess(self, attempt: Attempt, text: str) -> Decision:
        if self.round.over:
            raise BetweenRounds
        return self.round.guess(attempt, text)

    def go_on(self, attempt: Attempt, after_round: int) -> Move | None:
        """Begins the next round. A press that was meant for an earlier one does nothing."""
        due = after_round == len(self.rounds) and self.round.over
        return Move(Act.NEXT, attempt.player, self.round.game.word) if due else None

    def clock_turn(self) -> Turn:
        if self.round.over:
            return Turn(Move(Act.NEXT, NOBODY, self.round.game.word), self.changed_at + INTERVAL)
        if self.round.decided:
            return Turn(Move(Act.REVEAL), self.changed_at + NAMING_SECONDS)
        return super().clock_turn()

    def played(self, turn: Turn) -> Self:
        match turn.move.act:
            case Act.STOP:
                return replace(self, stopped=True)
            case Act.NEXT:
                begun = Classic(self.start._replace(at=turn.at), self.later[0])
                return replace(self, rounds=(*self.rounds, begun), later=self.later[1:])
            case Act.REVEAL:
                turn = turn._replace(move=Move(Act.STOP))
        return replace(self, rounds=(*self.rounds[:-1], self.round.after(turn)))

    def final_scores(self) -> list[Score]:
        """A night that is stopped before anyone has scored is no one's loss."""
        scores = [] if self.stopped and not self.leaders else super().final_scores()
        return scores if self.ranked else [each._replace(points=0) for each in scores]

    def saved(self) -> Saved:
        """Storage erases an ended game's opening only if it has a lexicon of a server's own."""
        rounds = [[game.lexicon.text, asdict(game.opening)] for game in self.games]
        own = self.start.list_name not in LISTS
        return Saved(self.games[0].lexicon if own else None, {"rounds": rounds})

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        if "rounds" not in saved.opening:
            raise WordsErased
        rounds = (Saved(parse_lexicon(text), data) for text, data in saved.opening["rounds"])
        return cls.of(start, list(map(restore_game, rounds)))


def round_points(game: Game) -> Counter[int]:
    """Returns each guesser's points from one round, so far."""
    if game.opening.house is not House.FAIR:
        return points.with_bonuses(game)
    # A house that has its word is not narrowed down, so each letter pays, and so does the word.
    earned: Counter[int] = Counter()
    for before, move, after in game.history():
        earned[move.player] += points.bounty(before) - points.bounty(after)
    return earned


def deal_rounds(
    lexicons: Sequence[Lexicon],
    asked: int | None,
    recent: Sequence[str],
    settings: Settings,
    rng: Random,
    budget: Budget,
) -> list[Game]:
    """Each has a small lexicon of its own, and no word can end two.

    `recent` holds the words of earlier nights on this list, the latest first.
    """
    if asked is not None and not 1 <= asked <= MAX_ROUNDS:
        raise BadRounds(MAX_ROUNDS)
    entries = sum(map(len, lexicons))
    count = asked or (entries if entries <= MAX_ROUNDS else ROUNDS)
    large = [lexicon for lexicon in lexicons if len(lexicon) >= ENOUGH_TO_SPIN]
    spins = _spins(large, count, recent, rng, budget.share(0.8))
    games = [spun.deal(settings.house, None, rng, settings.spare_lives) for spun in spins]
    taken = {word for game in games for word in game.lexicon.spell(game.words)}
    plain = (game for game in houses.plain_games(lexicons, recent, rng) if game.word not in taken)
    return [*games, *islice(plain, count - len(games))]


def _spins(
    lexicons: list[Lexicon], count: int, recent: Sequence[str], rng: Random, budget: Budget
) -> Iterator[Spin]:
    """Takes the lengths in turn. The words of one round are ruled out of those that follow."""
    best = [lexicon for lexicon in lexicons if lexicon.length in LENGTHS] or lexicons
    waiting = [(lexicon, 0) for lexicon in rng.sample(best, len(best))]
    while waiting and count:
        lexicon, taken = waiting.pop(0)
        time = Budget(min(SPIN_SECONDS, budget.left / count))
        if spun := spin(lexicon, recent, rng, time, taken):
            waiting.append((lexicon, taken | spun.words))
            count -= 1
            yield spun.on_own_words()
