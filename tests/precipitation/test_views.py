"""Rain looks the same through glass, in mirrors, to any camera, and at any quality."""

import bpy
import numpy as np
import pytest

from tests.support.storm import add_pane, drops_alone, particles, rain_on, refresh, within
from tests.support.studio import add_card, aim, set_controls, stops_between
from tests.support.wet import from_above, probe, seen
from weather_cycle.rig.scene.objects import rig_objects


@pytest.fixture
def rain(rigged):
    """Before a black wall, against which only drops are bright."""
    add_card(size=60, color=0, at=(0, 12, 0), tilt=90)
    return rain_on(rigged)


@pytest.mark.parametrize(
    ("engine", "temperature"), [("CYCLES", 15), ("CYCLES", -5), ("BLENDER_EEVEE", 15)]
)
def test_what_falls_shows_through_a_pane(rain, engine, temperature):
    rain.weather_cycle.temperature, rain.eevee.use_raytracing = temperature, True
    pane = add_pane(0.2)
    pane.active_material.weather_cycle.exclude = True
    behind_glass = drops_alone(rain, 96, samples=4, engine=engine).mean()
    pane.hide_render = True
    assert behind_glass > 0.5 * drops_alone(rain, 96, samples=4, engine=engine).mean() > 0


def test_a_mirror_shows_the_rain_behind_the_camera(rain):
    ahead = drops_alone(rain, 32, samples=4).mean()
    add_card(size=60, color=0, at=(0, -12, 0), tilt=90)
    mirror = add_card(size=1, color=1, at=(0, 0.15, 1.7), tilt=90, Metallic=1, Roughness=0)
    mirror.active_material.weather_cycle.exclude = True
    assert drops_alone(rain, 32, samples=4).mean() > 0.3 * ahead > 0


@pytest.mark.parametrize(
    "changes",
    [
        {"data.type": "ORTHO", "data.ortho_scale": 30},
        {"data.shift_x": 1.5},
        {"scale": (-1, 1, 1)},
        {"scale": (-1, -1, -1)},
        {"location": (20_000, 20_000, 1.7)},
    ],
    ids=["orthographic", "shifted", "mirrored", "inside out", "far from the origin"],
)
def test_rain_fills_the_view_of_any_camera(rigged, changes):
    rain_on(rigged)
    for path, value in changes.items():
        owner, _, name = path.rpartition(".")
        setattr(rigged.camera.data if owner else rigged.camera, name, value)
    ninths = abs(drops_alone(rigged, 48, samples=1)).reshape(3, 16, 3, 16)
    assert (ninths > 1e-4).mean(axis=(1, 3)).min() > 0.25


def test_neither_quality_nor_resolution_changes_how_much_rain_shows(rain):
    def shown(quality, width):
        rain.weather_cycle.quality = quality
        rig_objects(rain)["WC Fog"].hide_render = True  # at High it is a volume, and noisy
        return drops_alone(rain, width, samples=128 * 64 // width**2 + 1).mean()

    draft = shown("DRAFT", 48)
    assert stops_between(shown("DRAFT", 160), draft) < 0.25
    assert stops_between(shown("HIGH", 48), draft) < 0.25


@pytest.fixture
def shed(rigged):
    """With a wall of no thickness, off the map's grid, that the wind drives rain against."""
    floor = add_card(size=40)
    bpy.ops.mesh.primitive_cube_add(size=4, location=(0, 4.04, 1))
    rain_on(rigged)
    set_controls(rigged, wind=0.3, wind_direction=180, drop_count=400_000)
    return floor


def test_rain_stops_at_a_thin_wall(rigged, shed):
    drops = particles(rigged, "WC Rain")
    assert len(within(drops, (-1.5, 1.94, 0.3), (1.5, 2.04, 2.7))) > 20
    assert not len(within(drops, (-1.5, 2.06, 0.3), (1.5, 3.0, 2.7)))


def test_the_ground_is_wet_up_to_a_wall_and_dry_behind_it(rigged, shed):
    set_controls(rigged, rain_gain=0, wetness_mode="MANUAL", wetness=0.6)
    from_above(rigged, 0.32, at=(0, 2.04), height=0.5)
    probe(shed, "Base Color")
    rows = seen(rigged, 16).mean(axis=1)
    assert rows[:7] == pytest.approx(0.18, abs=0.005)
    assert rows[9:].max() < 0.13


def test_a_drop_out_of_focus_is_wider_and_gives_as_much_light(rain):
    aim(rain, lens=85)
    set_controls(rain, drop_count=3000)
    sharp = drops_alone(rain, 96, samples=4)
    lens = rain.camera.data.dof
    lens.use_dof, lens.focus_distance, lens.aperture_fstop = True, 0.5, 1.4
    refresh()
    soft = drops_alone(rain, 96, samples=4)
    assert stops_between(soft.mean(), sharp.mean()) < 0.5
    assert np.mean(soft > 1e-5) > 1.3 * np.mean(sharp > 1e-5)
