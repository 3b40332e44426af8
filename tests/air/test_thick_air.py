"""Valley fog, dust, smoke and blown snow."""

import bpy
import numpy as np

from tests.support.cards import NO_HIGH_CLOUD, add_black_wall, light, middle
from tests.support.shots import still, sun_at
from tests.support.storm import particles
from tests.support.studio import add_card, aim, render, set_controls


def test_valley_fog_buries_the_low_ground_spares_the_heights_and_burns_off(rigged):
    ground = add_card(30_000, 0)
    set_controls(rigged, weather=0, valley_fog_m=300, **sun_at(8))
    aim(rigged, pitch=-40, at=(0, 0, 700))
    fog = light(rigged, 32)
    assert 0.03 < fog.std() / fog.mean() < 0.6
    ground.location.z = 450
    assert light(rigged, 32).mean() < 0.2 * fog.mean()
    ground.location.z = 290
    assert 0.2 < light(rigged, 32).mean() / fog.mean() < 0.9
    ground.location.z, rigged.weather_cycle.sun_elevation = 0, 45
    assert light(rigged, 32).mean() < 0.3 * fog.mean()


def test_its_top_drifts_and_a_camera_inside_it_sees_only_a_little_way(rigged):
    set_controls(rigged, weather=0, valley_fog_m=300, time_rate=100, **sun_at(8))
    aim(rigged, pitch=-40, at=(0, 0, 700))
    first, soon, later = (rigged.frame_set(n) or light(rigged, 32) for n in (1, 2, 100))
    assert 0 < abs(soon - first).mean() < 0.3 * abs(later - first).mean()
    wall = add_black_wall(5)
    aim(rigged, at=(0, 0, 100), lens=100)
    near = middle(light(rigged))
    wall.location.y = 150
    assert near < 0.25 * middle(light(rigged))


def test_mist_banks_drift_downwind(rigged):
    add_card(size=4000, color=0)
    aim(rigged, pitch=-90, at=(0, 0, 3)).data.type = "ORTHO"
    rigged.camera.data.ortho_scale = 160
    set_controls(
        rigged, weather=0, wind=0.1, gustiness=0, wind_direction=270, hour=5, initial_wetness=1
    )
    first = light(rigged, 32, 64)
    rigged.frame_set(1 + 24 * 27)  # 15 m, at 0.7 of 0.79 m/s
    later = light(rigged, 32, 64)
    errors = [abs(np.roll(first, n, axis=1) - later)[:, 8:-8].mean() for n in range(-6, 7)]
    assert np.argmin(errors) - 6 == 3


def test_dust_is_a_brown_wall_upwind_and_then_all_round(rigged):
    def seen(azimuth):
        aim(rigged, azimuth, pitch=8, lens=200)
        red, _, blue = render(rigged, 12, samples=1).mean(axis=(0, 1))
        return red / blue

    set_controls(
        rigged, weather=0, dust=0.4, wind_direction=90, north=30, **sun_at(40, 250), **NO_HIGH_CLOUD
    )
    assert seen(120) > 1.5
    assert seen(300) < 1
    rigged.weather_cycle.dust = 1
    assert seen(300) > 1.5


def test_smoke_reddens_the_sun_and_takes_its_glare(rigged):
    aim(rigged, 180, 15.06, lens=5000)
    set_controls(rigged, weather=0, **sun_at(15))
    clear = render(rigged, 4, samples=1).mean(axis=(0, 1))
    rigged.weather_cycle.smoke = 0.8
    smoky = render(rigged, 4, samples=1).mean(axis=(0, 1))
    assert smoky[0] > 2.5 * smoky[1]
    assert smoky[0] < 0.05 * clear[0]
    beam = still(weather=0, smoke=0.8, **sun_at(15)).lamps.sun
    assert beam.color[2] < 0.3 * still(weather=0, **sun_at(15)).lamps.sun.color[2]


def test_a_gale_drives_dry_snow_along_the_ground(rigged):
    add_card(400)
    set_controls(rigged, weather=0.5, wind=0.9, temperature=-10, initial_snow=1, viewport_density=1)
    bpy.ops.weather_cycle.refresh()
    heights = particles(rigged, "WC Spindrift")[:, 2]
    assert len(heights) > 100
    assert 0 < heights.min() < np.median(heights) < 0.5
    for calm in ({"wind": 0.3}, {"wind": 0.9, "temperature": 0.5}):
        set_controls(rigged, **calm)
        assert not len(particles(rigged, "WC Spindrift"))
