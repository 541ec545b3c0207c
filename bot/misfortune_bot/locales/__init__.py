"""Every sentence that a player reads passes through here, and so through a gettext catalogue.

The English in the source is the key, and is what shows where no catalogue has a translation.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.vocab.language import ENGLISH, PLAYABLE, Language
from misfortune_data import ROOT

in_use: ContextVar[Path | None] = ContextVar("catalogue", default=None)
"""The reader's catalogue. Each event has a task of its own, and so a value of its own."""


class Refusal(MisfortuneError):
    """A refusal of the bot's own, which is already in the reader's words."""

    sentence: str


class Busy(MisfortuneError):
    """The workers have as much waiting as they can hold."""


class Voice(NamedTuple):
    messages: NullTranslations = NullTranslations()
    locale: str = ENGLISH.locale


@cache
def catalogue(language: Language) -> Path | None:
    """Returns the language's catalogue. English has none."""
    path = ROOT / language.code / "messages.po"
    return path if path.exists() else None


@contextmanager
def speaking(path: Path | None) -> Iterator[None]:
    token = in_use.set(path)
    try:
        yield
    finally:
        in_use.reset(token)


def _(message: str, /, **arguments: object) -> str:
    """Returns the message in the reader's language, with its arguments filled in."""
    return _fill(_voice(in_use.get()).messages.gettext(message), arguments)


def ngettext(one: str, many: str, count: int, /, **arguments: object) -> str:
    """Returns the form of the message that goes with the number, which fills in `{count}`."""
    message = _voice(in_use.get()).messages.ngettext(one, many, count)
    return _fill(message, {"count": count, **arguments})


def translations(message: str) -> list[str]:
    """Returns the message in English and in every other language."""
    voices = (_voice(catalogue(language)) for language in PLAYABLE.values())
    return [message, *(voice.messages.gettext(message) for voice in voices)]


def N_(message: str) -> str:
    """Marks a message for the catalogues, where it is translated only later."""
    return message


def gone() -> Refusal:
    return Refusal(_("I no longer have those files. Send them again."))


def _fill(message: str, arguments: dict[str, object]) -> str:
    return message.format_map({k: number(v) if type(v) is int else v for k, v in arguments.items()})


# Babel takes as long to load as a grid takes to solve, so what follows imports it when called.


def number(value: float) -> str:
    if in_use.get() is None:
        return f"{value:,}"
    from babel.numbers import format_decimal

    return format_decimal(value, locale=_voice(in_use.get()).locale)


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """Returns `a, b and c`, or `a, b or c`."""
    from babel.lists import format_list

    return format_list(list(items), style, _voice(in_use.get()).locale)


def city(zone: str) -> str:
    """Returns what the reader calls a time zone's city."""
    from babel.dates import get_timezone_location

    locale = _voice(in_use.get()).locale
    return get_timezone_location(zone, locale, return_city=True) if "/" in zone else zone


def language_name(language: Language) -> str:
    """Returns what the reader calls a language, as it is written inside a sentence."""
    if in_use.get() is None:
        return language.name.capitalize()
    from babel import Locale

    return Locale.parse(_voice(in_use.get()).locale).languages.get(language.code) or language.name


def some(items: Sequence[str], of: int) -> str:
    """Lists a few of that many items, and counts the rest."""
    shown, more = ", ".join(items), of - len(items)
    if not more:
        return shown
    return ngettext("{items} and {count} more", "{items} and {count} more", more, items=shown)


def ranges(numbers: Iterable[int]) -> str:
    """Returns `3 to 15, 17 and 18`."""
    parts: list[str] = []
    for _gap, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(pair[1]) for pair in pairs]
        parts += [_("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else run
    return listed(parts)


def dated(day: date, fields: str) -> str:
    """Returns those fields of a date, in Unicode's notation: `MMMMd` gives `2 January`."""
    from babel.dates import format_skeleton

    return format_skeleton(fields, day, locale=_voice(in_use.get()).locale)


@cache
def _voice(path: Path | None) -> Voice:
    if path is None:
        return Voice()
    from babel.messages import mofile, pofile

    with path.open("rb") as file:
        messages = pofile.read_po(file)
    mofile.write_mo(compiled := io.BytesIO(), messages)
    compiled.seek(0)
    return Voice(GNUTranslations(compiled), str(messages.locale))
