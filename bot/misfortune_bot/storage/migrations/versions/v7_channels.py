"""All DMs are stored as one server, so their games must be found by channel."""

from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_index("ix_games_channel", "games", ["guild_id", "channel_id", "ended_at"])
