"""Which slash commands Discord was last given."""

from sqlalchemy import select

from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import synced_commands


async def is_synced(database: Database, application_id: int, digest: str) -> bool:
    query = select(synced_commands).filter_by(application_id=application_id, digest=digest)
    return bool(await database.rows(query))


async def note_synced(database: Database, application_id: int, digest: str) -> None:
    insert = database.insert(synced_commands).values(application_id=application_id, digest=digest)
    await database.write(
        insert.on_conflict_do_update(index_elements=["application_id"], set_={"digest": digest})
    )
