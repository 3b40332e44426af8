"""Files that are easily misread. All are made up."""

from datetime import date
from pathlib import Path

import pytest

import weather_cycle
from weather_cycle.core.errors import InputError
from weather_cycle.core.records.files import read_records
from weather_cycle.rig.records.replay import import_weather

CASES = Path(__file__).with_name("cases")


def rows(name):
    return [record.as_json() for record in read_records(CASES / name).records]


def at_noon(scene, name):
    import_weather(scene, read_records(CASES / name), date(2024, 6, 1), (12, 13))
    return weather_cycle.state(scene)


@pytest.mark.parametrize(
    "location",
    [
        "Testtown,-,XXX,made up,000000,52.30,4.80,1.0,3.0,Cfb",
        "Testtown,-,XXX,made up,000000,52.30,4.80,1.0,3.0,7",
        "Test, town,-,XXX,made up,062400,52.30,4.80,1.0,3.0",
        "Test, town,-,XXX,made up,unknown,52.30,4.80,1.0,3.0,Cfb",
    ],
)
def test_an_epw_s_place_is_found_whatever_stands_round_it(tmp_path, location):
    rest = (CASES / "epw-location-11-fields.epw").read_text().partition("\n")[2]
    (path := tmp_path / "town.epw").write_text(f"LOCATION,{location}\n{rest}")
    log = read_records(path)
    assert (log.place, log.time_zone) == ((52.3, 4.8), "+01:00")
    assert log.records[0].as_json()["utc"].startswith("2005-06-01T00:00")


def test_a_three_hourly_code_holds_until_the_next():
    later = rows("epw-three-hourly-codes.epw")[2:]
    assert [(each["kinds"], each["precip_mm_h"]) for each in later] == [(["rain"], None)] * 22


def test_an_epw_s_visibility_may_be_in_metres():
    assert {each["visibility_m"] for each in rows("epw-visibility-metres.epw")} == {9900, 200}
    assert "read as metres" in str(read_records(CASES / "epw-visibility-metres.epw").notes)


def test_an_airport_s_ceiling_in_an_epw_is_clear_air(scene):
    assert at_noon(scene, "epw-airport-ceiling.epw").visibility_m > 30_000


@pytest.mark.parametrize("zone", ["", "Asia/Tokyo"])
def test_noon_in_tokyo_is_day_though_the_file_is_in_gmt(scene, zone):
    scene.weather_cycle.time_zone = zone
    assert at_noon(scene, "open-meteo-default-gmt.csv").sun_elevation > 70
    assert scene.weather_cycle.time_zone == zone


def test_hourly_and_quarter_hourly_blocks_are_merged():
    merged = rows("open-meteo-two-blocks.csv")
    assert len(merged) == 96
    assert {(r["wind_speed_m_s"], r["cloud_cover"]) for r in merged[:93]} == {(3.0, 0.9)}


def test_aviation_weather_json():
    log = read_records(CASES / "awc-metars.json")
    assert log.place == pytest.approx((39.85, -104.66), abs=0.05)
    times = [each["utc"][:16] for each in rows("awc-metars.json")]
    assert times == ["2024-06-01T12:53", "2024-06-01T13:53", "2024-06-01T14:53"]


def test_aviation_json_under_a_comment_is_refused_and_not_read_in_part(tmp_path):
    (path := tmp_path / "a.json").write_text(
        "// Denver\n" + (CASES / "awc-metars.json").read_text()
    )
    with pytest.raises(InputError, match="not valid JSON"):
        read_records(path)


def test_isd_with_its_metars():
    first = rows("isd-global-hourly.csv")[0]
    assert first == {
        "utc": "2024-06-01T10:50:00+00:00", "cloud_cover": 0.75, "precip_mm_h": None,
        "wind_speed_m_s": 5.1, "wind_from_deg": 220, "temperature_c": 15, "visibility_m": 4000,
        "kinds": ["rain"],
    }  # fmt: skip


def test_isd_from_a_synoptic_station(tmp_path):
    (path := tmp_path / "isd.csv").write_text(
        "STATION,DATE,REPORT_TYPE,WND,VIS,TMP,AA1,GF1,MW1\n"
        '1,2024-01-01T06:00:00,FM-12,"999,9,V,0010,1","000300,3,9,9","-0025,1","01,0012,9,1",'
        '"06,99,1","73,1"\n'
    )
    assert read_records(path).records[0].as_json() == {
        "utc": "2024-01-01T06:00:00+00:00", "cloud_cover": 0.75, "precip_mm_h": 1.2,
        "wind_speed_m_s": 1, "wind_from_deg": None, "temperature_c": -2.5, "visibility_m": None,
        "kinds": ["snow"],
    }  # fmt: skip


@pytest.mark.parametrize(
    "garbled",
    ["202007151251 KJFK 101251Z 08015KT", "KJFK 451251Z 08015KT", "KJFX 101251Z 08015KT", "K#~ 1"],
)
def test_a_garbled_metar_is_named_and_left_out(tmp_path, garbled):
    lines = [f"20200710{hour:02}51 KJFK 10{hour:02}51Z 08015KT 10SM CLR" for hour in range(12)]
    (path := tmp_path / "jfk.txt").write_text("\n".join([*lines[:4], garbled, *lines[4:]]))
    log = read_records(path)
    assert len(log.records) == 12
    assert "line 5" in str(log.notes).lower()
