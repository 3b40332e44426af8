"""How rain and snow move, and how they render."""

import math

import bpy
import numpy as np
import pytest

from tests.support.shots import moon_at, sun_at
from tests.support.storm import (
    ENGINES,
    add_box,
    corners,
    drops_alone,
    particles,
    rain_on,
    refresh,
    within,
)
from tests.support.studio import (
    add_card,
    aim,
    brightness,
    render,
    set_controls,
    stops_between,
)
from weather_cycle.core.controls import parse_control
from weather_cycle.core.errors import InputError
from weather_cycle.rig.precipitation.particles import FEATURE as STORM
from weather_cycle.rig.scene.objects import rig_objects


@pytest.fixture
def rain(rigged):
    return rain_on(rigged)


def trails(scene, part="WC Rain"):
    """The middles of the particles near the camera, and their long sides, pointing down."""
    quads = corners(scene, part)
    quads = quads[np.linalg.norm(quads[:, 0] - (0, 0, 1.7), axis=1) < 3]
    sides = quads[:, 1:] - quads[:, :-1]
    longest = sides[np.arange(len(sides)), np.linalg.norm(sides, axis=2).argmax(axis=1)] / 1.2
    return quads.mean(axis=1), longest * -np.sign(longest[:, 2:])


# Gunn and Kinzer's speed for the median drop of Marshall and Palmer.
@pytest.mark.parametrize(("mm_h", "m_s"), [(0.5, 3.2), (7.6, 5.1), (50, 6.6)])
def test_a_streak_is_the_fall_during_the_shutter(rain, mm_h, m_s):
    set_controls(rain, weather_mode="DETAILED", precipitation_mm_h=mm_h, wind_m_s=0)
    for shutter in (0.5, 1.0):
        rain.render.motion_blur_shutter = shutter
        assert -np.median(trails(rain)[1][:, 2]) == pytest.approx(m_s * shutter / 24, rel=0.12)


def test_each_drop_goes_on_along_its_streak_and_stays_put_as_the_camera_moves(rain):
    set_controls(rain, wind=0.3, drop_count=3000)
    rain.frame_set(500)
    places, falls = trails(rain)
    rain.camera.location.x += 0.1
    rain.frame_set(501)
    later = particles(rain, "WC Rain")
    misses = np.linalg.norm((places + 2 * falls)[:, None] - later, axis=2).min(axis=1)
    assert np.mean(misses < 0.02) > 0.8  # the rest have left their box


def test_snow_sleet_and_rain_follow_the_temperature(rain):
    counts = []
    for temperature in (-5, 1, 5):
        rain.weather_cycle.temperature = temperature
        counts.append([len(particles(rain, part)) > 0 for part in ("WC Snow", "WC Rain")])
    assert counts == [[True, False], [True, True], [False, True]]
    # A flake is drawn over a tenth of the shutter, so this shows two frames of its flight.
    rain.weather_cycle.temperature, rain.render.motion_blur_shutter = -5, 20.0
    flights = trails(rain, "WC Snow")[1] * 12
    assert -np.median(flights[:, 2]) == pytest.approx(1, abs=0.2)
    assert flights[:, 0].std() > 0.1  # they flutter, even in still air


def test_a_dry_frame_has_no_particles_and_the_viewport_has_fewer(rain):
    full = len(particles(rain, "WC Rain"))
    rain.weather_cycle.viewport_density = 0.25
    assert len(particles(rain, "WC Rain")) == pytest.approx(full / 4, rel=0.1)
    rain.weather_cycle.weather = 1
    present = {part.name for part in STORM.objects} & rig_objects(rain).keys()
    assert "WC Rain" in present
    assert not any(len(particles(rain, name)) for name in present)


def test_an_absurd_count_is_refused_with_the_limit():
    with pytest.raises(InputError, match="2000000"):
        parse_control("drop_count", "1e9")


