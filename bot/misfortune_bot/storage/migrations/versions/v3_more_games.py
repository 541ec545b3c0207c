"""The daily, its announcement, and duels."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("games", sa.Column("rival_id", sa.BigInteger))
    op.add_column("games", sa.Column("day", sa.Integer))
    op.add_column("games", sa.Column("misses", sa.Integer))
    op.create_index("ix_games_rival_id", "games", ["rival_id"])
    op.drop_index("ix_games_starter_id", "games")
    op.create_index("ix_games_one_daily", "games", ["starter_id", "day"], unique=True)
    op.create_index("ix_games_day", "games", ["day", "guild_id"])
    op.add_column("guilds", sa.Column("announce_hour", sa.Integer))
    op.add_column("guilds", sa.Column("announced_day", sa.Integer))
    op.create_index("ix_guilds_announce_hour", "guilds", ["announce_hour"])
