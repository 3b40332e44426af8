"""The surround, which stands in for the World to bounced rays in Cycles on the CPU."""

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.studio import LUMINANCE, add_card, aim, principled, render, set_controls
from weather_cycle.rig.scene.objects import rig_objects

pytestmark = pytest.mark.standard


@pytest.fixture
def floor(rigged):
    """The camera sees a patch of it, in a frame that is large enough for a surround."""
    aim(rigged, 30, -25, lens=35)
    set_controls(rigged, weather=0.45, north=40, **sun_at(40))
    frame = rigged.render
    frame.use_border = frame.use_crop_to_border = True
    frame.border_min_x, frame.border_max_x = 0.45, 0.55
    frame.border_min_y, frame.border_max_y = 0.45, 0.55
    return principled(add_card(size=200, color=0.8).data.materials[0]).inputs


def crop(scene, samples=16):
    return render(scene, 400, 240, samples) @ LUMINANCE


def by_the_world(scene, samples=16):
    scene.world.cycles.sampling_method = "MANUAL"
    pixels = crop(scene, samples)
    scene.world.cycles.sampling_method = "NONE"
    return pixels


def is_drawn(scene):
    counts = []

    def count(scene, depsgraph):
        surround = rig_objects(scene)["WC Sky Surround"].evaluated_get(depsgraph)
        counts.append(len(surround.data.vertices))

    bpy.app.handlers.frame_change_post.append(count)
    try:
        render(scene, 320, 16, 4)
    finally:
        bpy.app.handlers.frame_change_post.remove(count)
    return max(counts) > 0


@pytest.mark.parametrize(
    "chosen", [{"shadow_softness": 1.0, "weather": 0.1}, {"weather": 1.0}, sun_at(-4)]
)
def test_it_lights_the_ground_as_the_world_does(rigged, floor, chosen):
    set_controls(rigged, **chosen)
    surrounded = crop(rigged, 64)
    assert rigged.world.cycles.sampling_method == "NONE"
    assert surrounded.mean() == pytest.approx(by_the_world(rigged, 64).mean(), rel=0.02)


def test_it_gives_rough_reflections_and_leaves_sharp_ones_to_the_world(rigged, floor):
    floor["Metallic"].default_value, floor["Roughness"].default_value = 1, 0.01
    sharp, marched = crop(rigged), by_the_world(rigged)
    assert abs(sharp - marched).mean() < 0.2 * marched.std()
    floor["Roughness"].default_value = 0.3
    rough = crop(rigged)
    assert rough.mean() == pytest.approx(by_the_world(rigged).mean(), rel=0.05)
    if bpy.app.version >= (5, 2):  # before that, a ray does not tell how rough its surface was
        rig_objects(rigged)["WC Sky Surround"].hide_render = True
        assert not np.allclose(rough, crop(rigged), rtol=0.02)


def test_a_sun_behind_the_deck_adds_no_glare_to_a_rough_reflection(rigged, floor):
    floor["Base Color"].default_value = (0, 0, 0, 1)
    floor["Specular IOR Level"].default_value, floor["Roughness"].default_value = 0.5, 0.6
    set_controls(rigged, weather=1.0, north=0, **sun_at(30, 30))
    surrounded = crop(rigged)
    rig_objects(rigged)["WC Sky Surround"].hide_render = True
    assert surrounded.mean() == pytest.approx(crop(rigged).mean(), rel=0.02)


def test_a_room_keeps_the_world_as_a_light(rigged, floor):
    add_card(size=20, at=(0, 0, 3))
    assert not is_drawn(rigged)
    assert rigged.world.cycles.sampling_method == "MANUAL"


def test_it_stands_aside_for_lamps_that_it_would_spoil(rigged, floor):
    assert is_drawn(rigged)
    for kind in ("SUN", "AREA"):
        bpy.ops.object.light_add(type=kind)
        lamp = bpy.context.object
        lamp.data.cycles.is_portal = kind == "AREA"
        assert not is_drawn(rigged)
        assert rigged.world.cycles.sampling_method == "MANUAL"
        bpy.data.objects.remove(lamp)
