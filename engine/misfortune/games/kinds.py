"""The kinds of game, by the names that they are stored under."""

from misfortune.games.classic import Classic
from misfortune.games.daily import Daily
from misfortune.games.duel import Duel
from misfortune.games.hunt import Hunt
from misfortune.games.match import Match
from misfortune.games.night import Night
from misfortune.games.reverse import Reverse

KINDS: dict[str, type[Match]] = {
    each.kind: each for each in (Classic, Daily, Duel, Hunt, Night, Reverse)
}
