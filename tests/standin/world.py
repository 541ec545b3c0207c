"""What Discord holds, and what people can do there. No action waits for the bot."""

import asyncio
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from discord import Permissions

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.payloads import BOT_ID, GUILD_INSTALL, USER_INSTALL, Json

TOKEN = "stand-in.token.that-no-log-may-show"
EPOCH = 1_420_070_400_000
EVERYONE = Permissions.text() | Permissions(view_channel=True, use_external_apps=True)
EVERYONE.manage_messages = False
# What an app is told that it may do in other people's DMs.
AS_A_GUEST = Permissions(attach_files=True, embed_links=True, mention_everyone=True)
ALICE = 1001


class Rate(NamedTuple):
    """So many calls of one kind to one channel, in so many seconds."""

    calls: int
    seconds: float


UNLIMITED = Rate(1_000_000, 1)


@dataclass
class Fault:
    """What goes wrong with one call. A held call waits for `release`, then goes on as usual."""

    method: str
    how: Literal[429, 500, 503, "drop", "garble", "hold"]
    after: bool = False  # whether the call takes effect first
    struck: bool = False
    release: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Interaction:
    id: int
    channel: "Channel"
    event: Json
    original: int | None  # the message that its token can edit
    made_at: float = field(default_factory=time.monotonic)
    acknowledged_after: float | None = None  # seconds
    answer: Json = field(default_factory=dict)  # the acknowledgement
    follow_ups: int = 0

    @property
    def is_external(self) -> bool:
        """Says whether it came by a user's install alone."""
        return str(GUILD_INSTALL) not in self.event["authorizing_integration_owners"]

    def dress(self, body: Json) -> Json:
        """Returns a message that answers it, as Discord would make that."""
        hidden = self.is_external and not self.channel.external_apps
        flags = body.get("flags", 0) | payloads.EPHEMERAL * hidden
        return body | {"flags": flags, "webhook_id": str(BOT_ID)}


class NotOffered(Exception):
    """Discord does not list that command for that user there."""


class World:
    def __init__(self) -> None:
        self.url = ""
        self.gateway = Gateway(TOKEN, self.guilds)
        self.rate = UNLIMITED  # of channels made from now on
        self.global_rate = UNLIMITED  # of all calls but the answers to interactions
        self.window = (0.0, 0)  # when the global one ends, and the calls left in it
        self.global_refusals = 0
        self.sign_ins_left = 1000
        self.channels: dict[int, Channel] = {}
        self.dms: dict[int, Channel] = {}
        self.interactions: dict[str, Interaction] = {}  # by token
        self.locales: dict[int, str] = {}  # of the users who do not read English
        self.files: dict[int, bytes] = {}
        self.downloads = 0
        self.everyone = EVERYONE.value  # each server's permissions, as the bot first sees them
        self.application: Json = {}  # fields to change
        self.commands: list[Json] = []
        self.installers = {ALICE}  # the users who have added the app to their accounts
        self.syncs: list[list[Json]] = []
        self.unknown_calls: list[str] = []
        self._last_id = 0

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - EPOCH) << 22)
        return self._last_id

    def channel(
        self, guild: int = 1, parent: "Channel | None" = None, private: bool = False
    ) -> "Channel":
        """A new channel, or thread. Server number n falls to shard n, of however many."""
        channel = Channel(self, self.new_id(), guild << 22, parent, self.rate, private=private)
        is_new_guild = self.gateway.sessions and not any(
            each.guild_id == channel.guild_id for each in self.channels.values()
        )
        self.channels[channel.id] = channel
        if is_new_guild:
            guild_json = payloads.guild(channel.guild_id, EVERYONE.value, [channel.json()])
            channel.dispatch("GUILD_CREATE", guild_json)
        elif not private:
            channel.dispatch("THREAD_CREATE" if parent else "CHANNEL_CREATE", channel.json())
        return channel

    def elsewhere(self, guild: int = 0) -> "Channel":
        """A new channel in a server that the bot is not in or, with no server, a group DM."""
        channel = Channel(self, self.new_id(), guild << 22, None, self.rate, has_bot=False)
        self.channels[channel.id] = channel
        return channel

    def dm(self, user_id: int) -> "Channel":
        if user_id not in self.dms:
            channel = self.dms[user_id] = Channel(self, self.new_id(), 0, None, self.rate)
            self.channels[channel.id] = channel
        return self.dms[user_id]

    def guilds(self) -> list[Json]:
        guilds: dict[int, list[Json]] = {}
        for channel in self.channels.values():
            if channel.guild_id and channel.has_bot and not channel.deleted:
                guilds.setdefault(channel.guild_id, []).append(channel.json())
        return [payloads.guild(key, self.everyone, held) for key, held in guilds.items()]


