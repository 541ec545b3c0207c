"""A daily is shared once, and a duel has one rematch."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("games", sa.Column("followed_up", sa.Boolean))
