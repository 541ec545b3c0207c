"""The tables as they are today. Any change here needs a migration.

Ids are Discord's, and 64 bits wide. Times are seconds since 1970.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

lexicons = Table(
    "lexicons",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("starter_id", BigInteger, nullable=False),
    Column("rival_id", BigInteger, index=True),  # of a duel
    Column("day", Integer),  # of a daily
    Column("zone", Text),  # of a daily
    Column("streak_before", Integer),  # of a daily
    Column("language", Text, nullable=False, server_default="en"),  # of its words
    Column("list_name", Text, nullable=False),
    Column("lexicon", Text, ForeignKey("lexicons.digest"), index=True),
    Column("opening", JSON, nullable=False),
    Column("started_at", Double, nullable=False),
    # These follow from the moves, and are saved with each so that they can be searched.
    Column("turns", Integer, nullable=False),
    Column("held_channel_id", BigInteger, unique=True),
    Column("due_at", Double, index=True),
    Column("ended_at", Double),
    Column("won", Boolean),
    Column("misses", Integer),
    Column("word", Text),
    # The board's message, and how many turns it shows.
    Column("board_id", BigInteger),
    Column("drawn", Integer, nullable=False),
    Column("followed_up", Boolean),  # a daily that was shared, or a duel that had its rematch
    Index("ix_games_one_daily", "starter_id", "day", "language", unique=True),
    Index("ix_games_day", "guild_id", "day"),
    Index("ix_games_ended", "guild_id", "ended_at"),
    Index("ix_games_channel", "guild_id", "channel_id", "ended_at"),
    Index(
        "ix_games_undrawn",
        "id",
        sqlite_where=text("drawn < turns"),
        postgresql_where=text("drawn < turns"),
    ),
)

moves = Table(
    "moves",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("event_id", BigInteger, unique=True),
    Column("at", Double, nullable=False),
    Column("act", Text, nullable=False),
    Column("player_id", BigInteger, nullable=False, index=True),
    Column("guess", Text, nullable=False),
    Column("shown", BigInteger, nullable=False),
    Column("proved", Boolean, nullable=False),
)

guilds = Table(
    "guilds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("left_at", Double, index=True),
    Column("settings", JSON(none_as_null=True)),
    Column("announced_day", Integer),  # of the last recap
    # The next recap and the bot's next spin are not due before these.
    Column("announce_at", Double, index=True),
    Column("spin_at", Double, index=True),
)

languages = Table(
    "languages",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # a server's, or a DM's
    Column("code", Text, nullable=False),
    Column("player_id", BigInteger, index=True),  # whose DM it is
)

scores = Table(
    "scores",
    metadata,
    Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("drew", Boolean),
    Column("points", Integer, nullable=False),
    Column("over_par", Integer),
    Column("word", Text),
    Index("ix_scores_top", "guild_id", "ended_at"),
    Index("ix_scores_player", "player_id", "guild_id", "ended_at"),
)

lists = Table(
    "lists",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("length", Integer, primary_key=True),
    Column("lexicon", Text, ForeignKey("lexicons.digest"), nullable=False, index=True),
    Column("words", Integer, nullable=False),
    Column("par_low", Integer, nullable=False),
    Column("par_high", Integer, nullable=False),
    Column("settled", Boolean, nullable=False, index=True),  # par is exact, or will get no better
)

synced_commands = Table(
    "synced_commands",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)