@pytest.mark.parametrize(("lens", "height"), [(14, 1.7), (300, 1.7), (35, 400)])
def test_rain_fills_the_frame_of_any_lens_at_any_height(rain, lens, height):
    aim(rain, lens=lens, at=(0, 0, height))
    quarters = abs(drops_alone(rain, 48, samples=1)).reshape(2, 24, 2, 24)
    assert (quarters > 1e-4).mean(axis=(1, 3)).min() > 0.25


def test_gusts_gather_the_rain_into_sheets(rain):
    def unevenness():
        drops = within(particles(rain, "WC Rain"), (-12, 9, -8), (12, 29, 12))
        mesh = rig_objects(rain)["WC Rain"].evaluated_get(rain.view_layers[0].depsgraph).data
        opacity = np.array([each.value for each in mesh.attributes["wc_opacity"].data])[::4]
        cells, _ = np.histogramdd(
            particles(rain, "WC Rain")[:, :2], 4, [(-8, 8), (12, 28)], weights=opacity
        )
        assert len(drops) > 300
        return cells.std() / cells.mean()

    set_controls(rain, wind=0.5, drop_count=100_000)
    steady = unevenness()
    rain.weather_cycle.gustiness = 1
    assert unevenness() > 1.4 * steady


@pytest.mark.parametrize("engine", ENGINES)
def test_a_lamp_behind_the_drops_lights_them_more_than_one_in_front(rain, engine):
    set_controls(rain, **sun_at(-30), **moon_at(-30), adaptation=0)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(-70), 0, 0))
    behind = brightness(render(rain, 32, samples=2, engine=engine))
    bpy.context.object.rotation_euler.x *= -1
    assert behind > 4 * brightness(render(rain, 32, samples=2, engine=engine))


@pytest.mark.parametrize("engine", ENGINES)
def test_rendered_rain_slants_keeps_out_of_a_shed_and_repeats_in_any_order(rain, engine):
    options = {"samples": 64 if engine == "CYCLES" else 4, "engine": engine}
    set_controls(rain, wind=0.4, wind_direction=270, drop_count=4000, splashes=0)
    rain.frame_set(7)
    streaks = drops_alone(rain, 96, **options)
    down, right = (each[8:-8, 8:-8] for each in np.gradient(streaks))
    lean = math.degrees(math.atan2(-2 * (down * right).sum(), (right**2 - down**2).sum()) / 2)
    assert lean == pytest.approx(math.degrees(math.atan2(25 * 0.4**1.5, 6.6)), abs=7)

    first = render(rain, 32, **options)
    rain.frame_set(90)
    assert not np.array_equal(render(rain, 32, **options), first)
    rain.frame_set(7)
    assert np.array_equal(render(rain, 32, **options), first)

    rain.render.use_motion_blur = True
    blurred = drops_alone(rain, 96, **options)
    assert stops_between(abs(blurred).mean(), abs(streaks).mean()) < 0.3
    assert np.corrcoef(blurred.ravel(), streaks.ravel())[0, 1] > 0.7
    rain.render.use_motion_blur = False

    add_box((0, 2, 2), (9, 9, 4))
    refresh()
    bpy.ops.object.light_add(type="POINT", location=(0, 5, 3))
    assert abs(drops_alone(rain, 32, **options)).max() < 0.01 * abs(streaks).max()


@pytest.mark.parametrize("engine", ENGINES)
def test_splashes_show_on_the_ground(rain, engine):
    add_card(size=50, color=0.01)
    refresh()
    aim(rain, pitch=-20, at=(0, 0, 0.5))
    for part in ("WC Rain", "WC Veils"):
        rig_objects(rain)[part].hide_render = True
    rain.weather_cycle.drop_count = 100_000
    splashes = drops_alone(rain, 48, samples=2, engine=engine)
    assert (splashes[14:] > 1e-3).mean() > 0.1
    assert abs(splashes[:8]).max() < 1e-4
