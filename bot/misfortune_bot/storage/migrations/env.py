"""Alembic's entry point. `Database.open` hands it a connection, locked and in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
