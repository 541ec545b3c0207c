"""Rows as each revision's release wrote them. Add to them; never change them."""

from sqlalchemy import text

OPENING = (
    '{"house": "largest", "lives": 3, "par": [2, 2], "draw": 7, "secret": "", '
    '"given": [], "ruled_out": []}'
)
GAMES = """
INSERT INTO games (id, kind, guild_id, channel_id, starter_id, list_name, lexicon, opening,
    started_at, turns, held_channel_id, due_at, ended_at, won, word, board_id, drawn) VALUES"""
VERSION_1 = [
    "INSERT INTO lexicons VALUES ('abc', 'acdefghnotx\n3\ncatdogfoxhen')",
    f"""{GAMES}
    (1, 'classic', 5, 6, 7, 'common', 'abc', '{OPENING}', 100, 1, 6, 701, NULL, NULL, NULL, 90, 1),
    (2, 'classic', 5, 6, 7, 'common', 'abc', '{OPENING}', 50, 3, NULL, NULL, 53, TRUE, 'fox', 80, 3)
    """,
    """INSERT INTO moves VALUES
    (1, 1, 11, 101, 'guess', 7, 'o', 2, TRUE),
    (2, 1, 21, 51, 'guess', 7, 'o', 2, TRUE),
    (2, 2, 22, 52, 'guess', 8, 'd', 0, TRUE),
    (2, 3, 23, 53, 'stop', 9, '', 0, TRUE)""",
    "INSERT INTO guilds (id, left_at) VALUES (5, NULL)",
]
VERSION_2 = [
    """UPDATE guilds SET settings = '{"channels": [6], "house": "perfect", "plain": true}'""",
    "INSERT INTO lists VALUES (5, 'pets', 3, 'abc', 4, 2, 2, TRUE)",
    "UPDATE scores SET points = 20, word = 'fox' WHERE player_id = 7",
]

NINE = "887bb71a1299c3ea2bdf492b57dced076e436919c586eebff8f4f213f0affb03"
TERMS = '"lives": 3, "par": [2, 2], "secret": "", "given": [], "ruled_out": []'
# An open game of each kind, on 1 January 2026, and the server that they are in.
VERSION_3 = [
    f"""INSERT INTO lexicons VALUES
    ('{NINE}', 'abcdefghilopstwxy\n4\nallybetacooldealelseflewgoodhopeibex')""",
    f"""INSERT INTO games (id, kind, guild_id, channel_id, starter_id, list_name, lexicon,
        opening, started_at, turns, held_channel_id, due_at, board_id, drawn, rival_id, day) VALUES
    (1, 'classic', 5, 61, 7, 'common', '{NINE}',
        '{{"house": "largest", "draw": 1813382118, {TERMS}}}',
        1767225600, 1, 61, 1767226201, 91, 1, NULL, NULL),
    (2, 'daily', 5, 62, 7, 'common', '{NINE}',
        '{{"house": "perfect", "draw": 1813382118, {TERMS}}}',
        1767225600, 1, NULL, 1767315600, NULL, 2147483647, NULL, 20454),
    (3, 'duel', 5, 63, 7, 'common', '{NINE}',
        '{{"house": "perfect", "draw": 1813382118, {TERMS}}}',
        1767225600, 2, NULL, 1767226501, 93, 2, 8, NULL),
    (4, 'hunt', 5, 64, 7, 'grid', NULL,
        '{{"rows": [["c", "a"], ["t", "b"]], "words": " act bat cab cat tab ",
            "best": [[0, 0], [0, 1], [1, 1]]}}',
        1767225600, 1, 64, 1767225780, 94, 1, NULL, NULL),
    (5, 'reverse', 5, 65, 7, 'full', '{NINE}',
        '{{"house": "perfect", "draw": 0, {TERMS}, "asking": "e"}}',
        1767225600, 1, 65, 1767226201, 95, 1, NULL, NULL)""",
    """INSERT INTO moves VALUES
    (1, 1, 11, 1767225601, 'guess', 7, 'e', 0, TRUE),
    (2, 1, 21, 1767225601, 'guess', 7, 'e', 0, TRUE),
    (3, 1, 31, 1767225601, 'accept', 8, '', 0, TRUE),
    (3, 2, 32, 1767225602, 'guess', 8, 'e', 0, TRUE),
    (4, 1, 41, 1767225601, 'guess', 8, 'cat', 0, TRUE),
    (5, 1, 51, 1767225601, 'answer', 7, 'l', 0, TRUE)""",
    """INSERT INTO guilds VALUES (5, NULL, '{"channels": [], "house": "largest",
        "list_name": "common", "spare_lives": null, "wait": 5, "replies_only": false,
        "bare_uploads": true, "plain": false, "daily_channel": 62, "daily_hour": 9}', 9, 20454)""",
]
VERSION_4 = [
    "UPDATE games SET followed_up = TRUE WHERE id = 2",
    """UPDATE games SET opening = '{"house": "largest", "draw": 1813382118, "lives": 3,
        "par": [2, 2], "secret": "", "given": [], "ruled_out": [],
        "terms": [4, null, "largest", null]}' WHERE id = 1""",
]

