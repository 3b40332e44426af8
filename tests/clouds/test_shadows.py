"""The shadows of the low clouds."""

import numpy as np

from tests.support.shots import sun_at
from tests.support.studio import LUMINANCE, add_card, aim, render, set_controls, stops_between
from weather_cycle.rig.scene.objects import rig_objects


def shade(scene, frame):
    """Within 300 m of the camera."""
    scene.frame_set(frame)
    sheet = rig_objects(scene)["WC Cloud Shadows"].evaluated_get(scene.view_layers[0].depsgraph)
    return np.reshape([each.value for each in sheet.data.attributes["wc_shade"].data], (55, 55))[
        18:37, 18:37
    ]


def seed_with(scene, is_wanted):
    """The first whose shade is wanted."""
    for scene.weather_cycle.seed in range(40):
        if is_wanted(shade(scene, 1)):
            return
    raise AssertionError("no such seed")


def test_in_a_fast_time_lapse_a_shadow_takes_several_frames_to_arrive(rigged):
    set_controls(rigged, weather=0.45, wind=0.6, time_rate=2000, **sun_at(45))
    seed_with(rigged, lambda near: np.ptp(near) > 0.7)
    near = np.array([shade(rigged, frame) for frame in range(1, 25)])
    assert np.ptp(near, axis=0).max() > 0.7
    assert abs(np.diff(near, axis=0)).max() < 0.8 / 3


def test_in_real_time_shadows_keep_their_edges(rigged):
    set_controls(rigged, weather=0.45, wind=0.6, time_rate=1, **sun_at(45))
    seed_with(rigged, lambda near: np.ptp(near) > 0.7)
    edges = abs(np.diff(shade(rigged, 1))).max()
    rigged.weather_cycle.time_rate = 2000
    assert edges > 2 * abs(np.diff(shade(rigged, 1))).max()


def test_eevee_does_not_dither_a_partial_shadow(rigged):
    add_card(size=4)
    aim(rigged, pitch=-90, lens=100).data.clip_end = 10
    set_controls(rigged, weather=0.6, sky_gain=0, cloud_shadows=0.6, **sun_at(60))
    seed_with(rigged, lambda near: near[8:11, 8:11].min() > 0.45)
    rigged.eevee.use_shadows = True
    eevee = render(rigged, 16, samples=8, engine="BLENDER_EEVEE") @ LUMINANCE
    assert eevee.std() < 0.02 * eevee.mean()
    assert stops_between(eevee.mean(), (render(rigged, 4) @ LUMINANCE).mean()) < 0.5
