"""A daily has a time zone and carries its streak, a draw is no loss, and the bot deals spins."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"

DAYS = """
SELECT starter_id, day, MAX(CASE WHEN won THEN 1 ELSE 0 END), MAX(COALESCE(streak_before, 0))
FROM games WHERE day IS NOT NULL GROUP BY starter_id, day ORDER BY day
"""
CARRY = (
    "UPDATE games SET zone = 'UTC', streak_before = :days WHERE starter_id = :who AND day = :day"
)
DRAWS = """
UPDATE scores SET drew = TRUE
WHERE game_id IN (SELECT id FROM games WHERE kind IN ('duel', 'hunt', 'night'))
AND (points > 0 OR game_id IN (SELECT id FROM games WHERE kind = 'duel'))
AND NOT EXISTS (
    SELECT 1 FROM scores AS other WHERE other.game_id = scores.game_id
    AND (other.won OR other.points > scores.points AND scores.word IS NULL)
)
"""
# A daily could be stored under a server that the bot was never in. That counts as one that it left.
NEVER_JOINED = """
INSERT INTO guilds (id, left_at) SELECT guild_id, MAX(started_at) FROM games
WHERE day IS NOT NULL AND guild_id != 0 AND guild_id NOT IN (SELECT id FROM guilds)
GROUP BY guild_id
"""


def upgrade() -> None:
    op.add_column("games", sa.Column("zone", sa.Text))
    op.add_column("scores", sa.Column("drew", sa.Boolean))
    op.add_column("guilds", sa.Column("spin_at", sa.Double))
    op.create_index("ix_guilds_spin_at", "guilds", ["spin_at"])
    op.drop_index("ix_games_day", "games")
    op.create_index("ix_games_day", "games", ["guild_id", "day"])
    op.execute(DRAWS)
    op.execute(NEVER_JOINED)
    _carry_streaks()
    # The last recap was noted by its date in UTC. By the server's, it was the day before the next.
    due = sa.text("SELECT id, settings, announce_at FROM guilds WHERE announce_at > 0")
    for guild, settings, at in op.get_bind().execute(due.columns(settings=sa.JSON)).all():
        local = datetime.fromtimestamp(at, ZoneInfo(settings.get("time_zone", "UTC"))).date()
        day = (local - date(1970, 1, 2)).days
        op.execute(f"UPDATE guilds SET announced_day = {day} WHERE id = {guild}")


def _carry_streaks() -> None:
    streaks: dict[tuple[int, int], int] = {}
    changes = []
    for player, day, won, carried in op.get_bind().execute(sa.text(DAYS)):
        before = max(carried, streaks.get((player, day - 1), 0))
        streaks[player, day] = before + 1 if won else 0
        changes.append({"who": player, "day": day, "days": before})
    if changes:
        op.get_bind().execute(sa.text(CARRY), changes)