@dataclass(eq=False, repr=False)
class Channel:
    world: World
    id: int
    guild_id: int
    parent: "Channel | None"
    rate: Rate
    denied: int = 0  # permissions, to the bot
    deleted: bool = False
    archived: bool = False
    private: bool = False  # a thread that the bot has not been added to
    has_bot: bool = True
    blocks_links: bool = False  # by AutoMod
    external_apps: bool = True  # whether members have Use External Apps
    pinged: list[int] = field(default_factory=list)
    messages: dict[int, Json] = field(default_factory=dict)  # the bot's, as they stand
    shown: list[Json] = field(default_factory=list)  # every version of each, in order
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    calls: list[tuple[str, int]] = field(default_factory=list)  # each method and its status
    faults: list[Fault] = field(default_factory=list)
    nonces: dict[str, Json] = field(default_factory=dict)
    windows: dict[str, tuple[float, int]] = field(default_factory=dict)  # each end, and calls left

    def json(self) -> Json:
        if self.parent:
            return payloads.thread(self.id, self.guild_id, self.parent.id, self.private)
        if not (self.guild_id or self.has_bot):
            return payloads.group_dm(self.id)
        hidden = {} if self.may("view_channel") else {"name": "___hidden___"}
        return payloads.channel(self.id, self.guild_id, self.denied) | hidden

    def dispatch(self, name: str, data: Json) -> None:
        self.world.gateway.dispatch(self.guild_id, name, data)

    def announce(self, name: str, message: Json) -> None:
        where = {"guild_id": str(self.guild_id), "member": payloads.member()}
        if self.has_bot:
            self.dispatch(name, message | where if self.guild_id else message)

    @property
    def context(self) -> int:
        if self.guild_id:
            return payloads.IN_GUILD
        return payloads.IN_BOT_DM if self.has_bot else payloads.IN_PRIVATE_CHANNEL

    def offered(self, user: int = ALICE) -> dict[str, set[int]]:
        """The commands that Discord lists for the user here, and by which installs."""
        held = {GUILD_INSTALL} if self.has_bot else set()
        held |= {USER_INSTALL} if user in self.world.installers else set()
        return {
            command["name"]: installs
            for command in self.world.commands
            if self.context in (command.get("contexts") or [self.context])
            and (installs := held.intersection(command.get("integration_types") or held))
        }

    def attach(self, name: str, data: bytes) -> Json:
        self.world.files[file_id := self.world.new_id()] = data
        url = f"{self.world.url}/files/{self.id}/{file_id}"
        return payloads.attachment(file_id, name, len(data), url)

    def may(self, permission: str) -> bool:
        return not (self.parent or self).denied & Permissions.VALID_FLAGS[permission]

    async def next_change(self) -> None:
        """Waits for the bot to post or edit a message."""
        self.changed.clear()
        await self.changed.wait()

    # What people do.

    def say(
        self, text: str, user: int = ALICE, files: Mapping[str, bytes] | None = None, **more: object
    ) -> Json:
        message = payloads.message(self.world.new_id(), self.id, user) | more
        message["content"] = text
        message["mention_roles"] = re.findall(r"<@&(\d+)>", text)
        message["attachments"] = [self.attach(*file) for file in (files or {}).items()]
        self.announce("MESSAGE_CREATE", message)
        return message

    def bury(self) -> None:
        """Chats until any board is out of sight, so that the next typed guess posts a new one."""
        self.say("one\ntwo\nthree")

    def press(self, message: Json, label: str, user: int = ALICE) -> Interaction:
        """The message is as the player last saw it, so it may have changed or gone."""
        [button] = [part for part in payloads.components(message) if part.get("label") == label]
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return self._interact(user, {"type": 3, "data": data, "message": message})

    def choose(self, message: Json, value: str, user: int = ALICE) -> Interaction:
        parts = payloads.components(message)
        [menu] = [p for p in parts if any(each["value"] == value for each in p.get("options", ()))]
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return self._interact(user, {"type": 3, "data": data, "message": message})

    def submit(
        self, message: Json | None, form: str, text: str, user: int = ALICE, name: str = "word"
    ) -> Interaction:
        """Sends the form that a button on the message opened, or with none, a command."""
        box = {"type": 18, "component": {"type": 4, "custom_id": name, "value": text}}
        event = {"type": 5, "data": {"custom_id": form, "components": [box]}}
        return self._interact(user, event | {"message": message} if message else event)

    def slash(self, subcommand: str, user: int = ALICE, **values: int | str) -> Interaction:
        """Gives one of `/misfortune`'s commands, even where a stale client still lists it."""
        chosen = {"name": subcommand, "type": 1, "options": _options(values)}
        data = {"id": "1", "name": "misfortune", "type": 1, "options": [chosen]}
        return self._interact(user, {"type": 2, "data": data})

    def command(self, name: str, user: int = ALICE, **values: int | str) -> Interaction:
        """Gives a slash command that is under no other."""
        return self._invoke(user, {"name": name, "type": 1, "options": _options(values)})

    def use_app(self, name: str, message: Json, user: int = ALICE) -> Interaction:
        """Chooses from a message's Apps menu."""
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        return self._invoke(user, {"name": name, "type": 3} | target)

    def _invoke(self, user: int, data: Json) -> Interaction:
        if not (installs := self.offered(user).get(data["name"])):
            raise NotOffered(data["name"])
        return self._interact(user, {"type": 2, "data": data | {"id": "1"}}, installs)

    def _interact(self, user: int, event: Json, installs: set[int] | None = None) -> Interaction:
        """A command names only the installs that offer it, even where the bot is a member."""
        event_id = self.world.new_id()
        installs = installs or {GUILD_INSTALL if self.has_bot else USER_INSTALL}
        owners = {GUILD_INSTALL: self.guild_id, USER_INSTALL: min(self.world.installers)}
        allowed = EVERYONE.value & ~(self.parent or self).denied
        if GUILD_INSTALL not in installs:
            allowed = AS_A_GUEST.value
        player: Json = {"user": payloads.user(user)}
        event |= {
            "id": str(event_id),
            "application_id": str(BOT_ID),
            "token": f"secret-{event_id}",
            "version": 1,
            "locale": self.world.locales.get(user, "en-US"),
            "context": self.context,
            "authorizing_integration_owners": {str(each): str(owners[each]) for each in installs},
            "channel": self.json(),
            "attachment_size_limit": 10 << 20,
            "app_permissions": str(allowed),
        }
        if self.guild_id:
            held = Permissions(EVERYONE.value)
            held.use_external_apps = self.external_apps
            member = payloads.member() | player | {"permissions": str(held.value)}
            player = {"guild_id": str(self.guild_id), "member": member}
        pressed = int(event["message"]["id"]) if "message" in event else None
        interaction = Interaction(event_id, self, event | player, pressed)
        self.world.interactions[event["token"]] = interaction
        self.dispatch("INTERACTION_CREATE", interaction.event)
        return interaction

    def deny(self, *permissions: str) -> None:
        """Takes those from the bot, and gives back all others."""
        self.denied = sum(Permissions.VALID_FLAGS[name] for name in permissions)
        self.dispatch("CHANNEL_UPDATE", self.json())

    def delete(self) -> None:
        self.deleted = True
        self.dispatch("THREAD_DELETE" if self.parent else "CHANNEL_DELETE", self.json())

    def fail(self, fault: Fault) -> Fault:
        self.faults.append(fault)
        return fault

    # What the bot does.

    def post(self, body: Json) -> Json:
        blank = payloads.message(self.world.new_id(), self.id, BOT_ID)
        self.pinged += map(int, body.get("allowed_mentions", {}).get("users", ()))
        return self._show("MESSAGE_CREATE", blank, body)

    def edit(self, message_id: int, body: Json) -> Json:
        return self._show("MESSAGE_UPDATE", self.messages[message_id], body)

    def remove(self, message_id: int) -> None:
        del self.messages[message_id]
        self.announce("MESSAGE_DELETE", {"id": str(message_id), "channel_id": str(self.id)})

    def _show(self, event: str, old: Json, body: Json) -> Json:
        changes = ("content", "components", "attachments", "webhook_id")
        message = old | {key: body[key] for key in changes if body.get(key) is not None}
        message["flags"] |= body.get("flags", 0)
        payloads.number_components(message)
        self.messages[int(message["id"])] = message
        self.shown.append(message)
        self.changed.set()
        if not message["flags"] & payloads.EPHEMERAL:
            self.announce(event, message)
        return message


def _options(values: Mapping[str, int | str]) -> list[Json]:
    return [
        {"name": name, "type": 4 if isinstance(value, int) else 3, "value": value}
        for name, value in values.items()
    ]
