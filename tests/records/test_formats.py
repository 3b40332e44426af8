"""Each format as its producers write it, and as people save it again."""

import json
from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from weather_cycle.batch.cli import run
from weather_cycle.core.errors import InputError
from weather_cycle.core.records.files import MAX_FILE_BYTES, read_records

SHARED_FILES = (
    "chicago.epw",
    "long_beach_2021.epw",
    "mannheim.epw",
    "iem_asos_jfk.txt",
    "noaa_lcd_atlanta_3876540.csv",
    "open-meteo-40.74N74.04W51m.csv",
    "open-meteo-52.52N13.42E38m.csv",
    "open-meteo-nyc.json",
)
# The true values come from each row's METAR; LCD's own columns are in whole °F and mph.
TOLERANCES = {
    "cloud_cover": 0.001,
    "precip_mm_h": 0.001,
    "wind_speed_m_s": 0.23,
    "wind_from_deg": 0,
    "temperature_c": 0.06,
    "visibility_m": 0.01,
}

IEM = """station,valid,tmpf,drct,sknt,p01i,vsby,skyc1,skyc2,wxcodes,metar
JFK,2020-07-22 21:51,86.00,190.00,13.00,0.00,10.00,FEW,BKN,M,KJFK 222151Z 19013KT 10SM BKN250
JFK,2020-07-22 22:21,77.00,290.00,33.00,0.20,2.00,OVC,M,+TSRA BR,KJFK 222221Z 29033KT 2SM +TSRA
JFK,2020-07-22 22:51,68.00,0.00,0.00,0.30,1.50,OVC,M,-RA,KJFK 222251Z 00000KT 1 1/2SM -RA
JFK,2020-07-22 23:51,68.00,M,3.00,T,10.00,SCT,M,VCTS,KJFK 222351Z VRB03KT 10SM VCTS
"""
OPEN_METEO = """latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation
59.9,10.75,20.0,7200,Europe/Oslo,CEST

time,temperature_2m (°F),precipitation (inch),weathercode (wmo code),windspeed_10m (mp/h)
2024-06-13T10:00,50.0,0.000,3,10.0
2024-06-13T11:00,59.0,0.100,63,NaN

time,weathercode (wmo code),precipitation_sum (inch)
2024-06-13,63,0.100
"""
OGIMET = """# Query made at 01/05/2024 10:00:00 UTC
# ENZZ, Somewhere (Norway)
# WMO index: 01384
# Latitude 60-12-00N. Longitude 011-06-00E. Altitude 202 m.
202401010020 METAR COR ENZZ 010020Z 02005MPS 0800 -SN FZFG VV003 M07/M08 Q1002=
202401010020 METAR ENZZ 010020Z 02005MPS 0800 -SN FZFG VV003 07/M08 Q1002=
202312312350 METAR ENZZ 312350Z VRB02KT 9999 VCSH FEW030 M05/M07 Q1003 RERA
                        TEMPO 2000 +TSRA OVC005=
202312312320 METAR ENZZ 312320Z NIL=
202312312300 TAF ENZZ 312300Z 0100/0124 02005KT 9999 +RA OVC030=
202312312250 METAR ENZZ 312250Z AUTO 36010KT //// NCD M04/M07 Q1003=
"""
LCD_HEADER = (
    "STATION,DATE,LATITUDE,LONGITUDE,NAME,REPORT_TYPE,HourlyAltimeterSetting,"
    "HourlyDryBulbTemperature,HourlyPrecipitation,HourlyPresentWeatherType,HourlySkyConditions,"
    "HourlyVisibility,HourlyWindDirection,HourlyWindSpeed,REM\n"
)
LCD = LCD_HEADER + (
    'USW00014939,2023-01-02T00:00:00,40.85,-96.75,"LINCOLN, NE US",SOD,,,,,,,,,\n'
    'USW00014939,2023-01-02T16:54:00,40.85,-96.75,"LINCOLN, NE US",FM-15,1009.1,-2.0,1.5s,'
    "-SN:03 BR:1 |SN |,OVC:08 1.2,3.219V,VRB,2.6,METAR KLNK 022254Z VRB05KT 2SM M02/M03 A2980\n"
)


