"""Games, their moves and their words."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "lexicons",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("starter_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("list_name", sa.Text, nullable=False),
        sa.Column("lexicon", sa.Text, sa.ForeignKey("lexicons.digest"), index=True),
        sa.Column("opening", sa.JSON, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("held_channel_id", sa.BigInteger, unique=True),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("ended_at", sa.Double),
        sa.Column("won", sa.Boolean),
        sa.Column("word", sa.Text),
        sa.Column("board_id", sa.BigInteger),
        sa.Column("drawn", sa.Integer, nullable=False),
    )
    undrawn = sa.text("drawn < turns")
    op.create_index(
        "ix_games_undrawn", "games", ["id"], sqlite_where=undrawn, postgresql_where=undrawn
    )
    op.create_table(
        "moves",
        sa.Column(
            "game_id",
            sa.BigInteger,
            sa.ForeignKey("games.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("event_id", sa.BigInteger, unique=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("act", sa.Text, nullable=False),
        sa.Column("player_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("guess", sa.Text, nullable=False),
        sa.Column("shown", sa.BigInteger, nullable=False),
        sa.Column("proved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "guilds",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.Double, index=True),
    )
    op.create_table(
        "synced_commands",
        sa.Column("application_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text, nullable=False),
    )
