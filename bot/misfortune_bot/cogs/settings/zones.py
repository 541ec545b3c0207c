"""Finds a time zone by what people know it as: a city or a country, in any of our languages."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from misfortune.vocab.language import LANGUAGES, unaccented
from misfortune_bot.locales import Refusal, _

ALSO_CALLED = {"GB": ["UK", "England", "Scotland", "Wales"], "US": ["US", "USA"]}
ALSO_CALLED |= {"TR": ["Turkey"], "CZ": ["Czech Republic"], "KR": ["Korea"], "NL": ["Holland"]}
# An abbreviation stands for a place, and so has its summer time.
ABBREVIATIONS = {
    "UTC": ["utc", "gmt"],
    "America/New_York": ["est", "edt"],
    "America/Los_Angeles": ["pst", "pdt"],
    "Europe/Paris": ["cet", "cest"],
}
# These stand for their clocks, where CLDR would choose a smaller place or leaves it open.
BEST_KNOWN = {"Sydney", "Sao Paulo", "Manaus", "Toronto", "Winnipeg", "Edmonton", "Vancouver"}
BEST_KNOWN |= {"Moscow", "Madrid", "Mexico City", "Santiago", "Lisbon", "Novosibirsk"}


def find_zones(typed: str) -> list[str]:
    """Returns a zone for each of the place's clocks, from west to east."""
    if not (zones := _places().get(unaccented(typed).strip(" .").replace("_", " "))):
        raise Refusal(_("I do not know that place. Name your country."))
    return sorted({_clock(zone): zone for zone in reversed(zones)}.values(), key=_clock)


def _own_name(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _clock(zone: str) -> tuple[timedelta, ...]:
    """Returns its offsets in winter and in summer."""
    year = datetime.now().year
    dates = datetime(year, 1, 1), datetime(year, 7, 1)
    return tuple(ZoneInfo(zone).utcoffset(date) or timedelta() for date in dates)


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
                theirs.sort(
                    key=lambda z: (_own_name(z) not in BEST_KNOWN, z not in main, z.count("/"))
                )
                for each in name, *ALSO_CALLED.get(code, ()):
                    places.setdefault(each, theirs)
    places |= {name: [zone] for zone, names in ABBREVIATIONS.items() for name in names}
    return {unaccented(name): each for name, each in places.items()}
