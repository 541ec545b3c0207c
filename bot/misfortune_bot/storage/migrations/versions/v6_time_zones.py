"""The daily is announced by each server's own clock."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("guilds", sa.Column("announce_at", sa.Double))
    op.create_index("ix_guilds_announce_at", "guilds", ["announce_at"])
    op.execute("UPDATE guilds SET announce_at = 0 WHERE announce_hour IS NOT NULL")
    op.drop_index("ix_guilds_announce_hour", "guilds")
    with op.batch_alter_table("guilds") as guilds:  # SQLite before 3.35 cannot drop a column.
        guilds.drop_column("announce_hour")  # The settings hold the hour too.
