"""The settings panel. Each control is named for the field of `Settings` that it changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from discord import ButtonStyle, ChannelType, Object, Role, ui

from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.vocab.language import LISTS, PLAYABLE, Language
from misfortune_bot import clock
from misfortune_bot.chat.cards import PLAYING, Card, Form, Part, button, field, menu
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import lines, small
from misfortune_bot.locales import N_, _, city, ngettext

SPARE_LIVES = (0, 1, 2, 3, 5, 8)
HOUSES = {
    House.LARGEST: N_("House: largest, which cheats"),
    House.PERFECT: N_("House: perfect, which cheats perfectly"),
    House.FAIR: N_("House: fair, which picks a word"),
}
LIST_LABELS = {
    "easy": N_("List: easy, for children and learners"),
    "common": N_("List: common, with everyday words"),
    "full": N_("List: full, with rare words too"),
}
OTHER_LIST = N_("List: {name}")
WAITS = (5, 10, 30, 60)
TEXT = [ChannelType.text, ChannelType.news]
POSTED_IN = partial(ui.ChannelSelect, channel_types=TEXT)
PLAYED_IN = partial(
    POSTED_IN, channel_types=[*TEXT, ChannelType.voice, ChannelType.forum], max_values=25
)

# It takes the field and, for a switch, "on" or "off".
SET = Press[str, *tuple[str, ...]]("set", Ack.REDRAW)
ZONE = Press[()]("time zone")
SENT_ZONE = Press[()]("sent time zone", Ack.REDRAW)


def panel(settings: Settings, language: Language, lists: Sequence[str], place: Place) -> Card:
    def choice(name: str, labels: Mapping[Any, str]) -> Part:
        options = {str(value): label for value, label in labels.items()}
        return menu(_("Choose"), SET(name), options, str(getattr(settings, name)))

    def switch(name: str, text: str) -> Part:
        if getattr(settings, name):
            return ui.Section(
                text, accessory=button(_("On"), SET(name, "off"), ButtonStyle.success)
            )
        return ui.Section(text, accessory=button(_("Off"), SET(name, "on")))

    no_effect = _("This has no effect: my host has not let me read chat.")
    deaf = "" if place.reads_chat else small(no_effect)
    languages = {code: each.own_name for code, each in PLAYABLE.items()}
    role = place.guild.get_role(settings.daily_role or 0) if place.guild else None
    zone, caution = city(settings.time_zone), _announcement_caution(settings, role, place)
    spare = {n: _("Spare lives: {lives}", lives=n) for n in SPARE_LIVES}
    waits = {n: ngettext("Wait: {count} second", "Wait: {count} seconds", n) for n in WAITS}
    return Card(
        _("**Settings**\nEach change is saved at once. The language of the words and the boards:"),
        menu(_("Choose"), SET("language"), languages, language.code),
        _("Games may start in:"),
        _picker(PLAYED_IN, _("Any channel"), SET("channels"), settings.channels),
        _("A new game has, unless its player chooses:"),
        choice("house", {house: _(label) for house, label in HOUSES.items()}),
        choice(
            "list_name",
            {name: _(LIST_LABELS.get(name, OTHER_LIST), name=name) for name in lists},
        ),
        choice("spare_lives", {None: _("Spare lives: 1 for every 3 of par")} | spare),
        lines(*map(small, _cautions(settings))),
        _("Between one player's guesses:"),
        choice("wait", {0: _("No wait")} | waits),
        switch("replies_only", lines(_("Guess by buttons and replies only"), deaf)),
        switch("plain", _("Plain-text boards, for screen readers")),
        switch("bare_uploads", lines(_("Solve grids that come with no command"), deaf)),
        ui.Section(
            _("Days and weeks follow the time zone. The daily and its recap go to:"),
            accessory=button(_("Time zone"), ZONE()),
        ),
        _picker(POSTED_IN, _("No channel"), SET("daily_channel"), [settings.daily_channel]),
        choice(
            "daily_hour",
            {n: _("At {hour}:00, {zone} time", hour=str(n).zfill(2), zone=zone) for n in range(24)},
        ),
        _picker(ui.RoleSelect, _("Ping no role"), SET("daily_role"), [role.id if role else None]),
        switch("deals_spins", lines(_("Deal a spin there three times a day"), small(caution))),
        colour=PLAYING,
    )


def _picker(kind: Any, placeholder: str, press: str, chosen: Iterable[int | None]) -> Part:
    """Returns a menu of channels or roles, which may be left empty."""
    select = partial(kind, custom_id=press, placeholder=placeholder, min_values=0, required=False)
    return ui.ActionRow(select(default_values=[Object(each) for each in chosen if each]))


def zone_form() -> Form:
    hint = _("Your country, its main city, or EST, PST or CET")
    return Form(_("Time zone"), SENT_ZONE(), field("place", _("Place"), hint, max_length=60))


def zone_question(zones: Sequence[str]) -> Card:
    now = datetime.fromtimestamp(clock.now(), UTC)
    labels = {zone: f"{city(zone)}\n{now.astimezone(ZoneInfo(zone)):%H:%M}" for zone in zones}
    question = _("Which city's clocks match yours?")
    return Card(question, menu(_("Choose"), SET("time_zone"), labels), colour=PLAYING)


def _announcement_caution(settings: Settings, role: Role | None, place: Place) -> str:
    if not settings.daily_channel:
        return _("The hour and the spins have no effect until there is a channel.")
    if role and not (role.mentionable or place.permissions.mention_everyone):
        return _("That role gets no ping until its own settings allow anyone to @mention it.")
    return ""


def _cautions(settings: Settings) -> Iterator[str]:
    """Says where the defaults of a new game have no effect, or keep it from earning points."""
    if settings.list_name not in LISTS:
        yield _("Games on the server's own list earn no points.")
    if settings.house is House.FAIR:
        yield _("Games against the fair house earn no points, and spare lives have no effect.")
    elif least := settings.least_ranked_par:
        yield _(
            "With these spare lives, a game earns points only if its par is {par} or more.",
            par=least,
        )
