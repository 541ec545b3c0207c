"""Finds a time zone by what people know it as: a city or a country, in any of our languages."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from misfortune.vocab.language import LANGUAGES, unaccented
from misfortune_bot.locales import Refusal, _, city, listed

ALSO_CALLED = {"GB": ["UK", "England", "Scotland", "Wales"], "US": ["US", "USA"]}


def find_zone(typed: str) -> str:
    zones = _places().get(unaccented(typed).strip(" .").replace("_", " "))
    if not zones:
        raise Refusal(_("I do not know that place. Name your country."))
    if len(set(map(_clock, zones))) > 1:
        cities = listed(sorted(map(city, zones)), "or")
        raise Refusal(_("Name the city whose clocks match yours: {cities}.", cities=cities))
    return zones[0]


def _own_name(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """Returns its offsets in winter and in summer."""
    year = datetime.now().year
    return tuple(ZoneInfo(zone).utcoffset(datetime(year, month, 1)) for month in (1, 7))


@cache
def _places() -> dict[str, list[str]]:
    """A bare offset is left out, since it would be an hour wrong for half of the year."""
    countries, main = get_global("territory_zones"), get_global("windows_zone_mapping").values()
    zones = [z for z in sorted(available_timezones()) if "/" in z and not z.startswith("Etc/")]
    places = {name: [zone] for zone in zones for name in (_own_name(zone), zone.replace("_", " "))}
    for locale in (Locale.parse(language.locale) for language in LANGUAGES.values()):
        for zone, names in locale.time_zones.items():
            if "city" in names and zone in zones:
                places[names["city"]] = [zone]
        for code, name in locale.territories.items():
            if theirs := [zone for zone in countries.get(code, ()) if zone in zones]:
                for each in name, *ALSO_CALLED.get(code, ()):
                    places.setdefault(each, sorted(theirs, key=lambda zone: zone not in main))
    return {unaccented(name): each for name, each in places.items()} | {
        "utc": ["UTC"],
        "gmt": ["UTC"],
    }
