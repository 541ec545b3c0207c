"""Discord's gateway: sessions that identify as a shard, and that can resume after a drop."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.standin import payloads
from tests.standin.payloads import BOT_ID, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
BAD_TOKEN, DISALLOWED_INTENTS = 4004, 4014
MESSAGE_CONTENT = 1 << 15
EMPTIED = {"content": "", "attachments": []}  # a message, to a bot without that intent
REPLAYABLE = 20_000  # events


@dataclass
class Session:
    shard: int
    shards: int
    reads_chat: bool
    sequence: int = 0
    events: dict[int, str] = field(default_factory=dict)
    line: "Line | None" = None

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards == self.shard

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        event = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.events[self.sequence] = event
        self.events.pop(self.sequence - REPLAYABLE, None)
        if self.line:
            self.line.outbox.put_nowait(event)


class Line:
    """One connection. Sending does not wait, so a test can do many things in one instant."""

    def __init__(self, request: web.Request) -> None:
        self.transport = request.transport
        self.socket = web.WebSocketResponse(autoping=False)
        self.ponged = asyncio.Event()
        self.outbox: asyncio.Queue[str] = asyncio.Queue()

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def ping(self) -> float:
        """The seconds that the bot's event loop takes to answer."""
        self.ponged.clear()
        start = time.perf_counter()
        await self.socket.ping()
        await self.ponged.wait()
        return time.perf_counter() - start

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())


class Gateway:
    def __init__(self, token: str, guilds: Callable[[], list[Json]]) -> None:
        self.url = ""
        self.allows_message_content = True
        self.sessions: dict[str, Session] = {}
        self.finds_members = True
        self.identifies = 0
        self.resumes = 0
        self._token = token
        self._guilds = guilds

    @property
    def connected(self) -> list[Session]:
        return [session for session in self.sessions.values() if session.line]

    def dispatch(self, guild_id: int, name: str, data: Json) -> None:
        for session in self.sessions.values():
            if session.serves(guild_id):
                hidden = guild_id and not session.reads_chat and _is_chat(name, data)
                session.dispatch(name, data | EMPTIED if hidden else data)

    def drop(self) -> None:
        """Cuts every connection. What is dispatched meanwhile waits for a resume."""
        for session in self.connected:
            assert session.line and session.line.transport
            session.line.transport.abort()
            session.line = None

    async def close(self, code: int) -> None:
        for line in [session.line for session in self.sessions.values() if session.line]:
            await line.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        line = Line(request)
        await line.socket.prepare(request)
        writing = asyncio.create_task(line.write())
        line.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in line.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(line, **frame.json())
                elif frame.type is WSMsgType.PONG:
                    line.ponged.set()
        finally:
            writing.cancel()
            for session in self.sessions.values():
                if session.line is line:
                    session.line = None
        return line.socket

    async def _receive(self, line: Line, op: int, d: Json) -> None:
        if op == HEARTBEAT:
            line.send(HEARTBEAT_ACK)
        elif op == REQUEST_MEMBERS and self.finds_members:
            found = [
                payloads.member() | {"user": payloads.user(int(n))} for n in d.get("user_ids", ())
            ]
            chunk = {"members": found, "chunk_index": 0, "chunk_count": 1}
            self.dispatch(int(d["guild_id"]), "GUILD_MEMBERS_CHUNK", d | chunk)
        elif op in (IDENTIFY, RESUME) and d["token"] != self._token:
            await line.socket.close(code=BAD_TOKEN)
        elif op == IDENTIFY:
            self.identifies += 1
            if d["intents"] & MESSAGE_CONTENT and not self.allows_message_content:
                await line.socket.close(code=DISALLOWED_INTENTS)
            else:
                self._identify(line, d)
        elif op == RESUME and (session := self.sessions.get(d["session_id"])):
            self.resumes += 1
            session.line = line
            for missed in range(d["seq"] + 1, session.sequence + 1):
                line.outbox.put_nowait(session.events[missed])
            session.dispatch("RESUMED", {})
        elif op == RESUME:
            line.send(INVALID_SESSION, False)

    def _identify(self, line: Line, data: Json) -> None:
        shard, shards = data.get("shard", (0, 1))
        session = Session(shard, shards, bool(data["intents"] & MESSAGE_CONTENT), line=line)
        self.sessions = {
            key: old for key, old in self.sessions.items() if old.line or old.shard != shard
        }
        self.sessions[session_id := f"session-{self.identifies}"] = session
        guilds = [guild for guild in self._guilds() if session.serves(int(guild["id"]))]
        ready = {
            "user": payloads.user(BOT_ID),
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": session_id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild)


def _is_chat(name: str, data: Json) -> bool:
    return name == "MESSAGE_CREATE" and f"<@{BOT_ID}>" not in data["content"]
