"""Routes buttons, menus and forms by their ids, so that every one outlives a restart.

An id is `name:argument:argument`. Boards that a release has posted hold ids, so never change one.
"""

import inspect
from collections.abc import Awaitable, Callable, Collection
from typing import Any, ClassVar, Generic, TypeVarTuple

from misfortune_bot.chat.request import Ack, Request

Arguments = TypeVarTuple("Arguments")
Handler = Callable[..., Awaitable[None]]


class Press(Generic[*Arguments]):
    """One thing that can be pressed. Calling it with its arguments makes a component's id."""

    declared: ClassVar[list["Press[*tuple[Any, ...]]"]] = []

    def __init__(self, name: str, ack: Ack = Ack.SILENT) -> None:
        self.name = name
        self.ack = ack
        Press.declared.append(self)

    def __call__(self, *arguments: *Arguments) -> str:
        return ":".join(str(part) for part in (self.name, *arguments))

    def handler(self, method: Callable[[Any, Request, *Arguments], Awaitable[None]]) -> Handler:
        """Marks the cog's method that takes this press. One method may take several."""
        vars(method).setdefault("presses", []).append(self)
        return method


class Routes:
    """Finds each press's handler. It refuses to start unless each has exactly one."""

    def __init__(self, cogs: list[Any], anywhere: Collection[type] = ()) -> None:
        """Only the cogs in `anywhere` take presses where the bot is absent."""
        self._anywhere = anywhere
        found = [
            (press, getattr(cog, name))
            for cog in cogs
            for name, method in inspect.getmembers(type(cog), lambda each: hasattr(each, "presses"))
            for press in method.presses
        ]
        names = [press.name for press, _ in found]
        if wrong := {press.name for press in Press.declared if names.count(press.name) != 1}:
            raise LookupError(f"These presses have no handler, or several: {sorted(wrong)}")
        self._routes = {
            press.name: (press.ack, method, [*inspect.signature(method).parameters.values()][1:])
            for press, method in found
        }

    def find(self, custom_id: str) -> tuple[Ack, Callable[[Request], Awaitable[None]]] | None:
        name, *texts = custom_id.split(":")
        if name not in self._routes:
            return None
        ack, method, parameters = self._routes[name]
        # A handler's annotations, such as `int`, turn the id's texts back into values.
        values = (each.annotation(text) for each, text in zip(parameters, texts, strict=False))

        async def handle(request: Request) -> None:
            if type(method.__self__) not in self._anywhere:
                request.place.require_bot()
            await method(request, *values)

        return ack, handle
