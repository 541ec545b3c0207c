"""The `misfortune` program, with discord.py pointed at the stand-in that STANDIN_URL names.

STANDIN_TWEAKS may name functions, as `module:function`, to call before the program starts.
With `--forking`, it loads the program once and forks a copy for each request, which saves the
second that every start would spend on imports.
"""

import gc
import json
import os
import pkgutil
import socket
import sys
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


def load_ahead() -> None:
    from misfortune.vocab.language import ENGLISH, LISTS, PLAYABLE
    from misfortune_bot.bundled import bundled
    from misfortune_bot.locales import _, catalogue, speaking

    for module in "misfortune_bot.hosting.doctor", "aiosqlite", "asyncpg":
        pkgutil.resolve_name(module)
    for name in LISTS:
        bundled(name, ENGLISH)
    for language in PLAYABLE.values():
        with speaking(catalogue(language)):
            _("Stop")
    gc.freeze()  # or each copy would look through all of that as it exits


def fork_on_request() -> None:
    """Answers each line: a pid with its exit code or null, and anything else with a copy's pid.

    It returns only in a copy.
    """
    for request in map(json.loads, sys.stdin):
        if isinstance(request, int):
            ended, status = os.waitpid(request, os.WNOHANG)
            print(json.dumps(os.waitstatus_to_exitcode(status) if ended else None), flush=True)
        elif pid := os.fork():
            print(pid, flush=True)
        else:
            return become(*request)
    sys.exit()


def become(command: list[str], folder: str, variables: dict[str, str], log: str) -> None:
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.argv[1:] = command
    sys.dont_write_bytecode = bool(variables.get("PYTHONDONTWRITEBYTECODE"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for output in 1, 2:
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), output)


if __name__ == "__main__":
    from misfortune_bot.cli import main

    if sys.argv[1:] == ["--forking"]:
        load_ahead()
        fork_on_request()
    point_at_standin()
    for tweak in os.environ.get("STANDIN_TWEAKS", "").split():
        pkgutil.resolve_name(tweak)()
    main(prog_name="misfortune")
