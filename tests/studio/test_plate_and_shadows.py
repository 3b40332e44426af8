"""Matching a photograph, and the shadow study."""

import struct

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import add_box, pixels, save, small_shot
from tests.support.studio import aim
from weather_cycle.batch.cli import run


def directory(start, entries):
    """A TIFF directory. Text is ASCII, a list is rationals, and a number is a long."""
    table, data, end = b"", b"", start + 6 + 12 * len(entries)
    for tag, value in sorted(entries.items()):
        if isinstance(value, str):
            kind, count, raw = 2, len(value) + 1, value.encode() + b"\0"
        elif isinstance(value, list):
            kind, count = 5, len(value)
            raw = b"".join(struct.pack("<II", round(each * 100), 100) for each in value)
        else:
            kind, count, raw = 4, 1, struct.pack("<I", value)
        place = raw.ljust(4, b"\0") if len(raw) <= 4 else struct.pack("<I", end + len(data))
        table, data = (
            table + struct.pack("<HHI", tag, kind, count) + place,
            data + raw * (len(raw) > 4),
        )
    return (struct.pack("<H", len(entries)) + table + bytes(4) + data).ljust(400, b"\0")


def photograph(path, exif, gps):
    image = bpy.data.images.new("Photo", 60, 40)
    image.file_format = "JPEG"
    image.save(filepath=str(path))
    tiff = b"II*\0\x08\0\0\0" + directory(8, {0x8769: 408, 0x8825: 808})
    block = b"Exif\0\0" + tiff + directory(408, exif) + directory(808, gps)
    header = b"\xff\xd8\xff\xe1" + struct.pack(">H", len(block) + 2)
    path.write_bytes(header + block + path.read_bytes()[2:])
    return str(path)


SYDNEY = {1: "S", 2: [33, 51, 36], 3: "E", 4: [151, 12, 36], 0x10: "T", 0x11: [300]}
TIME = {0x9003: "2024:12:21 12:53:00"}


@pytest.mark.parametrize(
    ("exif", "gps"),
    [
        ({0x9011: "+11:00", 0xA405: 50}, {}),
        (
            {0x920A: [25], 0xA002: 6000, 0xA003: 4000, 0xA20E: [8466.67]},
            {7: [1, 52, 58], 0x1D: "2024:12:21"},
        ),
    ],
    ids=["a phone", "a camera"],
)
def test_a_photograph_sets_the_sun_north_and_the_lens(rigged, tmp_path, exif, gps):
    camera = aim(rigged, azimuth=30)
    bpy.ops.weather_cycle.match_plate(
        filepath=photograph(tmp_path / "a.jpg", TIME | exif, SYDNEY | gps)
    )
    state = weather_cycle.state(rigged)
    # Solar noon of midsummer: 90 - 33.86 + 23.44 degrees up, in the north.
    assert state.sun_elevation == pytest.approx(79.58, abs=0.05)
    assert (state.sun_azimuth + 180) % 360 == pytest.approx(180, abs=1.5)
    assert rigged.weather_cycle.north == pytest.approx(90, abs=0.01)
    assert camera.data.lens == pytest.approx(50, abs=0.1)
    assert (rigged.render.resolution_x, rigged.render.resolution_y) == (1920, 1280)


@pytest.mark.parametrize(
    ("exif", "gps", "cause"),
    [
        ({}, {}, "no EXIF"),
        (TIME, SYDNEY | {2: [95, 0, 0]}, "latitude"),
        (TIME | {0x9011: "+99:00"}, {}, "99"),
    ],
)
def test_a_photograph_that_is_refused_changes_nothing(rigged, tmp_path, exif, gps, cause):
    before = weather_cycle.state(rigged)
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.weather_cycle.match_plate(filepath=photograph(tmp_path / "a.jpg", exif, gps))
    assert weather_cycle.state(rigged) == before


def test_a_shadow_study(rigged, tmp_path):
    """On the equator at an equinox, the sun goes straight over from east to west."""
    small_shot(rigged)
    add_box(rigged, size=(1, 50, 10), at=(-5.5, 0, 0))
    add_box(rigged, size=(8, 60, 0.1), at=(6, 0, 0.001))  # paving
    options = ("--place=0,0", "--time-zone=UTC", "--dates=2026-03-20", "--hours=8,16", "--span=40")
    assert (
        run(["shadows", str(save(tmp_path / "a.blend")), f"--out={tmp_path / 'out'}", *options])
        == 0
    )
    hours = np.loadtxt(tmp_path / "out/sun-hours-2026-03-20.csv", delimiter=",")
    wall = hours[10].argmin() + 2  # columns are 25 cm
    from_wall_m = np.array([5, 10, 15])
    expected = 12 - np.degrees(np.arctan(10 / from_wall_m)) / 15
    assert hours[10, wall + 2 + 4 * from_wall_m] == pytest.approx(expected, abs=0.3)
    morning, evening = (
        pixels(tmp_path / f"out/2026-03-20-{t}.png")[:10].mean() for t in ("0800", "1600")
    )
    assert morning > 1.1 * evening
    assert pixels(tmp_path / "out/shadow-study.png").shape[1] == 2 * 484
    assert pixels(tmp_path / "out/sun-hours-2026-03-20.png").std() > 0.1