def epw(*rows, a_hour=1):
    """A row is its stamp, weather codes, depth and period."""
    lines = [
        "LOCATION,Kathmandu,-,NPL,X,444540,27.7,85.4,5.75,1337",
        f"DATA PERIODS,1,{a_hour},Data,Sunday,1/1,12/31",
    ]
    lines += [
        f"{stamp},?9,8.5,0,50,99500,{'0,' * 10}270,2.5,99,9,9999,0,0,{codes},0,0,0,0,0,{rain}"
        for stamp, codes, rain in rows
    ]
    return "\n".join(lines)


EPW = epw(("1999,12,31,23,60", "999999999", "0,1"), ("1999,12,31,24,60", "19999999", "3.5,1"))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "weather.txt"

    def read(text, *choices, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_records(path, *choices)

    return read


def rows(log):
    return [record.as_json() for record in log.records]


def column(log, name):
    return [row[name] for row in rows(log)]


@pytest.mark.parametrize("name", SHARED_FILES)
def test_real_files_give_their_true_values(shared_data, name):
    truth = json.loads((shared_data / "weather/expected.json").read_text())[name]
    log = read_records(shared_data / "weather" / name)
    by_time = {row["utc"]: row for row in rows(log)}
    assert len(by_time) == truth["records"]
    assert Counter(k for row in by_time.values() for k in row["kinds"]) == truth["records_by_kind"]
    if "latitude" in truth:
        assert log.place == (truth["latitude"], truth["longitude"])
    for sample in truth["samples"]:
        row = by_time[sample["utc"]]
        assert row["kinds"] == sample["kinds"]
        if sample["why"] == "leap day" and sample.get("p01i_raw") == "0.00":
            sample["precip_mm_h"] = 0.0  # a dry hour's METAR has no amount, but its column does
        if name == "long_beach_2021.epw" and sample["visibility_raw"] != 777.7:  # unlimited
            sample["visibility_m"] = sample["visibility_raw"]  # this file's are metres
        for field, tolerance in TOLERANCES.items():
            assert row[field] == pytest.approx(sample[field], abs=tolerance), (sample["why"], field)


def test_iem_lists_an_amount_only_for_whole_hours(read):
    log = read(IEM)
    assert column(log, "precip_mm_h") == [0, None, 7.62, 0]
    assert [r.fallen_mm for r in log.records[1:3]] == pytest.approx([5.08, 2.54])
    assert column(log, "kinds") == [[], ["thunder", "rain"], ["rain"], []]
    assert column(log, "wind_from_deg") == [190, 290, None, None]
    assert log.place == pytest.approx((40.64, -73.76), abs=0.01)
    assert "no coordinates" in log.notes[0]


def test_iem_in_local_time_is_put_right_by_its_metars(read):
    local = IEM
    for hour in (21, 22, 23):
        local = local.replace(f" {hour}:", f" {hour - 4}:")
    assert rows(read(local)) == rows(read(IEM))
    assert read(local).time_zone == "-04:00"


def test_iem_with_a_stated_zone_metric_columns_and_the_repeated_hour(read):
    log = read(
        "#DEBUG: Time Zone     -> America/New_York\nstation\tvalid\tlon\tlat\ttmpc\tp01m\tsped\n"
        + "JFK\t2019-11-03 01:51\t-73.5\t40.5\t10.00\t2.54\t10.00\n" * 2
    )
    assert column(log, "utc") == ["2019-11-03T05:51:00+00:00", "2019-11-03T06:51:00+00:00"]
    assert log.records[0][2:6] == (2.54, pytest.approx(4.4704), None, 10)
    assert (log.place, log.time_zone) == ((40.5, -73.5), "America/New_York")


def test_iem_takes_what_its_columns_lack_from_the_metar(read):
    log = read("station,valid,metar\nEGLL,2020-01-01 00:50,EGLL 010050Z 09010KT CAVOK M01/M02")
    assert log.records[0][1:7] == (0, None, pytest.approx(5.144, abs=0.001), 90, -1, 10_000)


def test_a_gauge_that_reads_zero_through_all_the_rain_is_no_gauge(read):
    log = read("station,valid,p01i,wxcodes\nEGLL,2020-01-01 00:50,0.00,+RA")
    assert column(log, "precip_mm_h") == [None]
    assert "0 even while rain" in " ".join(log.notes)


def test_five_minute_reports_do_not_pass_for_the_hourly_one(read):
    minutes = sorted([*range(0, 60, 5), 53])
    lines = [f"ORD,2020-01-01 0{h}:{m:02},0.01" for h in range(3) for m in minutes]
    log = read("\n".join(["station,valid,p01i", *lines]))
    assert {row["utc"][14:16] for row in rows(log) if row["precip_mm_h"]} == {"53"}


def test_several_stations_are_never_mixed(read):
    both = IEM + "LGA,2020-07-22 21:51,32.00,M,M,M,M,M,M,M,M\n"
    with pytest.raises(InputError, match="2 stations: 'JFK', 'LGA'"):
        read(both)
    assert rows(read(both, "kjfk")) == rows(read(IEM))
    assert column(read(both, "LGA"), "temperature_c") == [0]


def test_open_meteo_uses_its_units_and_its_one_offset(read):
    log = read(OPEN_METEO)
    assert column(log, "utc") == ["2024-06-13T08:00:00+00:00", "2024-06-13T09:00:00+00:00"]
    assert column(log, "temperature_c") == [10, 15]
    assert column(log, "precip_mm_h") == [0, 2.54]
    assert column(log, "wind_speed_m_s") == [4.4704, None]
    assert (log.place, log.time_zone) == ((59.9, 10.75), "Europe/Oslo")
    assert "Not in the file: cloud cover, wind direction, visibility." in log.notes


def test_open_meteo_with_several_locations_and_models(read):
    text = (
        "location_id,latitude,longitude,utc_offset_seconds,timezone\n0,1,2,0,GMT\n1,3,4,0,GMT\n\n"
        "location_id,time,cloud_cover_low_icon_eu (%),cloud_cover_icon_eu (%),"
        "cloud_cover_gfs_global (%),precipitation_probability_icon_eu (%)\n"
        "0,2024-01-01T00:00,1,10,20,99\n1,2024-01-01T00:00,1,30,40,99\n"
    )
    chosen = read(text, "1/gfs_global")
    assert (chosen.place, column(chosen, "cloud_cover")) == ((3, 4), [0.4])
    first = read(text, "0")
    assert first.records[0][1:3] == (0.1, None)
    assert "icon_eu is used" in first.notes[0]
    with pytest.raises(InputError, match="models are icon_eu, gfs_global"):
        read(text, "0/ecmwf")


def test_open_meteo_json_with_unix_times_quarter_hours_and_parts_of_the_precipitation(read):
    block = {"time": [1704067200, 1704068100], "rain": [0.5, None], "snowfall": [0.7, None]}
    units = {"time": "unixtime", "rain": "mm", "snowfall": "cm"}
    place = {"utc_offset_seconds": 3600, "minutely_15": block, "minutely_15_units": units}
    log = read(json.dumps([{}, place]), "1")
    assert column(log, "utc")[0] == "2024-01-01T00:00:00+00:00"
    assert column(log, "precip_mm_h") == [6, None]


def test_a_metar_archive_keeps_only_what_was_observed(read):
    log = read(OGIMET)
    assert [time[:16] for time in column(log, "utc")] == [
        "2023-12-31T22:50",
        "2023-12-31T23:50",
        "2024-01-01T00:20",
    ]
    assert column(log, "kinds") == [[], [], ["snow", "fog"]]
    assert column(log, "temperature_c") == [-4, -5, -7]
    assert column(log, "visibility_m") == [None, 10_000, 800]
    assert column(log, "cloud_cover") == [0, 0.1875, 1]
    assert log.records[2].wind_speed_m_s == 5
    assert log.place == pytest.approx((60.2, 11.1))


@pytest.mark.parametrize(
    "before",
    ["2020/07/10 18:51\n", "KJFK,2020,07,10,18,51,METAR ", "2020-07-10T18:51Z ", "10/07/2020 "],
)
def test_each_way_of_dating_a_metar(read, before):
    log = read(f"{before}KJFK 101851Z 08015G25KT 1 1/2SM +RA 24/23 A2979 RMK P0081 T02390228")
    assert column(log, "utc") == ["2020-07-10T18:51:00+00:00"]
    assert log.records[0][2:7:2] == pytest.approx((20.574, 80, 2414.016), abs=0.01)
    assert log.records[0].temperature_c == 23.9


def test_undated_metars_need_a_date_and_run_over_the_months_end(read):
    text = "KJFK 292351Z 08015KT 10SM CLR 04/03\nKJFK 010051Z 08015KT 10SM CLR 04/03"
    with pytest.raises(InputError, match="no month or year"):
        read(text)
    days = [time[:10] for time in column(read(text, "", date(2020, 3, 1)), "utc")]
    assert days == ["2020-02-29", "2020-03-01"]


@pytest.mark.parametrize("without", ["", "METAR KLNK 022254Z VRB05KT 2SM M02/M03 A2980"])
def test_lcd_version_2_is_metric(read, without):
    log = read(LCD.replace(without, ""))
    assert column(log, "utc") == ["2023-01-02T22:54:00+00:00"]
    assert log.records[0][1:7] == (1, 1.5, 2.6, None, -2, 3219)
    assert (column(log, "kinds"), log.time_zone) == ([["snow"]], "-06:00")
    assert any("from the longitude" in note for note in log.notes) == bool(without)


def test_lcd_in_its_oldest_layout(read):
    log = read(
        "STATION,LATITUDE,LONGITUDE,DATE,REPORTTPYE,HOURLYVISIBILITY,HOURLYPRSENTWEATHERTYPE,"
        "HOURLYDRYBULBTEMPF,HOURLYDRYBULBTEMPC,HOURLYWindSpeed,HOURLYPrecip\n"
        "WBAN:94789,40.6,-73.8,2016-01-23 09:51,FM-15,0.25,BL:5 SN:03 FG:2 |FG:30 |,23,-5.0,10,0.1"
    )
    assert log.records[0][2:7] == pytest.approx((2.54, 4.4704, None, -5, 402.336))
    assert column(log, "kinds") == [["fog"]]  # the snow is only blowing


def test_epw_hour_24_is_the_next_midnight_and_codes_regain_their_zeros(read):
    log = read(EPW)
    assert column(log, "utc")[1] == "1999-12-31T18:15:00+00:00"
    assert column(log, "kinds") == [[], ["thunder", "rain"]]
    assert log.records[1][1:7] == (None, 3.5, 2.5, 270, 8.5, None)
    assert log.time_zone == "+05:45"


def test_epw_with_coded_rain_and_never_a_depth_has_no_gauge(read):
    assert [record.fallen_mm for record in read(EPW).records] == [0, 3.5]
    log = read(EPW.replace("3.5,1", "0,1"))
    assert [record.fallen_mm for record in log.records] == [None, None]
    assert "the codes set the rate" in log.notes[0]


def test_epw_amounts_over_other_periods_become_rates(read):
    dry = "999999999"
    totals = [("2001,1,1,1,0", dry, "999,99"), ("2001,1,1,2,0", dry, "999,99")]
    assert column(read(epw(*totals, ("2001,1,1,3,0", dry, "6,3"))), "precip_mm_h") == [2, 2, 2]
    halves = read(epw(("2001,1,1,7,30", dry, "1,99"), ("2001,1,1,7,60", dry, "2,99"), a_hour=2))
    assert column(halves, "precip_mm_h") == [2, 4]
    assert [time[11:16] for time in column(halves, "utc")] == ["00:45", "01:15"]


@pytest.mark.parametrize("text", [IEM, OPEN_METEO, EPW], ids=["iem", "open-meteo", "epw"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: "My weather\n\n" + text.replace(",", "\t").upper(),
        lambda text: text.replace("2020-07-22", "7/22/2020").replace("2024-06-13T", "13.06.2024 "),
    ],
)
def test_a_resaved_file_reads_the_same(read, text, resave):
    assert rows(read(resave(text))) == rows(read(text))


def test_a_degree_sign_saved_by_windows_keeps_its_unit(read):
    assert rows(read(OPEN_METEO, encoding="cp1252")) == rows(read(OPEN_METEO))


def test_impossible_values_and_gaps_are_named(read):
    log = read("station,valid,tmpf\nJFK,2020-01-01 00:51,999\nJFK,2020-01-01 09:51,32")
    assert column(log, "temperature_c") == [None, 0]
    notes = " ".join(log.notes)
    assert "Impossible values of temperature" in notes
    assert "9 hours, from 2020-01-01 00:51 UTC" in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n1,2", "No header"),
        (IEM.replace("86.00", "#DIV/0!"), "Line 2, tmpf: '#DIV/0!' is not a number"),
        (IEM.replace("2020-07-22", "1/2/2020"), "day first or month first"),
        (IEM.replace(",", ";").replace("86.00", "8,6").replace("1.50", "1.500"), "decimal comma"),
        (IEM[:-60], "Line 5 has 3 fields"),
        (IEM + "Total" + "," * 10, "Line 6, valid"),
        (OPEN_METEO.replace("(°F)", "(K)"), "unit of temperature_2m"),
        (OPEN_METEO.replace("59.9", "599"), "latitude"),
        ("time,precipitation_sum (mm)\n2024-06-13,1", "only daily"),
        ('{"error": true, "reason": "No data"}', "No data"),
        ('{"hourly": {"time": ["2024-01-01T00:00"], "rain": []}}', "rain has 0 values"),
        ('{"hourly": ', "not valid JSON"),
        (EPW.replace("31,24", "31,25"), "Line 4"),
        (EPW[:-9], "Line 4 has"),
        ("202007151851 KJFK 101851Z 08015KT", "not the METAR's day"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_file_and_the_cause(read, text, cause):
    with pytest.raises(InputError, match=r"weather\.txt") as refusal:
        read(text)
    assert cause in str(refusal.value)


def test_an_oversized_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="at most 100 MB"):
        read_records(tmp_path / "huge.csv")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([IEM, OPEN_METEO, OGIMET, LCD, EPW]),
    st.integers(0, 600),
    st.integers(0, 12),
    st.text('0123456789,;\n\t"-./: MTZe\0²', max_size=5),
)
def test_damage_gives_valid_records_or_a_message(read, text, at, length, noise):
    at %= len(text)
    try:
        listed = rows(read(text[:at] + noise + text[at + length :]))
    except InputError:
        return
    assert len({row["utc"] for row in json.loads(json.dumps(listed, allow_nan=False))}) == len(
        listed
    )
    assert all(0 <= (row["cloud_cover"] or 0) <= 1 for row in listed)


def test_the_command_prints_records_and_keeps_notes_apart(tmp_path, capsys):
    (tmp_path / "asos.txt").write_text(IEM)
    assert run(["records", str(tmp_path / "asos.txt"), "--station", "JFK"]) == 0
    printed = capsys.readouterr()
    lines = [json.loads(line) for line in printed.out.splitlines()]
    assert [list(line) for line in lines] == [["utc", *TOLERANCES, "kinds"]] * 4
    assert printed.err.startswith("note: ")
