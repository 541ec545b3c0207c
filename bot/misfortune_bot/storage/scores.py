"""Saves a score along with the move that settled it."""

from collections.abc import Iterator

from sqlalchemy import Executable, case, exists, insert, literal, select, update

from misfortune.games.match import Match, Score
from misfortune_bot.storage.tables import games, moves, scores


def recording(match: Match, score: Score) -> Iterator[Executable]:
    player = score.player
    other = scores.alias()
    scored_before = exists().where(
        other.c.player_id == player,
        other.c.guild_id == match.start.guild_id,
        other.c.word == score.word,
        other.c.points > 0,
        other.c.game_id != match.id,
    )
    values = {
        "game_id": match.id,
        "player_id": player,
        "guild_id": match.start.guild_id,
        "ended_at": match.changed_at,
        "won": score.won,
        "over_par": score.over_par,
        "word": score.word,
    }
    points = case((scored_before, 0), else_=score.points) if score.word else literal(score.points)
    row = select(*(literal(value, scores.c[name].type) for name, value in values.items()), points)
    saved = exists().where(scores.c.game_id == match.id, scores.c.player_id == player)
    # Another process may have forgotten the player since this one loaded the game.
    still_known = exists().where(moves.c.game_id == match.id, moves.c.player_id == player) | (
        exists().where(games.c.id == match.id, games.c.starter_id == player)
    )
    yield insert(scores).from_select([*values, "points"], row.where(still_known, ~saved))
    if score.bonus:
        theirs = update(scores).filter_by(game_id=match.id, player_id=player)
        yield theirs.where(~scored_before).values(points=scores.c.points + score.bonus)
