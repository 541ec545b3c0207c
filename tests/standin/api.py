"""Discord's HTTP API, on loopback: its refusals, its rate limits, and faults on demand."""

import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web

from tests.standin import payloads
from tests.standin.payloads import BOT_ID, Json
from tests.standin.world import TOKEN, Channel, World

ACKNOWLEDGE_SECONDS, TOKEN_SECONDS = 3, 15 * 60
EXTERNAL_FOLLOW_UPS = 5
THINKING = 5  # the kind of acknowledgement that leaves a message to be filled in

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Refusal(Exception):
    def __init__(self, status: int, code: int, message: str, **more: object) -> None:
        self.response = _response({"code": code, "message": message, **more}, status)


@asynccontextmanager
async def standin() -> AsyncIterator[World]:
    world = World()
    runner = web.AppRunner(Api(world).app(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    world.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    world.gateway.url = world.url.replace("http", "ws") + "/gateway"
    try:
        yield world
    finally:
        await runner.cleanup()


class Api:
    def __init__(self, world: World) -> None:
        self._world = world

    def app(self) -> web.Application:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self._world.gateway.serve)
        app.router.add_get("/files/{channel}/{file}", self._handler(self._download))
        for method, path, action in [
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete),
            ("POST", "/channels/{channel}/typing", lambda call: None),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("POST", "/webhooks/{id}/{token}", self._post),
            ("PATCH", "/webhooks/{id}/{token}/messages/@original", self._edit),
            ("DELETE", "/webhooks/{id}/{token}/messages/@original", self._delete),
            ("GET", "/users/@me", lambda call: payloads.user(BOT_ID)),
            ("POST", "/users/@me/channels", self._open_dm),
            ("GET", "/oauth2/applications/@me", self._describe_application),
            ("GET", "/users/@me/guilds", self._list_guilds),
            ("GET", "/guilds/{guild}", self._describe_guild),
            ("GET", "/guilds/{guild}/channels", self._list_channels),
            ("GET", "/guilds/{guild}/members/{id}", lambda call: call.guild["members"][0]),
            ("GET", "/gateway/bot", self._describe_gateway),
            ("GET", "/applications/{id}/commands", lambda call: self._world.commands),
            ("PUT", "/applications/{id}/commands", self._sync),
            ("*", "/{unknown:.*}", self._unknown),
        ]:
            app.router.add_route(method, f"/api{path}", self._handler(action))
        return app

    def _handler(self, action: Callable[["Call"], object]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            call = Call(self._world, request)
            try:
                await call.read()
                await call.suffer(after=False)
                call.admit()
                result = action(call)
                await call.suffer(after=True)
                response = web.Response(status=204) if result is None else _response(result)
            except Refusal as refusal:
                response = refusal.response
            except ConnectionError:  # the bot died mid-call
                return web.Response(status=400)
            response.headers.update(call.headers)
            if call.place:
                call.place.calls.append((call.method, response.status))
            return response

        return handle

    def _download(self, call: "Call") -> bytes:
        self._world.downloads += 1
        return self._world.files[int(call.request.match_info["file"])]

    def _post(self, call: "Call") -> Json:
        channel, body = call.channel, call.body
        _moderate(call)
        if interaction := call.interaction:
            interaction.follow_ups += 1
            if interaction.is_external and interaction.follow_ups > EXTERNAL_FOLLOW_UPS:
                raise Refusal(400, 40094, "This interaction has hit the maximum of follow ups")
            return channel.post(interaction.dress(body))
        call.require("send_messages_in_threads" if channel.parent else "send_messages")
        if body.get("attachments"):
            call.require("attach_files")
        if body.get("enforce_nonce") and (first := channel.nonces.get(body["nonce"])):
            return channel.messages.get(int(first["id"]), first)
        if len(nonce := body.get("nonce", "")) > 25:
            raise Refusal(400, 50035, "Invalid Form Body")
        channel.archived = False
        message = channel.nonces[nonce] = channel.post(body)
        return message

    def _edit(self, call: "Call") -> Json:
        _moderate(call)
        if call.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        return call.channel.edit(call.message_id, call.body)

    def _list_channels(self, call: "Call") -> list[Json]:
        return [each for each in call.guild["channels"] if each["name"] != "___hidden___"]

    def _delete(self, call: "Call") -> None:
        call.channel.remove(call.message_id)

    def _acknowledge(self, call: "Call") -> Json:
        interaction = call.interaction
        assert interaction is not None
        if interaction.acknowledged_after is not None:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if (waited := time.monotonic() - interaction.made_at) > ACKNOWLEDGE_SECONDS:
            raise Refusal(404, 10062, "Unknown interaction")
        interaction.acknowledged_after, interaction.answer = waited, call.body
        if call.body["type"] == THINKING:
            thinking = interaction.dress(call.body.get("data") or {})
            interaction.original = int(call.channel.post(thinking)["id"])
        return {"interaction": {"id": str(interaction.id), "type": interaction.event["type"]}}

    def _open_dm(self, call: "Call") -> Json:
        user_id = int(call.body["recipient_id"])
        return self._world.dm(user_id).json() | {"recipients": [payloads.user(user_id)]}

    def _describe_application(self, call: "Call") -> Json:
        world = self._world
        return payloads.application(world.gateway.allows_message_content) | world.application

    def _list_guilds(self, call: "Call") -> list[Json]:
        after = int(call.request.query.get("after", 0))
        guilds = [guild for guild in self._world.guilds() if int(guild["id"]) > after]
        return [{"id": guild["id"], "name": guild["name"]} for guild in guilds]

    def _describe_guild(self, call: "Call") -> Json:
        only_on_the_gateway = ("members", "channels", "threads")
        return {key: value for key, value in call.guild.items() if key not in only_on_the_gateway}

    def _describe_gateway(self, call: "Call") -> Json:
        limit = {"total": 1000, "reset_after": 3_600_000, "max_concurrency": 1}
        return {
            "url": self._world.gateway.url,
            "shards": 1,
            "session_start_limit": limit | {"remaining": self._world.sign_ins_left},
        }

    def _sync(self, call: "Call") -> list[Json]:
        supported = self._describe_application(call)["integration_types_config"]
        asked = {str(each) for command in call.body for each in command["integration_types"] or ()}
        if not asked <= supported.keys():
            raise Refusal(400, 50035, "Invalid Form Body")
        self._world.syncs.append(call.body)
        given = {"application_id": str(BOT_ID), "description": ""}
        self._world.commands = [
            given | command | {"id": str(self._world.new_id())} for command in call.body
        ]
        return self._world.commands

    def _unknown(self, call: "Call") -> None:
        self._world.unknown_calls.append(f"{call.request.method} {call.request.path}")
        raise Refusal(404, 0, "404: Not Found")


class Call:
    """One request, and all that can stop it before or after it takes effect."""

    def __init__(self, world: World, request: web.Request) -> None:
        self.request = request
        self.method = "TYPING" if request.path.endswith("typing") else request.method
        self.body: Any = {}
        self.headers = {"Via": "1.1 google"}  # without it, discord.py takes a 429 for a ban
        self._world = world
        self._ids = request.match_info
        self.interaction = world.interactions.get(self._ids.get("token", ""))
        self.place = world.channels.get(int(self._ids.get("channel", 0)))
        if self.interaction:
            self.place = self.interaction.channel
        faults = self.place.faults if self.place else []
        self._fault = next((fault for fault in faults if fault.method == self.method), None)
        if self._fault:
            faults.remove(self._fault)

    @property
    def channel(self) -> Channel:
        if self.place is None:  # There never was one, so no test's channel would record the call.
            self._world.unknown_calls.append(f"{self.request.method} {self.request.path}")
        if self.place is None or self.place.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        return self.place

    @property
    def guild(self) -> Json:
        return next(each for each in self._world.guilds() if each["id"] == self._ids["guild"])

    @property
    def message_id(self) -> int:
        named = self.interaction.original if self.interaction else int(self._ids["message"])
        if named is None or named not in self.channel.messages:
            raise Refusal(404, 10008, "Unknown Message")
        return named

    async def read(self) -> None:
        if self.request.content_type == "multipart/form-data":
            form = await self.request.post()
            self.body = json.loads(str(form["payload_json"]))
            files = [part for part in form.values() if isinstance(part, web.FileField)]
            self.body["attachments"] = [
                self.channel.attach(f.filename, f.file.read()) for f in files
            ]
        elif data := await self.request.read():
            self.body = json.loads(data)

    def admit(self) -> None:
        if "file" in self._ids:
            return
        if self.interaction:
            if "webhooks" in self.request.path and self.interaction.acknowledged_after is None:
                raise Refusal(404, 10015, "Unknown Webhook")
            if time.monotonic() - self.interaction.made_at > TOKEN_SECONDS:
                raise Refusal(401, 50027, "Invalid Webhook Token")
        elif self.request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401, 0, "401: Unauthorized")
        else:
            self._count_globally()
            if "channel" in self._ids:
                self._count()
                self.require("view_channel")
                if self.channel.private or not self.channel.has_bot:
                    raise Refusal(403, 50001, "Missing Access")

    def require(self, permission: str) -> None:
        if not self.channel.may(permission):
            raise Refusal(403, 50013, "Missing Permissions")

    def _count_globally(self) -> None:
        now, world = time.time(), self._world
        end, left = world.window
        if end <= now:
            end, left = now + world.global_rate.seconds, world.global_rate.calls
        world.window = end, left - 1
        if left <= 0:
            world.global_refusals += 1
            self.headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            raise _too_many(end - now, **{"global": True})

    def _count(self) -> None:
        now, channel = time.time(), self.channel
        end, left = channel.windows.get(self.method, (0, 0))
        if end <= now:
            end, left = now + channel.rate.seconds, channel.rate.calls
        channel.windows[self.method] = end, left - 1
        self.headers |= {
            "X-RateLimit-Bucket": self.method,
            "X-RateLimit-Limit": str(channel.rate.calls),
            "X-RateLimit-Remaining": str(max(left - 1, 0)),
            "X-RateLimit-Reset": f"{end:.3f}",
            "X-RateLimit-Reset-After": f"{end - now + 0.001:.3f}",
        }
        if left <= 0:
            raise _too_many(end - now)

    async def suffer(self, *, after: bool) -> None:
        fault = self._fault
        if fault is None or fault.after != after:
            return
        fault.struck = True
        if fault.how == "hold":
            await fault.release.wait()
        elif fault.how == 429:
            raise _too_many(0.1)
        elif isinstance(fault.how, int):
            raise Refusal(fault.how, 0, "Server Error")
        else:
            if transport := self.request.transport:
                if fault.how == "garble":
                    transport.write(b"not HTTP at all\r\n\r\n")
                transport.close()
            raise Refusal(499, 0, "Never sent")


def _moderate(call: Call) -> None:
    if call.channel.blocks_links and "https://" in json.dumps(call.body):
        raise Refusal(400, 200_000, "Message was blocked by automatic moderation")


def _too_many(seconds: float, **more: object) -> Refusal:
    return Refusal(429, 0, "You are being rate limited.", retry_after=seconds, **more)


def _response(data: object, status: int = 200) -> web.Response:
    if isinstance(data, bytes):
        return web.Response(body=data)
    # discord.py reads JSON only if the type has no charset after it.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")
