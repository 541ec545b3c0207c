"""A real bot process, started against the stand-in."""

import asyncio
import inspect
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Self

from tests.standin.world import TOKEN, World

ROOT = Path(__file__).parents[2]
BYTECODE = ROOT / ".pytest_cache" / "bytecode"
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


class Process:
    """As a context manager, it ends the process and its workers whatever happens."""

    def __init__(
        self,
        world: World,
        folder: Path,
        module: str = "tests.standin.launch",
        command: Sequence[str] = ("bot",),
        **settings: str,
    ) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MISFORTUNE_")}
        paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        ours = {"DISCORD_TOKEN": TOKEN, "STANDIN_URL": world.url, "PYTHONPATH": paths}
        ours |= {"MISFORTUNE_CALLS_PER_SECOND": str(world.global_rate.calls)}
        # Compiling every import afresh would double the time that each start takes.
        ours |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(BYTECODE)}
        self._world = world
        self._earlier = set(world.gateway.sessions)
        with NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self._process = subprocess.Popen(
                [sys.executable, "-m", module, *command],
                cwd=folder,
                env=inherited | ours | settings,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.pid = self._process.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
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
