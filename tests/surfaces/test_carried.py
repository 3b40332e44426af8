"""Water belongs to the thing that it fell on."""

import bpy
import numpy as np
import pytest

from tests.support.storm import ENGINES, add_box, add_room, refresh
from tests.support.studio import add_card, aim, set_controls
from tests.support.wet import from_above, probe, seen
from weather_cycle.core.surfaces.journeys import HEADER, SAMPLES, Journey, Times, record

SHOWER = {"weather": 1.5, "wind": 0, "rain_gain": 0, "lightning_rate": 0, "initial_wetness": 1}


def key(thing, path, values):
    for frame, value in values.items():
        setattr(thing, path, value)
        thing.keyframe_insert(path, frame=frame)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_car_stays_wet_under_a_bridge_and_one_parked_there_is_dry(rigged, engine):
    add_card(size=100, at=(0, 0, -1))
    add_card(size=12, at=(20, 0, 4))
    car, parked = add_card(size=1), add_card(size=1, at=(21, 0, 0))
    parked.data.materials[0] = car.active_material
    key(car, "location", {1: (0, 0, 0), 30: (20, 0, 0)})
    set_controls(rigged, **SHOWER)
    from_above(rigged, 2, at=(20.5, 0))
    rigged.frame_set(40)
    probe(car, "Base Color")
    row = seen(rigged, 16, engine=engine)[6:10].mean(axis=0)
    assert row[1:7].max() < 0.1
    assert row[9:15] == pytest.approx(0.18, abs=0.005)


@pytest.mark.parametrize("deforms", [False, True])
def test_beads_travel_with_what_they_lie_on(rigged, deforms):
    add_card(size=100, at=(0, 0, -1))
    thing = add_card(size=1, Roughness=0.1)
    if deforms:
        thing.shape_key_add()
        moved = thing.shape_key_add()
        for point in moved.data:
            point.co.x += 0.37
        key(moved, "value", {1: 0, 20: 1})
    else:
        key(thing, "location", {1: (0, 0, 0), 20: (0.37, 0, 0)})
    set_controls(rigged, weather=0, wind=0, wetness_mode="MANUAL", wetness=1)
    thing.active_material.weather_cycle.puddles = 0
    probe(thing, "Normal")

    def beads(frame, x):
        from_above(rigged, 0.1, at=(x, 0))
        rigged.frame_set(frame)
        return seen(rigged, 32).ravel()

    assert np.corrcoef(beads(1, 0), beads(20, 0.37))[0, 1] > 0.95


def test_on_a_fast_car_drops_run_backwards(rigged):
    add_card(size=400, at=(0, 0, -1))
    door = add_card(size=2, tilt=90, Roughness=0.1)
    set_controls(rigged, **SHOWER | {"weather": 2})
    rigged.frame_end = 48

    def running(speed_m_s):
        """How the picture changes from one frame to the next, along the door and up it."""
        key(door, "location", {1: (0, 0, 0), 48: (2 * speed_m_s, 0, 0)})
        probe(door, "Normal") if speed_m_s < 1 else refresh()
        pictures = []
        for frame in (24, 27):
            rigged.frame_set(frame)
            aim(rigged, at=(door.location.x, -1, 0)).data.type = "ORTHO"
            rigged.camera.data.ortho_scale = 0.4
            pictures.append(seen(rigged, 128, channel=1))
        changed = abs(pictures[1] - pictures[0]) > 0.01
        return np.mean(changed[:, 4:] & changed[:, :-4]) / np.mean(changed[4:] & changed[:-4])

    assert running(0.1) < 0.7
    assert running(20) > 1.3


@pytest.mark.parametrize("engine", ENGINES)
def test_from_a_room_drops_show_on_the_window_and_not_on_the_wall(rigged, engine):
    add_card(size=100, at=(0, 0, -0.2))
    pane = add_room(glazed=True)
    set_controls(rigged, **SHOWER | {"wind": 0.2, "wind_direction": 0})
    aim(rigged, lens=200)
    probe(pane, "Normal")
    assert seen(rigged, 32, channel=2, engine=engine).std() > 0.05


def test_a_wall_that_is_partly_glass_stays_dry_indoors(rigged):
    add_card(size=100, at=(0, 0, -0.2))
    wall = add_room(glazed=True)
    tree = wall.active_material.node_tree
    mask = tree.nodes.new("ShaderNodeValue").outputs[0]
    tree.links.new(mask, tree.nodes["Principled BSDF"].inputs["Transmission Weight"])
    set_controls(rigged, **SHOWER | {"wind": 0.2, "wind_direction": 0})
    aim(rigged, lens=200)
    probe(wall, "Normal")
    assert seen(rigged, 32, channel=2).std() < 1e-3


def test_remove_takes_its_records_off_a_car(rigged):
    add_card(size=100, at=(0, 0, -1))
    car = add_box((0, 0, 0), (1, 1, 1))
    key(car, "location", {1: (0, 0, 0), 30: (20, 0, 0)})
    set_controls(rigged, **SHOWER)
    refresh()
    assert "wc_surface" in car
    bpy.ops.weather_cycle.remove()
    assert "wc_surface" not in car


@pytest.mark.parametrize("seed", range(5))
def test_a_journey_soaks_in_seconds_and_dries_over_many_minutes(seed):
    random = np.random.default_rng(seed)
    shot_s, out, back = np.linspace(0, 60, SAMPLES), *sorted(random.choice(5, 2, False) * 10 + 10)
    openness = ((shot_s >= out) & (shot_s < back)).astype(float)
    journey = Journey(np.tile(np.eye(4), (SAMPLES, 1, 1)), openness, np.zeros(3))
    soaked = record(journey, Times(shot_s, shot_s, np.ones(SAMPLES)), 1.0)[HEADER:, 0]
    assert not soaked[:out].any()
    assert soaked[out + 8 :].min() > 0.95
    assert soaked[-1] < soaked[back]
