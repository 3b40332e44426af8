from datetime import date

import bpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from weather_cycle.core.errors import InputError
from weather_cycle.core.timeline.clock import utc_offset_h
from weather_cycle.core.timeline.places import cities, parse_coordinates, zone_warning
from weather_cycle.ui.scene.status import warnings


@pytest.mark.parametrize(
    "text",
    [
        "46.8,-71.2",
        " 46.8  \N{MINUS SIGN}71.2\n",
        "(+46.8, -71.2)",
        "46.8° N, 71.2° W",
        "46,8; -71,2",
        "46,8 N 71,2 W",
        "46°48'N 71°12'W",
        "46°48\N{PRIME}00\N{DOUBLE PRIME}N 71°12\N{PRIME}00\N{DOUBLE PRIME}W",
        "N 46° 48.000' W 071° 12.000'",
        "71.2 west, 46.8 north",
        "46 48 0 -71 12 0",
        "Latitude: 46.8 Longitude: -71.2",
        "lon=-71.2, lat=46.8",
        "geo:46.8,-71.2?z=12",
        "https://maps.example/place/Qu%C3%A9bec/@46.8,-71.2,15z/data",
        "https://maps.example/#map=12/46.8/-71.2",
    ],
)
def test_coordinates_in_the_usual_spellings(text):
    assert parse_coordinates(text) == pytest.approx((46.8, -71.2))


@pytest.mark.parametrize(
    "text",
    ["", "Québec", "46.8", "46,8,71,2", "46N 71N", "-46N 71W", "46°61'N 71°W", "1.2.3", "95, 10"],
)
def test_what_is_not_one_place_is_refused(text):
    with pytest.raises(InputError, match=r"LAT,LON|latitude runs"):
        parse_coordinates(text)


@settings(max_examples=300, derandomize=True)
@given(st.text("0123456789 .,;-+°'NSEWLO@/", max_size=24))
def test_any_text_is_a_place_on_earth_or_a_message(text):
    try:
        latitude, longitude = parse_coordinates(text)
    except InputError:
        return
    assert abs(latitude) <= 90
    assert abs(longitude) <= 180


def test_no_real_city_gets_the_zone_warning():
    assert len(cities()) > 400
    for city in cities().values():
        for month in (1, 7):
            offset_h = utc_offset_h(city.zone, date(2026, month, 1), city.longitude)
            assert zone_warning(offset_h, city.latitude, city.longitude) is None, city


def test_a_city_sets_place_and_zone_and_a_lost_minus_sign_is_noticed(rigged):
    controls = rigged.weather_cycle
    bpy.ops.weather_cycle.choose_city(city="America/Sao_Paulo")
    assert (controls.latitude, controls.longitude) == pytest.approx((-23.55, -46.63), abs=0.1)
    assert (controls.time_zone, warnings(rigged)) == ("America/Sao_Paulo", [])
    bpy.ops.weather_cycle.paste_place(text="23.55 S 46.63 E")
    assert "6 hours from the sun" in warnings(rigged)[0][0]
