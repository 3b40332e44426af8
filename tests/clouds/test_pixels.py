"""The clouds and their shadows, as they render."""

import math

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.studio import (
    LUMINANCE,
    add_card,
    aim,
    brightness,
    render,
    set_controls,
    stops_between,
)
from weather_cycle.core.sky.ephemeris import refracted
from weather_cycle.rig.scene.objects import rig_objects

pytestmark = pytest.mark.standard
NO_HIGH_CLOUD = {"high_cloud_manual": True, "cirrus": 0, "altocumulus": 0}


def put_a_glare_behind_the_clouds(scene):
    """So bright that a picture shows only how much of it the clouds let through."""
    image = bpy.data.images.new("Glare", 8, 4, float_buffer=True)
    image.pixels[:] = [1e4, 1e4, 1e4, 1.0] * 32
    set_controls(scene, cloud_image_mode="PANORAMA", cloud_image=image, adaptation=0)


def test_cover_is_the_share_of_sky_hidden_above_20_degrees(rigged):
    camera = aim(rigged, pitch=90).data
    camera.type, camera.panorama_type = "PANO", "FISHEYE_EQUISOLID"
    camera.fisheye_fov, camera.fisheye_lens = math.radians(140), 9 / math.sin(math.radians(35))
    counted = np.hypot(*np.mgrid[:40, :40] - 19.5) < 19.5
    set_controls(rigged, **sun_at(14), **NO_HIGH_CLOUD)
    put_a_glare_behind_the_clouds(rigged)
    for seed, cover in enumerate([0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95, 1]):
        set_controls(rigged, weather=cover, seed=seed)
        glare = 1e4 * rigged["wc_daylight"][1]
        hidden = (render(rigged, 40, samples=1)[..., 1] < glare / 2)[counted].mean()
        assert hidden == pytest.approx(cover, abs=0.12 if 0 < cover < 1 else 0.002)


def test_clouds_drift_downwind_and_show_parallax(rigged):
    def shift(before, after):
        errors = {
            n: abs(np.roll(before, n, axis=1) - after)[:, 10:-10].mean() for n in range(-9, 10)
        }
        return min(errors, key=errors.get)

    aim(rigged, pitch=90, lens=18)
    set_controls(rigged, weather=0.45, wind=1, wind_direction=270, **sun_at(20), **NO_HIGH_CLOUD)
    rigged.weather_cycle.cloud_altitude_m = 1500
    first = render(rigged, 48, samples=2)
    rigged.frame_set(1 + 24 * 7)  # 315 m at 45 m/s
    assert shift(first, render(rigged, 48, samples=2)) in (4, 5)
    rigged.frame_set(1)
    rigged.weather_cycle.cloud_offset_x_km = -0.315
    assert shift(first, render(rigged, 48, samples=2)) in (-4, -5)
    rigged.weather_cycle.cloud_offset_x_km = 0
    rigged.camera.location.x = 315
    assert shift(first, render(rigged, 48, samples=2)) in (-4, -5)


@pytest.mark.parametrize("elevation", [50, 8])
def test_the_camera_is_in_shade_when_a_cloud_covers_the_disc(rigged, elevation):
    add_card(size=0.5, color=1, at=(0, 1, 1.7), tilt=90 - elevation)
    set_controls(
        rigged,
        weather=0.4 if elevation > 20 else 0.34,
        north=20,
        sky_gain=0,
        **sun_at(elevation, 160),
    )
    rigged.render.use_persistent_data = True
    discs, cards = [], []
    for seed in range(9):
        rigged.weather_cycle.seed = seed
        aim(rigged, 180, refracted(elevation), lens=20_000)
        discs.append(brightness(render(rigged, 4, samples=8)))
        aim(rigged, 0, 0, lens=500)
        cards.append(brightness(render(rigged, 4, samples=8)))
    discs, cards = np.array(discs) / max(discs), np.array(cards) / max(cards)
    assert (discs < 0.05).sum() >= 2
    assert (cards[discs < 0.05] < 0.45).all()
    assert (cards[discs > 0.9] > 0.55).all()

    rigged.weather_cycle.seed = int(cards.argmin())
    rigged.weather_cycle.keep_sun_clear = 1
    assert brightness(render(rigged, 4, samples=8)) > 0.5


