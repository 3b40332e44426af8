"""The plate, which stands in for the World's march in Cycles on the CPU."""

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.studio import LUMINANCE, add_card, aim, render, set_controls
from weather_cycle.rig.scene.objects import rig_objects

pytestmark = pytest.mark.standard


@pytest.fixture
def cloudy(rigged):
    aim(rigged, 30, 32, lens=50)
    set_controls(rigged, weather=0.45, north=40, **sun_at(40))
    frame = rigged.render
    frame.use_border = frame.use_crop_to_border = True
    frame.border_min_x, frame.border_max_x = 0.625, 0.75
    frame.border_min_y, frame.border_max_y = 0.25, 0.375
    return rigged


def crop(scene, samples=4):
    """Of a frame that is large enough for a plate, and off its middle."""
    return render(scene, 640, 400, samples)


def stops(scene, samples):
    return np.log2(crop(scene, samples) @ LUMINANCE)


def plate_is_drawn(scene):
    """Asked of the render's own copy of it: in the viewport it is always empty."""
    counts = []

    def count(scene, depsgraph):
        plate = rig_objects(scene)["WC Sky Plate"].evaluated_get(depsgraph)
        counts.append(len(plate.data.vertices))

    bpy.app.handlers.frame_change_post.append(count)
    try:
        bpy.ops.render.render()
    finally:
        bpy.app.handlers.frame_change_post.remove(count)
    return max(counts) > 0


def test_it_shows_the_world_s_clouds_with_far_less_grain(cloudy):
    def grain(before):
        cloudy.cycles.seed += 1
        return abs(stops(cloudy, 4) - before).mean()

    cloudy.camera.data.shift_x, cloudy.camera.data.lens = 0.1, 20
    plated = stops(cloudy, 4)
    plated_grain = grain(plated)
    rig_objects(cloudy)["WC Sky Plate"].hide_render = True
    marched = stops(cloudy, 4)
    assert plated_grain < 0.5 * grain(marched)
    assert abs((plated - marched).mean()) < 0.1
    assert abs(plated - marched).mean() < 0.25 * marched.std()


def test_it_hides_nothing_up_to_the_end_of_the_camera_s_view(cloudy):
    aim(cloudy, 0, 30, lens=200).data.clip_end = 100
    add_card(size=500, color=0, at=(0, 99 * 0.866, 1.7 + 99 * 0.5), tilt=120)
    set_controls(cloudy, weather=1)
    hidden = crop(cloudy).mean()
    cloudy.objects["Plane"].hide_render = True
    assert hidden < 0.05 * crop(cloudy).mean()


def test_it_stands_aside_for_what_could_tell_it_from_the_world(cloudy):
    crop(cloudy)
    layer, optics = cloudy.view_layers[0], cloudy.camera.data
    optics.clip_end, optics.lens, optics.dof.aperture_fstop = 1, 200, 1
    assert plate_is_drawn(cloudy)
    for owner, name, value in (
        (cloudy.render, "film_transparent", True),
        (cloudy.render, "use_motion_blur", True),
        (cloudy.cycles, "device", "GPU"),
        (layer, "use_pass_z", True),
        (layer, "material_override", bpy.data.materials.new("Clay")),
        (optics, "type", "ORTHO"),
        (optics.dof, "use_dof", True),
        (cloudy, "world", bpy.data.worlds.new("Mine")),
    ):
        before = getattr(owner, name)
        setattr(owner, name, value)
        assert not plate_is_drawn(cloudy), name
        setattr(owner, name, before)
    assert plate_is_drawn(cloudy)


@pytest.mark.parametrize("is_baked", [False, True])
def test_an_edit_to_the_world_shows(cloudy, is_baked):
    cloudy.frame_end = 2
    if is_baked:
        bpy.ops.weather_cycle.bake()
    tree = cloudy.world.node_tree
    red = tree.nodes.new("ShaderNodeBackground")
    red.inputs[0].default_value = (1, 0, 0, 1)
    tree.links.new(red.outputs[0], tree.get_output_node("CYCLES").inputs[0])
    assert crop(cloudy).mean(axis=(0, 1)) == pytest.approx((1, 0, 0))


def test_the_first_render_of_freshly_read_pictures_is_like_the_second(cloudy):
    for _ in range(2):
        for image in bpy.data.images:
            image.buffers_free()
        np.testing.assert_array_equal(crop(cloudy), crop(cloudy))