ENDED = """
INSERT INTO games (id, kind, guild_id, channel_id, starter_id, list_name, opening, started_at,
    turns, drawn, ended_at, day, won, language, streak_before) VALUES"""
# Player 7 has won for 43 days, the first 40 since erased. Player 8 missed a day, in a server that
# the bot was never in. Both drew a duel after a win, and then 7 drew a hunt that 8 lost.
VERSION_6 = [
    f"""{ENDED}
    (11, 'daily', 0, 0, 7, 'common', '{{}}', 1767000000, 0, 0, 1767000060, 20451, TRUE, 'en', 40),
    (12, 'daily', 5, 6, 7, 'common', '{{}}', 1767090000, 0, 0, 1767090060, 20452, FALSE, 'en', NULL),
    (13, 'daily', 5, 6, 7, 'common', '{{}}', 1767090100, 0, 0, 1767090160, 20452, TRUE, 'es', NULL),
    (14, 'daily', 5, 6, 7, 'common', '{{}}', 1767222000, 0, 0, 1767222060, 20453, TRUE, 'en', NULL),
    (15, 'daily', 44, 6, 8, 'common', '{{}}', 1767000000, 0, 0, 1767000060, 20451, TRUE, 'en', NULL),
    (16, 'daily', 44, 6, 8, 'common', '{{}}', 1767222000, 0, 0, 1767222060, 20453, TRUE, 'en', NULL),
    (17, 'duel', 5, 6, 7, 'common', '{{}}', 1767222100, 0, 0, 1767222160, NULL, NULL, 'en', NULL),
    (18, 'hunt', 5, 6, 7, 'grid', '{{}}', 1767222200, 0, 0, 1767222260, NULL, NULL, 'en', NULL)""",  # noqa: E501
    # Los Angeles had its recap on the evening of 31 December, which was 1 January in UTC.
    """INSERT INTO guilds (id, settings, announced_day, announce_at) VALUES (55,
    '{"daily_channel": 6, "daily_hour": 19, "time_zone": "America/Los_Angeles"}',
    20454, 1767322800)""",
    # A night in its second round.
    r"""INSERT INTO games (id, kind, guild_id, channel_id, starter_id, list_name, opening,
        started_at, turns, held_channel_id, due_at, board_id, drawn) VALUES
    (19, 'night', 5, 69, 7, 'sea', '{"rounds": [
        ["cdeort\n3\ncod", {"house": "fair", "lives": 8, "par": [0, 0], "draw": 2,
            "secret": "cod", "given": [], "ruled_out": []}],
        ["cdeort\n5\notter\n\n\tfloats", {"house": "fair", "lives": 8, "par": [0, 0], "draw": 7,
            "secret": "otter", "given": [], "ruled_out": []}]]}',
        1767225600, 3, 69, 1767226203, 99, 3)""",
    """INSERT INTO moves VALUES
    (19, 1, 191, 1767225601, 'guess', 8, 'cod', 7, TRUE),
    (19, 2, 192, 1767225602, 'next', 7, 'cod', 0, TRUE),
    (19, 3, 193, 1767225603, 'guess', 7, 'o', 1, TRUE)""",
    """INSERT INTO scores VALUES
    (14, 7, 5, 1767222060, TRUE, 50, 0, 'good'), (14, 8, 5, 1767222060, TRUE, 0, 0, NULL),
    (17, 7, 5, 1767222160, FALSE, 0, 0, 'good'), (17, 8, 5, 1767222160, FALSE, 23, 0, 'good'),
    (18, 7, 5, 1767222260, FALSE, 5, NULL, NULL), (18, 9, 5, 1767222260, FALSE, 5, NULL, NULL),
    (18, 8, 5, 1767222260, FALSE, 2, NULL, NULL)""",
]


async def fill(database, *versions):
    """Builds the database a revision at a time, writing each one's rows, and then upgrades it."""
    for revision, statements in enumerate(versions, 1):
        await database.open(str(revision))
        if statements:
            await database.write(*(text(sql.replace(":", r"\:")) for sql in statements))
    await database.open()