def test_cloud_shadows_do_not_block_sky_light(rigged):
    add_card()
    aim(rigged, pitch=-90)
    set_controls(rigged, weather=0.7, sun_gain=1e-4)
    shaded = brightness(render(rigged))
    rig_objects(rigged)["WC Cloud Shadows"].hide_render = True
    assert shaded == pytest.approx(brightness(render(rigged)), rel=0.02)


def test_a_mirror_shows_the_clouds_that_the_camera_sees(rigged):
    set_controls(rigged, weather=0.45, **sun_at(30))
    aim(rigged, pitch=35, lens=40)
    seen = render(rigged, 24, samples=64)
    add_card(size=100, color=1, Metallic=1, Roughness=0.03)
    aim(rigged, pitch=-35, lens=40)
    assert abs(render(rigged, 24, samples=64)[::-1] - seen).mean() < 0.06 * seen.mean()


def test_sunset_lights_the_high_layer_last_and_leaves_a_deck_grey(rigged):
    def red_over_blue(**controls):
        set_controls(rigged, **controls)
        pixels = render(rigged, 24, samples=2)
        return np.percentile(pixels[..., 0] / pixels[..., 2], 90)

    # Overhead, where the low clouds are in the Earth's shadow by 2.6°. Far ones lie nearer the sun.
    aim(rigged, 180, 45, lens=35)
    assert red_over_blue(weather=0.5, **sun_at(-0.3), **NO_HIGH_CLOUD) > 1.5
    assert red_over_blue(sun_elevation=-2.6) < 0.8
    assert red_over_blue(weather=0, cirrus=0.9) > 1.3
    assert 0.7 < red_over_blue(weather=1, sun_elevation=-0.3) < 1.05


@pytest.mark.parametrize("mode", ["PANORAMA", "LAYER"])
def test_the_user_s_picture_takes_the_light_of_the_hour(rigged, mode):
    image = bpy.data.images.new("Mine", 8, 4)
    image.pixels[:] = [1.0] * 128
    aim(rigged, pitch=60)
    set_controls(rigged, weather=0, hour=12)
    plain = brightness(render(rigged, 8))
    set_controls(rigged, cloud_image_mode=mode, cloud_image=image)
    noon = brightness(render(rigged, 8))
    assert noon > 5 * plain
    set_controls(rigged, hour=24)
    night = render(rigged, 8)
    assert brightness(night) < noon / 8
    assert night[..., 2].mean() > 1.5 * night[..., 0].mean()


def test_toward_the_sun_thin_edges_outshine_the_cores(rigged):
    set_controls(rigged, weather=0.5, cloud_type_manual=True, cloud_type=1, **NO_HIGH_CLOUD)
    aim(rigged, pitch=35, lens=35)
    ranges = []
    for azimuth in (0, 180):
        set_controls(rigged, adaptation=0, **sun_at(65 if azimuth == 0 else 35, azimuth))
        red = render(rigged, 32, samples=2)[..., 0]
        ranges.append(np.percentile(red, 98))
    back_lit, front_lit = ranges
    assert back_lit > 1.5 * front_lit


def test_an_overcast_has_relief_and_gives_the_light_of_a_deck(rigged):
    aim(rigged, pitch=40, lens=16)
    set_controls(rigged, weather=1, adaptation=0, **sun_at(40))
    light = render(rigged, 32, samples=2) @ LUMINANCE
    assert np.percentile(light, 95) > 1.6 * np.percentile(light, 5)
    assert stops_between(light.mean(), np.array(rigged["wc_deck"][:3]) @ LUMINANCE) < 0.4


def test_in_still_air_clouds_change_shape_little_by_little(rigged):
    aim(rigged, pitch=60, lens=18)
    set_controls(rigged, weather=0.4, wind=0, time_rate=12, **sun_at(30), **NO_HIGH_CLOUD)
    first, soon, later = (
        rigged.frame_set(n) or render(rigged, 24, samples=4) for n in (1, 2, 1600)
    )
    assert abs(soon - first).mean() < 0.1 * abs(later - first).mean()
    assert abs(later - first).mean() > 0.1 * first.mean()


def test_the_standard_view_does_not_burn_the_clouds_out(rigged):
    rigged.view_settings.view_transform = "Standard"
    set_controls(rigged, weather=0.4, **sun_at(45, 150))
    aim(rigged, pitch=25)
    light = render(rigged, 32, samples=2) @ LUMINANCE
    assert light.max() > 0.5
    assert (light > 1).mean() < 0.02
