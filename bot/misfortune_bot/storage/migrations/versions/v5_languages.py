"""Servers, DMs and games have languages, and each language has its own daily."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("games", sa.Column("language", sa.Text, nullable=False, server_default="en"))
    op.drop_index("ix_games_one_daily", "games")
    op.create_index("ix_games_one_daily", "games", ["starter_id", "day", "language"], unique=True)
    op.create_table(
        "languages",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("player_id", sa.BigInteger, index=True),
    )
