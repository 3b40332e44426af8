import pytest

from weather_cycle.batch.cli import run
from weather_cycle.batch.options import parse_options


def parse(line):
    return parse_options(["state", *line.split()])


def test_values_may_begin_with_a_minus():
    controls = parse("--place -33.9,151.2 --time-zone -05:00 --set north=-20").controls
    assert controls == {"latitude": -33.9, "longitude": 151.2, "time_zone": "-05:00", "north": -20}


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("--from 05:30 --to 22:00", (5.5, 22)),
        ("--from 22:00 --to 4:15", (22, 28.25)),
        ("--from 6 --to 06:00:00", (6, 30)),
        ("--from 00:00 --to 24:00", (0, 24)),
    ],
)
def test_to_at_or_before_from_is_the_next_day(line, hours):
    assert parse(line).hours == hours


def test_only_keeps_its_order_and_drops_repeats():
    assert parse("--only 9,1,4-6,5").only == (9, 1, 4, 5, 6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.blend", "There is no file"),
        (".", "not a scene"),
        ("--preset pasing-storm", "Did you mean 'passing-storm'"),
        ("--set wether=1", "Did you mean 'weather'"),
        ("--set weather", "CONTROL=VALUE"),
        ("--set weather=9", "from 0 to 2"),
        ("--set hour=inf", "hour runs from"),
        ("--set weather=1 --set cloud_cover=1", "set weather_mode"),
        ("--set month=2 --set day=30", "no day 30"),
        ("--place 91,0", "latitude runs from -90 to 90"),
        ("--place 46,8,-71,2", "LAT,LON"),
        ("--time-zone Europe/Olso", "Europe/Oslo"),
        ("--time-zone +15:00", "14 hours"),
        ("--date 2026-02-30", "There is no date 2026-02-30"),
        ("--date 01/02/2026", "YYYY-MM-DD"),
        ("--date 1066-10-14", "year runs from"),
        ("--from 25:00", "00:00 to 24:00"),
        ("--to 12:00", "--to needs --from"),
        ("--from 12:00 --set hour=3", "Drop one"),
        ("--weather-file gone.epw", "gone.epw: There is no such file"),
        ("--weather-file gone.epw --set fog=1", "visibility_m instead"),
        ("--station JFK", "--station needs --weather-file"),
        ("--frames 0", "--frames"),
        ("--frames 999999", "200,000"),
        ("--only 9-3", "backwards"),
        ("--only 1,,2", "list of frames"),
        ("--only 1-999999999", "200,000"),
        ("--resolution 1080p", "WIDTHxHEIGHT"),
        ("--resolution 0x100", "4 to 16,384"),
        ("--resolution 100000x100", "4 to 16,384"),
        ("--samples -1", "--samples"),
        ("--engine workbench", "cycles"),
        ("--sample 3", "unrecognized arguments: --sample"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(line, cause, tmp_path, capsys):
    assert run(["render", "--out", str(tmp_path / "out"), *line.split()]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
    assert not any(tmp_path.iterdir())


def test_presets_lists_one_a_line(capsys):
    assert run(["presets"]) == 0
    kinds = dict(line.split()[:2] for line in capsys.readouterr().out.splitlines())
    assert (kinds["overcast"], kinds["passing-storm"]) == ("look", "story")
