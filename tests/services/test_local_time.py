from zoneinfo import available_timezones

import pytest

from bot.errors import UserError
from bot.services.local_time import read_time, read_zone, suggest_zones


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("9", "09:00"),
        ("9:05", "09:05"),
        (" 21.30 ", "21:30"),
        ("0930", "09:30"),
        ("18h", "18:00"),
        ("6:30 PM", "18:30"),
        ("12 a.m.", "00:00"),
        ("Noon", "12:00"),
        ("12pm", "12:00"),
    ],
)
def test_times_are_read_as_people_type_them(typed, time):
    assert read_time(typed) == time


@pytest.mark.parametrize("typed", ["25:00", "9:60", "13pm", "1:5", "soon", "-1"])
def test_a_time_that_is_not_one_is_refused(typed):
    with pytest.raises(UserError, match="09:00"):
        read_time(typed)


@pytest.mark.parametrize("typed", ["America/New_York", "america/new york", "New York", "est"])
def test_a_zone_is_found_by_name_city_or_abbreviation(typed):
    assert read_zone(typed) == "America/New_York"


def test_a_country_stands_for_its_only_zone():
    assert read_zone("france") == "Europe/Paris"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Londn", "Europe/London"),
        ("../../x", "country"),
        ("UTC+2", "country"),
        ("Canada", "several"),
    ],
)
def test_an_unclear_zone_gets_advice(typed, advice):
    with pytest.raises(UserError, match=advice):
        read_zone(typed)


def test_every_suggestion_is_a_zone_and_can_be_picked():
    zones = suggest_zones("")

    assert zones[:2] == ["UTC", "America/Los_Angeles"]
    assert set(zones) <= available_timezones()
    assert list(map(read_zone, zones)) == zones
