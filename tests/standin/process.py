"""A real bot process, started against the stand-in."""

import asyncio
import atexit
import inspect
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Self

from tests.standin.world import TOKEN, World

ROOT = Path(__file__).parents[2]
LAUNCH = "tests.standin.launch"
PYTHONPATH = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
PATIENCE = 60  # seconds; only a failing test waits so long


async def until(condition: Callable[[], Any], seconds: float = PATIENCE) -> Any:
    """Waits for the condition, plain or async, to give something true, and returns that."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        await asyncio.sleep(0.02)
    raise TimeoutError(f"Still not so: {inspect.getsource(condition).strip()}")


@cache
def _forker() -> subprocess.Popen[str]:
    forker = subprocess.Popen(
        [sys.executable, "-m", LAUNCH, "--forking"],
        env=os.environ | {"PYTHONPATH": PYTHONPATH},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(forker.communicate)
    return forker


def _ask_forker(request: object) -> Any:
    forker = _forker()
    print(json.dumps(request), file=forker.stdin, flush=True)
    return json.loads(forker.stdout.readline())


class Forked:
    """A copy of the program that is already loaded, with as much of `Popen` as `Process` uses."""

    def __init__(self, *request: object) -> None:
        self.pid: int = _ask_forker(request)
        self.returncode: int | None = None

    def poll(self) -> int | None:
        if self.returncode is None:
            self.returncode = _ask_forker(self.pid)
        return self.returncode

    def send_signal(self, how: signal.Signals) -> None:
        if self.poll() is None:
            os.kill(self.pid, how)

    def wait(self) -> None:
        while self.poll() is None:
            time.sleep(0.005)


class Process:
    """As a context manager, it ends the process and its workers whatever happens."""

    def __init__(
        self,
        world: World,
        folder: Path,
        module: str = LAUNCH,
        command: Sequence[str] = ("bot",),
        forked: bool = False,
        **settings: str,
    ) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MISFORTUNE_")}
        ours = {"DISCORD_TOKEN": TOKEN, "STANDIN_URL": world.url, "PYTHONPATH": PYTHONPATH}
        ours |= {"MISFORTUNE_CALLS_PER_SECOND": str(world.global_rate.calls)}
        # Compiling every import afresh would double the time that each start takes.
        ours |= {"PYTHONDONTWRITEBYTECODE": ""}
        self._world = world
        self._earlier = set(world.gateway.sessions)
        with NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            variables = inherited | ours | settings
            if forked:
                self._process = Forked(command, str(folder), variables, log.name)
            else:
                self._process = subprocess.Popen(
                    [sys.executable, "-m", module, *command],
                    cwd=folder,
                    env=variables,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
        self.pid = self._process.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.send_signal(signal.SIGKILL)
        for pid in self.family():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self._process.wait()

    @property
    def log(self) -> str:
        return self._log.read_text()

    async def connected(self) -> Self:
        """Waits until events will reach it."""
        gateway = self._world.gateway
        await until(
            lambda: set(gateway.sessions) - self._earlier or self._process.poll() is not None
        )
        assert self._process.returncode is None, self.log
        return self

    async def logs(self, text: str) -> None:
        await until(lambda: text in self.log)

    async def exit_code(self) -> int:
        await until(lambda: self._process.poll() is not None)
        return self._process.returncode

    async def end(self, how: signal.Signals) -> int:
        self._process.send_signal(how)
        return await self.exit_code()

    def family(self) -> list[int]:
        """The process and all that it has started, even orphans, if still alive. Linux only."""
        alive = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, _, session, *_ = stat.read_text().rpartition(")")[2].split()
                if int(session) == self.pid and state != "Z":
                    alive.append(int(stat.parent.name))
        return alive

    def workers(self) -> list[int]:
        found = []
        for pid in self.family():
            with suppress(OSError):
                if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text():
                    found.append(pid)
        return found
