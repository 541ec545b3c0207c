"""The nights that have ended."""

from sqlalchemy import select

from misfortune.games.night import Night
from misfortune.moves import Act
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves

RECENT_NIGHTS = 50


async def recent_words(database: Database, guild_id: int, list_name: str) -> list[str]:
    """Returns the words of a server's latest nights on the list, the latest first."""
    query = select(games.c.id, games.c.word).where(games.c.ended_at.is_not(None))
    query = query.filter_by(guild_id=guild_id, kind=Night.kind, list_name=list_name)
    nights = await database.rows(query.order_by(games.c.ended_at.desc()).limit(RECENT_NIGHTS))
    passed = select(moves.c.game_id, moves.c.guess).filter_by(act=Act.NEXT)
    passed = passed.where(moves.c.game_id.in_([night.id for night in nights]))
    words = sorted([*await database.rows(passed), *(night for night in nights if night.word)])
    return [word for _game_id, word in reversed(words)]
