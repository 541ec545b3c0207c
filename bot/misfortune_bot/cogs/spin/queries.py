"""Whether anyone has played in a channel lately."""

from sqlalchemy import exists, select

from misfortune.moves import NOBODY, Act
from misfortune_bot.chat.place import Place
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves


async def unplayed_of_last(database: Database, place: Place, count: int) -> int:
    """Returns how many of the channel's last few games the bot dealt, and no one guessed in."""
    guessed = exists().where(moves.c.game_id == games.c.id, moves.c.act == Act.GUESS)
    query = select((games.c.starter_id == NOBODY) & ~guessed).order_by(games.c.started_at.desc())
    query = query.where(games.c.guild_id == place.guild_id, games.c.channel_id == place.channel_id)
    return sum(unplayed for (unplayed,) in await database.rows(query.limit(count)))
