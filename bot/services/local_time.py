"""Times of day and time zones, as people type them."""

import difflib
import re
from collections import defaultdict
from contextlib import suppress
from datetime import time
from functools import cache
from importlib.resources import files

from bot.errors import UserError
from bot.services.folding import fold
from bot.wording import listed

_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}

# Offered first, and under the names that people know them by. Whoever types EST means New York's
# clock, summer time included, which the IANA zone of that name does not follow.
_FAMILIAR_ZONES = {
    "UTC": ("GMT",),
    "America/Los_Angeles": ("Pacific", "PT", "PST", "PDT", "San Francisco", "Seattle"),
    "America/Denver": ("Mountain", "MT", "MST", "MDT"),
    "America/Chicago": ("Central", "CT", "CST", "CDT", "Dallas", "Houston"),
    "America/New_York": ("Eastern", "ET", "EST", "EDT", "Boston", "Miami", "Washington"),
    "America/Sao_Paulo": ("BRT", "Rio de Janeiro"),
    "Europe/London": ("UK", "United Kingdom", "BST"),
    "Europe/Berlin": ("CET", "CEST", "Germany"),
    "Europe/Athens": ("EET", "EEST"),
    "Europe/Moscow": ("MSK",),
    "Africa/Lagos": ("WAT",),
    "Africa/Johannesburg": ("SAST", "Cape Town"),
    "Asia/Kolkata": ("IST", "Delhi", "Mumbai"),
    "Asia/Shanghai": ("China", "Beijing"),
    "Asia/Tokyo": ("JST",),
    "Australia/Sydney": ("AEST", "AEDT"),
    "Pacific/Auckland": ("NZST", "NZDT", "New Zealand"),
}


def read_time(typed: str) -> str:
    """A time of day (9, 9:30, 21.30, 0930, 9:30 pm, noon), as HH:MM."""
    text = _NAMED_TIMES.get(typed.strip().lower(), typed.strip().lower())
    if match := re.fullmatch(r"(\d\d?)[.:h ]?(\d\d)? ?(?:([ap])\.?m\.?)?", text):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        with suppress(ValueError):
            if not half:
                return f"{time(hour, minute):%H:%M}"
            if 1 <= hour <= 12:
                return f"{time(hour % 12 + 12 * (half == 'p'), minute):%H:%M}"
    raise UserError(f"I cannot read “{typed}” as a time of day. Write it like 09:00 or 6:30 pm.")


def read_zone(typed: str) -> str:
    """The IANA name that a name, city, country or common abbreviation stands for."""
    zones = _zones().get(_key(typed), [])
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise UserError(f"“{typed}” has several time zones. Pick one of the suggestions.")
    misspelt = difflib.get_close_matches(_key(typed), _zones(), 1, cutoff=0.8)
    near = [_zones()[key][0] for key in misspelt] or suggest_zones(typed)[:3]
    advice = "Name your country or its capital, so that I can follow its clock changes."
    if near and _key(typed) and not re.search(r"\d", typed):
        advice = f"Did you mean {listed(near, 'or')}?"
    raise UserError(f"I don't know the time zone “{typed}”. {advice}")


def suggest_zones(typed: str) -> list[str]:
    """Zones with a word that begins as `typed` does: an exact match, then the familiar ones."""
    wanted, zones = _key(typed), _zones()
    begun = (zone for key in zones if f" {wanted}" in f" {key}" for zone in zones[key])
    return list(dict.fromkeys([*zones.get(wanted, []), *begun]))


@cache
def _zones() -> dict[str, list[str]]:
    """The zones that each name may mean. The first source to know a name decides."""
    # Names without a place ignore summer time, and Etc/GMT+2 is two hours behind: both mislead.
    names = [name for name in _read("zones").split() if "/" in name and "Etc/" not in name]
    countries = dict(_rows("iso3166.tab"))
    in_country = defaultdict(list)
    for code, _, zone, *_ in _rows("zone.tab"):
        in_country[countries[code]].append(zone)
    meanings = [
        *((name, [zone]) for zone, others in _FAMILIAR_ZONES.items() for name in (zone, *others)),
        *((name, [name]) for name in names),
        *((name.rpartition("/")[2], [name]) for name in names),
        *in_country.items(),
    ]
    zones: dict[str, list[str]] = {}
    for name, meaning in meanings:
        zones.setdefault(_key(name), meaning)
    return zones


def _read(name: str) -> str:
    return files("tzdata").joinpath(name).read_text(encoding="utf-8")


def _rows(table: str) -> list[list[str]]:
    lines = _read(f"zoneinfo/{table}").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _key(name: str) -> str:
    return " ".join(fold(name))
