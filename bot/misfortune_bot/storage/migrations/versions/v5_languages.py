"""Servers, DMs and games have languages, each with its own daily. A game may have no channel."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

# These were started where the bot is absent, so Discord refused every one of their boards.
FREE_STRANDED = """
UPDATE games SET guild_id = 0, channel_id = 0, held_channel_id = NULL, drawn = 2147483647
WHERE board_id IS NULL AND drawn = turns AND guild_id NOT IN (SELECT id FROM guilds)
"""


def upgrade() -> None:
    op.add_column("games", sa.Column("language", sa.Text, nullable=False, server_default="en"))
    op.add_column("games", sa.Column("streak_before", sa.Integer))
    op.execute(FREE_STRANDED)
    op.drop_index("ix_games_one_daily", "games")
    op.create_index("ix_games_one_daily", "games", ["starter_id", "day", "language"], unique=True)
    op.create_table(
        "languages",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("player_id", sa.BigInteger, index=True),
    )
