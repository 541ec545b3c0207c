"""What a minute of each ranked game pays, to two simulated players of equal skill.

python -m benchmarks.pay [--games N] [--seed N]

Each player moves every ten seconds, and a game takes fifteen more to start and to read its end.
In hangman they play one of the three commonest letters in the words left, and name a cornered
word at the second try. In a hunt each move is an everyday word, a short one more often.
"""

import argparse
from collections.abc import Callable
from datetime import date, timedelta
from itertools import cycle
from random import Random

from misfortune.budget import Budget
from misfortune.games.classic import Classic
from misfortune.games.daily import Daily
from misfortune.games.duel import Duel
from misfortune.games.hunt import Hunt
from misfortune.games.match import MINUTE, Attempt, Match, SlowMove, Start, Turn
from misfortune.games.night import Night, deal_rounds
from misfortune.games.settings import Settings
from misfortune.games.spin import LENGTHS, sensible_letter, spin
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.moves import Act, Move
from misfortune.vocab.language import ENGLISH
from misfortune_bot import bundled
from misfortune_bot.cogs.hunt import jobs

PACE, BETWEEN_GAMES = 10, 15  # seconds
START = Start(id=1, guild_id=1, channel_id=1, player=1, list_name="common", at=0)


def blank(rng: Random) -> Match:
    lexicon = bundled.bundled("common", ENGLISH)[rng.choice(houses.GOOD_LENGTHS)]
    return Classic(
        START, houses.deal(lexicon, House.LARGEST, None, bundled.known_par(lexicon), rng)
    )


def spun(rng: Random) -> Match:
    position = spin(bundled.bundled("common", ENGLISH)[rng.choice(LENGTHS[1:])], [], rng, Budget())
    assert position is not None
    return Classic(START, position.deal(House.LARGEST, None, rng))


def night(rng: Random) -> Match:
    lexicons = [bundled.bundled("common", ENGLISH)[length] for length in LENGTHS[1:]]
    return Night.of(START, deal_rounds(lexicons, 3, [], Settings(), rng, Budget()))


def daily(rng: Random) -> Match:
    day = date(2026, 1, 1) + timedelta(rng.randrange(1000))
    return Daily(START, Game.begin(*bundled.daily_position(day)))


def duel(rng: Random) -> Match:
    offer = Duel.offer(START, Game.begin(*bundled.duel_position(rng)), 2)
    return offer.after(Turn(Move(Act.ACCEPT, 2), 0))


def hunt(rng: Random) -> Match:
    return Hunt(START, jobs.deal(ENGLISH, rng, Budget()))


def next_guess(match: Match, player: int, rng: Random) -> str:
    """Returns what the player would type, which is nothing while they have to wait."""
    if isinstance(match, Hunt):
        taken, common = {find.guess for find in match.finds}, bundled.bundled("common", ENGLISH)
        words = [w for w in match.puzzle.words.split() if w not in taken and common[len(w)].find(w)]
        return rng.choices(words, [0.5 ** len(word) for word in words])[0]
    if isinstance(match, Duel):
        game = match.sides[player]
        return (
            sensible_letter(game.lexicon, game.words, game.answers, rng)
            if player in match.playing
            else ""
        )
    assert isinstance(match, Night | Classic | Daily)
    game = match.round.game if isinstance(match, Night) else match.game
    if game.over:
        return ""
    if game.cornered and game.rewound(len(game.guesses) - 1).cornered:
        return game.word
    return sensible_letter(game.lexicon, game.words, game.answers, rng)


def played_out(match: Match, rng: Random) -> tuple[Match, float]:
    """Returns the game once it is over, and the minutes that its players spent on it in all."""
    players = [1] if isinstance(match, Daily) else [1, 2]
    turns, now = cycle(players), 0.0
    while deadline := match.deadline:
        now, player = now + PACE / len(players), next(turns)
        if deadline.at <= now:
            match = match.after(deadline)
        elif text := next_guess(match, player, rng):
            move = match.guess(Attempt(player, now), text)
            if isinstance(move, SlowMove):
                move = bundled.with_solver(move.lexicon, move.find, Budget())
            assert move is not None
            match = match.after(Turn(move, now))
    return match, len(players) * (now + BETWEEN_GAMES) / MINUTE


def points_a_minute(deal: Callable[[Random], Match], games: int, rng: Random) -> float:
    results = [played_out(deal(rng), rng) for _ in range(games)]
    paid = sum(score.points + score.bonus for match, _ in results for score in match.scores)
    return paid / sum(minutes for _, minutes in results)


KINDS = blank, spun, night, daily, duel, hunt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    rates = {deal.__name__: points_a_minute(deal, arguments.games, rng) for deal in KINDS}
    for name, rate in rates.items():
        print(f"{name:6}{rate:5.1f} points a minute, {rate / min(rates.values()):.2f}x the least")


if __name__ == "__main__":
    main()
