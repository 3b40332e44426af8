"""Leaves that a strong wind blows about."""

import bpy
import numpy as np
import pytest

from tests.support.studio import add_card, aim, render, set_controls

CORNERS = 7


def blow(scene, unit_m=1.0):
    """A gale along +X, over a slope that rises to the north, with a hut beside the camera."""
    scene.unit_settings.scale_length = unit_m
    add_card(400 / unit_m, color=0, at=(0, 0, 5 / unit_m), tilt=10)
    bpy.ops.mesh.primitive_cube_add(size=6 / unit_m, location=np.array([4, 5, 6]) / unit_m)
    aim(scene, at=(0, 0, 6.7 / unit_m))
    set_controls(scene, quality="DRAFT", weather_mode="DETAILED", wind_m_s=20, wind_direction=270)
    set_controls(scene, gustiness=0, site=(0, 0, 0))
    bpy.ops.weather_cycle.setup()


def leaves_at(scene, frame, subframe=0.0):
    """By leaf, corner and axis."""
    scene.frame_set(frame, subframe=subframe)
    mesh = scene.objects["WC Leaves"].evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return np.array([vertex.co[:] for vertex in mesh.vertices]).reshape(-1, CORNERS, 3)


@pytest.mark.parametrize("unit_m", [1.0, 0.01])
def test_leaves_keep_near_the_ground_and_out_of_doors(scene, unit_m):
    blow(scene, unit_m)
    leaves = np.concatenate([leaves_at(scene, frame) for frame in (1, 50, 999)]) * unit_m
    x, y, z = leaves.reshape(-1, 3).T
    outside = np.maximum(abs(x - 4), abs(y - 5)) - 3
    height = z - 5 - y * np.tan(np.radians(10))
    assert len(leaves) > 600
    assert height.min() > -0.03
    assert 0.15 < np.median(height) < 0.8
    assert not np.any((outside < -0.5) & (z < 8.6))
    assert 0.04 < np.median(np.ptp(leaves, axis=1).max(axis=1)) < 0.2


def test_leaves_tumble_downwind_and_any_frame_stands_alone(scene):
    blow(scene)
    before = leaves_at(scene, 30)
    after = leaves_at(scene, 30, 0.1)
    gaps = np.linalg.norm(before.mean(axis=1)[:, None] - after.mean(axis=1), axis=2)
    velocity = (after[gaps.argmin(axis=1)] - before) * 240
    east, north, _ = np.median(velocity.mean(axis=1), axis=0)
    assert 3 < east < 20
    assert abs(north) < 0.5
    assert np.median(np.ptp(velocity, axis=1).max(axis=1)) > 0.2
    leaves_at(scene, 500)
    assert np.array_equal(leaves_at(scene, 30), before)


def test_leaves_show_only_in_a_strong_wind_and_follow_their_controls(scene):
    blow(scene)
    usual = len(leaves_at(scene, 1))
    set_controls(scene, blown_leaves=4, leaf_color=(1, 0, 0))
    assert len(leaves_at(scene, 1)) == pytest.approx(4 * usual, rel=0.15)
    scene.world = bpy.data.worlds.new("Night")
    scene.world.node_tree.nodes.clear()
    for name in ("Cube", "WC Sun", "WC Cloud Shadows"):
        bpy.data.objects[name].hide_render = True
    bpy.ops.weather_cycle.restore_materials()
    bpy.ops.object.light_add(type="SUN")
    red, green, _ = render(scene, 64, samples=2).sum(axis=(0, 1))
    assert red > 1 > 100 * green
    for change in ({"wind_m_s": 6}, {"wind_m_s": 20, "blown_leaves": 0}):
        set_controls(scene, **change)
        assert len(leaves_at(scene, 1)) == 0
