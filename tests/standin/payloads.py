"""The JSON that Discord sends, with as many fields as discord.py asks for."""

from collections.abc import Iterator
from itertools import count
from typing import Any

Json = dict[str, Any]

BOT_ID, BOT_ROLE, OWNER = 4242, 4243, 1
LONG_AGO = "2020-01-01T00:00:00+00:00"
EPHEMERAL = 1 << 6
GUILD_INSTALL, USER_INSTALL = 0, 1
IN_GUILD, IN_BOT_DM, IN_PRIVATE_CHANNEL = 0, 1, 2  # an interaction's contexts
MESSAGE_CONTENT_LIMITED = 1 << 19  # the switch is on, for an application that is not verified


def user(user_id: int) -> Json:
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def application(reads_chat: bool) -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Misfortune",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
        "verify_key": "",
        "flags": MESSAGE_CONTENT_LIMITED if reads_chat else 0,
        "integration_types_config": {str(GUILD_INSTALL): {}, str(USER_INSTALL): {}},
    }


def member() -> Json:
    return {"roles": [], "joined_at": LONG_AGO, "deaf": False, "mute": False, "flags": 0}


def guild(guild_id: int, permissions: int, channels: list[Json]) -> Json:
    return {
        "id": str(guild_id),
        "name": "Friends",
        "owner_id": str(OWNER),
        "unavailable": False,
        "member_count": 2,
        "roles": [
            {"id": str(guild_id), "name": "@everyone", "permissions": str(permissions)},
            {"id": str(BOT_ROLE), "name": "Misfortune", "tags": {"bot_id": str(BOT_ID)}},
        ],
        "members": [member() | {"user": user(BOT_ID)}],
        "channels": [each for each in channels if "thread_metadata" not in each],
        "threads": [each for each in channels if "thread_metadata" in each],
    }


def channel(channel_id: int, guild_id: int, denied_to_bot: int) -> Json:
    if not guild_id:
        return {"id": str(channel_id), "type": 1, "recipients": []}
    overwrite = {"id": str(BOT_ID), "type": 1, "allow": "0", "deny": str(denied_to_bot)}
    return {
        "id": str(channel_id),
        "type": 0,
        "guild_id": str(guild_id),
        "name": "games",
        "position": 0,
        "permission_overwrites": [overwrite] if denied_to_bot else [],
    }


def group_dm(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 3, "owner_id": str(OWNER), "recipients": []}


def thread(thread_id: int, guild_id: int, parent_id: int, private: bool) -> Json:
    return {
        "id": str(thread_id),
        "type": 12 if private else 11,
        "guild_id": str(guild_id),
        "parent_id": str(parent_id),
        "owner_id": str(OWNER),
        "name": "a game",
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": LONG_AGO,
        },
    }


def message(message_id: int, channel_id: int, author_id: int) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(author_id),
        "type": 0,
        "content": "",
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        "flags": 0,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "components": [],
    }


def attachment(attachment_id: int, name: str, size: int, url: str) -> Json:
    return {"id": str(attachment_id), "filename": name, "size": size, "url": url, "proxy_url": url}


def components(parent: Json) -> Iterator[Json]:
    """All that are in a message, however deep."""
    for component in parent.get("components", ()):
        yield component
        if "components" in component:
            yield from components(component)


def number_components(message: Json) -> None:
    """Discord keeps the ids that it is sent, and fills in the rest."""
    numbers = count(1)
    for component in components(message):
        component.setdefault("id", next(numbers))


def text(message: Json) -> str:
    parts = (part.get("content") for part in (message, *components(message)))
    return "\n".join(filter(None, parts))
