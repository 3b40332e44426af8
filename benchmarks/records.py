"""How long weather files take to read, and a day and a year of them to key."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import bpy

import weather_cycle
from weather_cycle.core.errors import InputError
from weather_cycle.core.records.files import MAX_FILE_BYTES, read_records
from weather_cycle.rig.records.replay import import_weather

YEAR_H = 8760


class Hour(NamedTuple):
    utc: datetime
    celsius: int
    knots: int
    from_deg: int
    hundredths_inch: int

    @property
    def codes(self) -> str:
        return "-RA BR" if self.hundredths_inch else ""

    @property
    def metar(self) -> str:
        return (
            f"KJFK {self.utc:%d%H}51Z {self.from_deg:03}{self.knots:02}KT 8SM {self.codes} FEW012 "
            f"BKN037 OVC070 {self.celsius:02}/00 A2949 RMK AO2 SLP984 "
            f"P{self.hundredths_inch:04} T0{self.celsius:02}00000"
        )


def weather(count: int) -> Iterator[Hour]:
    random = Random(1)
    for index in range(count):
        yield Hour(
            datetime(2001, 1, 1) + timedelta(hours=index),
            random.randrange(35),
            random.randrange(1, 30),
            random.randrange(10, 361, 10),
            random.randrange(1, 30) * (random.random() < 0.1),
        )


def epw(hours: list[Hour]) -> list[str]:
    return ["LOCATION,New York,NY,USA,,744860,40.6,-73.8,-5,3", "DATA PERIODS,1,1"] + [
        f"{h.utc:%Y,%m,%d},{h.utc.hour + 1},0,{'?9' * 25},{h.celsius},0,50,99500,{'0,' * 10}"
        f"{h.from_deg},{h.knots / 2},9,9,24.1,2740,9,999999999,40,0,0,88,999,"
        f"{h.hundredths_inch / 4},1"
        for h in hours
    ]


def open_meteo_csv(hours: list[Hour]) -> list[str]:
    return [
        "latitude,longitude,elevation,utc_offset_seconds,timezone\n40.6,-73.8,3,0,GMT\n",
        "time,temperature_2m (°C),wind_speed_10m (kn),wind_direction_10m (°),precipitation (mm),"
        "cloud_cover (%),weather_code (wmo code),visibility (m)",
        *(f"{h.utc:%Y-%m-%dT%H:%M},{','.join(map(str, h[1:]))},80,3,9000" for h in hours),
    ]


def open_meteo_json(hours: list[Hour]) -> list[str]:
    names = ("time", "temperature_2m", "wind_speed_10m", "wind_direction_10m", "precipitation")
    hourly = dict(zip(names, zip(*hours, strict=True), strict=True))
    document = {"latitude": 40.6, "longitude": -73.8, "utc_offset_seconds": 0, "hourly": hourly}
    return [json.dumps(document, default=datetime.isoformat)]


def metar(hours: list[Hour]) -> list[str]:
    return [f"{h.utc:%Y%m%d%H}51 METAR {h.metar}=" for h in hours]


def iem(hours: list[Hour]) -> list[str]:
    return [f"station,valid,tmpf,drct,sknt,p01i,vsby,skyc1,wxcodes,{'other,' * 20}metar"] + [
        f"JFK,{h.utc:%Y-%m-%d %H}:51,{h.celsius * 1.8 + 32:.2f},{h.from_deg},{h.knots},"
        f"{h.hundredths_inch / 100},8.00,OVC,{h.codes},{'12.00,' * 20}{h.metar}"
        for h in hours
    ]


def lcd(hours: list[Hour]) -> list[str]:
    names = "DryBulbTemperature WindDirection WindSpeed Precipitation Visibility SkyConditions"
    hourly = ",".join(f"Hourly{name}" for name in [*names.split(), "PresentWeatherType"])
    return [f"STATION,DATE,REPORT_TYPE,{hourly},{'Other,' * 113}REM"] + [
        f"74486094789,{h.utc - timedelta(hours=5):%Y-%m-%dT%H}:51:00,FM-15,"
        f"{h.celsius * 1.8 + 32:.0f},{h.from_deg},{h.knots},{h.hundredths_inch / 100},8,"
        f"OVC:08 70,{h.codes},{',' * 113}METAR {h.metar}"
        for h in hours
    ]


def processor_s(work: Callable[[], object], runs: int) -> float:
    """The mean of some runs, in this process's own time, so that other work does not count."""
    times_s = []
    for _ in range(runs):
        start_s = time.process_time()
        work()
        times_s.append(time.process_time() - start_s)
    return sum(times_s) / runs


def refuse(path: Path) -> None:
    try:
        read_records(path)
    except InputError:
        return
    raise AssertionError("The oversized file was read.")


def main() -> None:
    hours = list(weather(10 * YEAR_H))
    with tempfile.TemporaryDirectory() as folder:
        year, decade = Path(folder, "year"), Path(folder, "decade")
        for write in (epw, open_meteo_csv, open_meteo_json, metar, iem, lcd):
            year.write_text("\n".join(write(hours[:YEAR_H])), encoding="utf-8")
            decade.write_text("\n".join(write(hours)), encoding="utf-8")
            assert len(read_records(year).records) == YEAR_H
            # Equally long samples, so that a busy machine weighs on both alike.
            year_s = processor_s(partial(read_records, year), runs=20)
            ratio = processor_s(partial(read_records, decade), runs=2) / year_s
            print(f"{write.__name__}: a year {year_s:.2f} s; ten years {ratio:.1f} times that")

        with decade.open("wb") as file:
            file.truncate(MAX_FILE_BYTES + 1)
        print(f"Refusing a file past the limit: {processor_s(partial(refuse, decade), 1):.4f} s")

        weather_cycle.register()
        key = partial(import_weather, bpy.context.scene, read_records(year), date(2001, 1, 1))
        for span, span_h in (("day", 24), ("year", YEAR_H - 6)):
            print(f"Keying a {span}: {processor_s(partial(key, (0, span_h)), runs=1):.2f} s")


if __name__ == "__main__":
    main()
