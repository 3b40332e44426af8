"""The sky, as it renders."""

import math
from datetime import UTC, datetime

import astronomy
import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.shots import moon_at, sun_at
from tests.support.studio import (
    LUMINANCE,
    add_card,
    aim,
    brightest,
    brightness,
    render,
    set_controls,
    stops_between,
)
from weather_cycle.core.sky.ephemeris import refracted
from weather_cycle.rig.scene.objects import rig_objects


def blocks(pixels):
    """Means of 4 by 4 pixels, which leave the clouds' places and drop the sampling noise."""
    return pixels.reshape(len(pixels) // 4, 4, -1, 4, 3).mean(axis=(1, 3))


def test_the_discs_lie_on_their_lamps_and_the_moon_shows_its_phase(rigged):
    set_controls(rigged, weather=0, north=35)
    for name, hour in (("WC Sun", 15), ("WC Moon", 23)):
        rigged.weather_cycle.hour = hour
        rigged.view_layers[0].update()
        toward = rig_objects(rigged)[name].matrix_world.col[2].xyz
        aim(
            rigged,
            math.degrees(math.atan2(toward.x, toward.y)),
            math.degrees(math.asin(toward.z)),
            2000,
        )
        disc = render(rigged, 32, samples=2) @ LUMINANCE
        lit = np.argwhere(disc > 0.15 * disc.max())
        assert lit.mean(axis=0) == pytest.approx([15.5, 15.5], abs=0.6)
        assert 2 * math.sqrt(len(lit) / math.pi) / 32 * 1.031 == pytest.approx(0.533, rel=0.08)

    # At dusk a young moon's lit limb faces the sun: down and to the right.
    set_controls(rigged, north=0, month=3, day=23, hour=19.5, moon_size=2)
    state = weather_cycle.state(rigged)
    aim(rigged, state.moon_azimuth, refracted(state.moon_elevation), 1500)
    crescent = render(rigged, 32, samples=2)
    assert (brightest(crescent) > 2).all()
    rigged.weather_cycle.weather = 1
    # The deck scatters the moon's light, so it is not black. It must show no disc.
    assert np.ptp(render(rigged, 32, samples=2) @ LUMINANCE) < 0.01 * crescent.max()


def test_orion_is_where_it_belongs(rigged):
    set_controls(rigged, weather=0, month=1, day=17, hour=22, time_zone="-05:00", north=10)
    moment = astronomy.Time.Make(*datetime(2026, 1, 18, 3, tzinfo=UTC).timetuple()[:6])
    place = astronomy.Observer(46.8, -71.2)
    colors = {}
    for name, hours, declination in (("Betelgeuse", 5.9195, 7.407), ("Rigel", 5.2423, -8.2016)):
        astronomy.DefineStar(astronomy.Body.Star1, hours, declination, 700)
        of_date = astronomy.Equator(astronomy.Body.Star1, moment, place, True, False)
        seen = astronomy.Horizon(
            moment, place, of_date.ra, of_date.dec, astronomy.Refraction.Airless
        )
        aim(rigged, seen.azimuth + 10, seen.altitude, lens=1000)
        star = render(rigged, 32, samples=4)
        assert abs(brightest(star)).max() < 0.7  # 0.045°
        colors[name] = star[..., 0].max() / star[..., 2].max()
    assert colors["Betelgeuse"] > 1.5 > 1 > colors["Rigel"]
    rigged.weather_cycle.light_pollution = 1
    assert render(rigged, 32, samples=4).max() < 0.3 * star.max()


def test_stars_give_the_same_light_in_a_frame_of_any_size(rigged):
    def starlight(width, samples):
        """Above the sky and the Milky Way, which are even over so small a crop."""
        light = render(rigged, width, samples=samples)[..., 1]
        return light.mean() - np.median(light)

    set_controls(rigged, weather=0, hour=0, star_gain=10, **moon_at(-40))
    aim(rigged, pitch=60, lens=100)
    frame = rigged.render
    frame.use_border = frame.use_crop_to_border = True
    frame.border_max_x = frame.border_max_y = 0.25
    assert stops_between(starlight(320, 16), starlight(1280, 2)) < 0.5


def test_the_rainbow_stands_at_42_degrees_with_red_outside(rigged):
    set_controls(
        rigged, weather_mode="DETAILED", cloud_cover=0.3, precipitation_mm_h=5, **sun_at(20)
    )
    rigged.weather_cycle.rain_gain = 0
    aim(rigged, 0, 21.5, lens=36 / math.radians(8))
    with_bow = render(rigged, 32, samples=1)
    rigged.weather_cycle.rainbow_gain = 0
    bow = (with_bow - render(rigged, 32, samples=1))[:, 15]
    red, _, blue = 41.5 + (15.5 - bow.argmax(axis=0)) / 4
    assert (red, blue) == pytest.approx((42.2, 40.8), abs=0.3)


def test_in_eevee_the_land_below_the_horizon_has_no_black_specks(rigged):
    aim(rigged, pitch=-15, lens=35)
    set_controls(rigged, weather=0.35, **sun_at(40))
    land = render(rigged, 800, 120, samples=1, engine="BLENDER_EEVEE") @ LUMINANCE
    assert land.min() > 0.3 * np.median(land)


@pytest.mark.standard
def test_a_storm_lights_the_ground_alike_in_both_engines(rigged):
    add_card(size=6, color=1.0)
    aim(rigged, pitch=-90)
    set_controls(rigged, weather=1.6, wetness_mode="MANUAL", wetness=0, **sun_at(30))
    rigged.objects["WC Rain"].hide_render = rigged.objects["WC Splashes"].hide_render = True
    cycles, eevee = render(rigged), render(rigged, samples=1, engine="BLENDER_EEVEE")
    assert stops_between(brightness(cycles), brightness(eevee)) < 0.2


@pytest.mark.standard
def test_the_engines_agree_within_half_a_stop(rigged):
    add_card(size=60, Roughness=0.7, Specular_IOR_Level=0.5)
    bpy.ops.weather_cycle.refresh()
    aim(rigged, pitch=5)
    rigged.eevee.use_raytracing = True
    looks = {
        "noon": {"weather": 0.3, **sun_at(50, 120)},
        "sunset": {"weather": 0.4, **sun_at(1, 30)},
        "storm": {"weather": 1.6, **sun_at(30)},
        "moonlight": {"weather": 0.2, **sun_at(-30), **moon_at(40, 100)},
        "starlight": {"weather": 0, **moon_at(-40)},
    }
    for name, controls in looks.items():
        set_controls(rigged, **controls)
        rigged.eevee.use_shadows = name in ("noon", "moonlight")  # slow, and the others cast none
        cycles, eevee = (
            render(rigged, 32, samples=6, engine=e) for e in ("CYCLES", "BLENDER_EEVEE")
        )
        for rows in (slice(0, 16), slice(24, 32)):
            assert stops_between(brightness(cycles[rows]), brightness(eevee[rows])) < 0.5, (
                name,
                rows,
            )
        # Each sample meets a cloud at a random depth, and the engines draw different samples.
        assert abs(blocks(cycles[:16]) - blocks(eevee[:16])).mean() < 0.1 * cycles[:16].mean(), name
