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

NO_HIGH_CLOUD = {"high_cloud_manual": True, "cirrus": 0, "altocumulus": 0}


@pytest.fixture
def sky(rigged):
    return rigged


def blocks(pixels):
    """Means of 4 by 4 pixels, which leave the clouds' places and drop the sampling noise."""
    return pixels.reshape(len(pixels) // 4, 4, -1, 4, 3).mean(axis=(1, 3))


def cloud_mask(scene, width=40):
    """Which pixels differ from the clear sky, with the sun low and away from them."""
    cloudy, cover = render(scene, width, samples=2), scene.weather_cycle.weather
    scene.weather_cycle.weather = 0
    clear = render(scene, width, samples=1)
    scene.weather_cycle.weather = cover
    whiteness, blue_sky = (each[..., 0] / each[..., 2] for each in (cloudy, clear))
    return whiteness > blue_sky + 0.5 * (0.9 - blue_sky)


def test_cover_is_the_share_of_sky_hidden_above_20_degrees(sky):
    camera = aim(sky, pitch=90).data
    camera.type, camera.panorama_type = "PANO", "FISHEYE_EQUISOLID"
    camera.fisheye_fov, camera.fisheye_lens = math.radians(140), 9 / math.sin(math.radians(35))
    counted = np.hypot(*np.mgrid[:40, :40] - 19.5) < 19.5
    set_controls(sky, **sun_at(14), **NO_HIGH_CLOUD)
    for seed, cover in enumerate([0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95, 1]):
        set_controls(sky, weather=cover, seed=seed)
        with np.errstate(invalid="ignore"):
            hidden = cloud_mask(sky)[counted].mean()
        assert hidden == pytest.approx(cover, abs=0.12 if 0 < cover < 1 else 0.002)


def test_clouds_drift_downwind_and_show_parallax(sky):
    def shift(before, after):
        errors = {
            n: abs(np.roll(before, n, axis=1) - after)[:, 10:-10].mean() for n in range(-9, 10)
        }
        return min(errors, key=errors.get)

    aim(sky, pitch=90, lens=18)
    set_controls(sky, weather=0.45, wind=1, wind_direction=270, **sun_at(20), **NO_HIGH_CLOUD)
    first = render(sky, 48, samples=2)
    sky.frame_set(1 + 24 * 7)  # 315 m at 45 m/s
    assert shift(first, render(sky, 48, samples=2)) in (4, 5)
    sky.frame_set(1)
    sky.weather_cycle.cloud_offset_x_km = -0.315
    assert shift(first, render(sky, 48, samples=2)) in (-4, -5)
    sky.weather_cycle.cloud_offset_x_km = 0
    sky.camera.location.x = 315
    assert shift(first, render(sky, 48, samples=2)) in (-4, -5)


@pytest.mark.parametrize("elevation", [50, 8])
def test_the_camera_is_in_shade_when_a_cloud_covers_the_disc(sky, elevation):
    add_card(size=0.5, color=1, at=(0, 1, 1.7), tilt=90 - elevation)
    set_controls(
        sky, weather=0.4 if elevation > 20 else 0.34, north=20, sky_gain=0, **sun_at(elevation, 160)
    )
    discs, cards = [], []
    for seed in range(9):
        sky.weather_cycle.seed = seed
        aim(sky, 180, refracted(elevation), lens=20_000)
        discs.append(brightness(render(sky, 4, samples=8)))
        aim(sky, 0, 0, lens=500)
        cards.append(brightness(render(sky, 4, samples=8)))
    discs, cards = np.array(discs) / max(discs), np.array(cards) / max(cards)
    assert (discs < 0.05).sum() >= 2
    assert (cards[discs < 0.05] < 0.45).all()
    assert (cards[discs > 0.9] > 0.55).all()

    sky.weather_cycle.seed = int(cards.argmin())
    sky.weather_cycle.keep_sun_clear = 1
    assert brightness(render(sky, 4, samples=8)) > 0.5


def test_cloud_shadows_do_not_block_sky_light(sky):
    add_card()
    aim(sky, pitch=-90)
    set_controls(sky, weather=0.7, sun_gain=1e-4)
    shaded = brightness(render(sky))
    rig_objects(sky)["WC Cloud Shadows"].hide_render = True
    assert shaded == pytest.approx(brightness(render(sky)), rel=0.02)


def test_a_mirror_shows_the_clouds_that_the_camera_sees(sky):
    set_controls(sky, weather=0.45, **sun_at(30))
    aim(sky, pitch=35, lens=40)
    seen = render(sky, 24, samples=64)
    add_card(size=100, color=1, Metallic=1, Roughness=0.03)
    aim(sky, pitch=-35, lens=40)
    assert abs(render(sky, 24, samples=64)[::-1] - seen).mean() < 0.06 * seen.mean()


def test_sunset_lights_the_high_layer_last_and_leaves_a_deck_grey(sky):
    def red_over_blue(**controls):
        set_controls(sky, **controls)
        pixels = render(sky, 24, samples=2)
        return np.percentile(pixels[..., 0] / pixels[..., 2], 90)

    # Overhead, where the low clouds are in the Earth's shadow by 2.6°. Far ones lie nearer the sun.
    aim(sky, 180, 45, lens=35)
    assert red_over_blue(weather=0.5, **sun_at(-0.3), **NO_HIGH_CLOUD) > 1.5
    assert red_over_blue(sun_elevation=-2.6) < 0.8
    assert red_over_blue(weather=0, cirrus=0.9) > 1.3
    assert 0.7 < red_over_blue(weather=1, sun_elevation=-0.3) < 1.05


def test_the_discs_lie_on_their_lamps_and_the_moon_shows_its_phase(sky):
    set_controls(sky, weather=0, north=35)
    for name, hour in (("WC Sun", 15), ("WC Moon", 23)):
        sky.weather_cycle.hour = hour
        sky.view_layers[0].update()
        toward = rig_objects(sky)[name].matrix_world.col[2].xyz
        aim(
            sky,
            math.degrees(math.atan2(toward.x, toward.y)),
            math.degrees(math.asin(toward.z)),
            2000,
        )
        disc = render(sky, 32, samples=2) @ LUMINANCE
        lit = np.argwhere(disc > 0.15 * disc.max())
        assert lit.mean(axis=0) == pytest.approx([15.5, 15.5], abs=0.6)
        assert 2 * math.sqrt(len(lit) / math.pi) / 32 * 1.031 == pytest.approx(0.533, rel=0.08)

    # At dusk a young moon's lit limb faces the sun: down and to the right.
    set_controls(sky, north=0, month=3, day=23, hour=19.5, moon_size=2)
    state = weather_cycle.state(sky)
    aim(sky, state.moon_azimuth, refracted(state.moon_elevation), 1500)
    crescent = render(sky, 32, samples=2)
    assert (brightest(crescent) > 2).all()
    sky.weather_cycle.weather = 1
    # The deck scatters the moon's light, so it is not black. It must show no disc.
    assert np.ptp(render(sky, 32, samples=2) @ LUMINANCE) < 0.01 * crescent.max()


def test_orion_is_where_it_belongs(sky):
    set_controls(sky, weather=0, month=1, day=17, hour=22, time_zone="-05:00", north=10)
    moment = astronomy.Time.Make(*datetime(2026, 1, 18, 3, tzinfo=UTC).timetuple()[:6])
    place = astronomy.Observer(46.8, -71.2)
    colors = {}
    for name, hours, declination in (("Betelgeuse", 5.9195, 7.407), ("Rigel", 5.2423, -8.2016)):
        astronomy.DefineStar(astronomy.Body.Star1, hours, declination, 700)
        of_date = astronomy.Equator(astronomy.Body.Star1, moment, place, True, False)
        seen = astronomy.Horizon(
            moment, place, of_date.ra, of_date.dec, astronomy.Refraction.Airless
        )
        aim(sky, seen.azimuth + 10, seen.altitude, lens=1000)
        star = render(sky, 32, samples=4)
        assert abs(brightest(star)).max() < 0.7  # 0.045°
        colors[name] = star[..., 0].max() / star[..., 2].max()
    assert colors["Betelgeuse"] > 1.5 > 1 > colors["Rigel"]
    sky.weather_cycle.light_pollution = 1
    assert render(sky, 32, samples=4).max() < 0.3 * star.max()


def test_the_rainbow_stands_at_42_degrees_with_red_outside(sky):
    set_controls(sky, weather_mode="DETAILED", cloud_cover=0.3, precipitation_mm_h=5, **sun_at(20))
    sky.weather_cycle.rain_gain = 0
    aim(sky, 0, 21.5, lens=36 / math.radians(8))
    with_bow = render(sky, 32, samples=1)
    sky.weather_cycle.rainbow_gain = 0
    bow = (with_bow - render(sky, 32, samples=1))[:, 15]
    red, _, blue = 41.5 + (15.5 - bow.argmax(axis=0)) / 4
    assert (red, blue) == pytest.approx((42.2, 40.8), abs=0.3)


@pytest.mark.parametrize("mode", ["PANORAMA", "LAYER"])
def test_the_user_s_picture_takes_the_light_of_the_hour(sky, mode):
    image = bpy.data.images.new("Mine", 8, 4)
    image.pixels[:] = [1.0] * 128
    aim(sky, pitch=60)
    set_controls(sky, weather=0, hour=12)
    plain = brightness(render(sky, 8))
    set_controls(sky, cloud_image_mode=mode, cloud_image=image)
    noon = brightness(render(sky, 8))
    assert noon > 5 * plain
    set_controls(sky, hour=24)
    night = render(sky, 8)
    assert brightness(night) < noon / 8
    assert night[..., 2].mean() > 1.5 * night[..., 0].mean()


def test_the_engines_agree_within_half_a_stop(sky):
    add_card(size=60, Roughness=0.7, Specular_IOR_Level=0.5)
    bpy.ops.weather_cycle.refresh()
    aim(sky, pitch=5)
    looks = {
        "noon": {"weather": 0.3, **sun_at(50, 120)},
        "sunset": {"weather": 0.4, **sun_at(1, 30)},
        "storm": {"weather": 1.6, **sun_at(30)},
        "moonlight": {"weather": 0.2, **sun_at(-30), **moon_at(40, 100)},
        "starlight": {"weather": 0, **moon_at(-40)},
    }
    for name, controls in looks.items():
        set_controls(sky, **controls)
        cycles, eevee = (render(sky, 32, samples=6, engine=e) for e in ("CYCLES", "BLENDER_EEVEE"))
        for rows in (slice(0, 16), slice(24, 32)):
            assert stops_between(brightness(cycles[rows]), brightness(eevee[rows])) < 0.5, (
                name,
                rows,
            )
        # Each sample meets a cloud at a random depth, and the engines draw different samples.
        assert abs(blocks(cycles[:16]) - blocks(eevee[:16])).mean() < 0.1 * cycles[:16].mean(), name
