"""The `misfortune` program, with discord.py pointed at the stand-in that STANDIN_URL names.

STANDIN_TWEAKS may name functions, as `module:function`, to call before the program starts.
"""

import os
import pkgutil
import socket
from collections.abc import Callable
from typing import Any

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def point_at_standin() -> None:
    import discord.gateway  # not at the top: each worker imports this module again
    import yarl

    url = yarl.URL(os.environ["STANDIN_URL"])
    discord.http.Route.BASE = str(url / "api")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    socket.getaddrinfo = _loopback_only(socket.getaddrinfo, lambda host, *_: host)
    socket.socket.connect = _loopback_only(socket.socket.connect, lambda _, to: to[0])  # type: ignore[method-assign]


def _loopback_only(function: Callable[..., Any], host_of: Callable[..., str]) -> Callable[..., Any]:
    def guarded(*arguments: Any, **options: Any) -> Any:
        if (host := host_of(*arguments)) not in LOOPBACK:
            raise RuntimeError(f"A bot under test may not reach {host}")
        return function(*arguments, **options)

    return guarded


if __name__ == "__main__":
    from misfortune_bot.cli import main

    point_at_standin()
    for tweak in os.environ.get("STANDIN_TWEAKS", "").split():
        pkgutil.resolve_name(tweak)()
    main(prog_name="misfortune")
