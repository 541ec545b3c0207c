"""Scores, settings and servers' own lists."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("guilds", sa.Column("settings", sa.JSON))
    op.drop_index("ix_games_guild_id", "games")
    op.create_index("ix_games_ended", "games", ["guild_id", "ended_at"])
    op.create_table(
        "scores",
        sa.Column(
            "game_id",
            sa.BigInteger,
            sa.ForeignKey("games.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("player_id", sa.BigInteger, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("over_par", sa.Integer),
        sa.Column("word", sa.Text),
    )
    op.create_index("ix_scores_top", "scores", ["guild_id", "ended_at"])
    op.create_index("ix_scores_player", "scores", ["player_id", "guild_id", "ended_at"])
    # Games that ended before there were points still count as played, and as won.
    op.execute(
        """
        INSERT INTO scores (game_id, player_id, guild_id, ended_at, won, points)
        SELECT DISTINCT games.id, player_id, guild_id, ended_at, won, 0
        FROM games JOIN moves ON moves.game_id = games.id
        WHERE won IS NOT NULL AND act = 'guess' AND player_id > 0
        """
    )
    op.create_table(
        "lists",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("length", sa.Integer, primary_key=True),
        sa.Column("lexicon", sa.Text, sa.ForeignKey("lexicons.digest"), nullable=False, index=True),
        sa.Column("words", sa.Integer, nullable=False),
        sa.Column("par_low", sa.Integer, nullable=False),
        sa.Column("par_high", sa.Integer, nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False, index=True),
    )
