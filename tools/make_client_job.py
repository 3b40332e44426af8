"""A job from first look to hand-off: python -m tools.make_client_job SCENE --out DIR"""

import argparse
import math
from collections.abc import Mapping
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

import weather_cycle
from tools.shooting import rendered, save_jpeg
from weather_cycle.batch.camera import ensure_camera
from weather_cycle.batch.cli import run
from weather_cycle.batch.scenes import open_scene
from weather_cycle.core.arrays import Array
from weather_cycle.core.control import Value
from weather_cycle.core.controls import defaults
from weather_cycle.core.presets.reader import load_preset
from weather_cycle.core.shots.edit import OF_A_SHOT
from weather_cycle.core.version import OWNER_TAG
from weather_cycle.rig.blender.compositing import last_compositor
from weather_cycle.rig.blender.pictures import read_pixels
from weather_cycle.rig.blender.typed import camera_data
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.output.pass_nodes import add_pass_nodes
from weather_cycle.rig.output.passes import add_passes
from weather_cycle.rig.presets.apply import apply_preset, hold_controls, stretch_keys
from weather_cycle.rig.shots.looks import give_own_look, show_active_look
from weather_cycle.rig.sky.dusk import find_windows, glows, switch_on_at_dusk

Controls = Mapping[str, Value]

# Each camera's preset, its turn round the subject in degrees, and its exposure.
SHOTS = (("after-the-rain", 0, 0.0), ("blue-hour", 100, 0.5), ("crisp-morning", 220, 0.2))
_MOON: Controls = {"moon_manual": True, "moon_elevation": 6.0, "moon_azimuth": 120.0}
_LOW_SUN: Controls = {"sun_manual": True, "sun_azimuth": 345.0, "weather": 0.0}
# The look that the client saw, and the one control that answers the note.
NOTES: dict[str, tuple[Controls, Controls]] = {
    "warmer": ({}, {"sun_temperature_k": 4500.0}),
    "clean-sky": ({"weather": 0.0}, {"clarity": 1.0}),
    "city-air": ({**_LOW_SUN, "sun_elevation": 11.0}, {"clarity": 0.0}),
    "brighter-sky": ({}, {"backdrop_gain": 1.8}),
    "less-murk": ({"weather": 1.9, "lightning_rate": 0.0}, {"rain_murk": 0.2}),
    "into-night": ({**_LOW_SUN, **_MOON, "sun_elevation": -3.0}, {"sun_elevation": -20.0}),
    "streaked": ({}, {"long_exposure_s": 90.0}),
}
_LAPSE_HOURS, _LAPSE_FRAMES = (17.3, 23.3), 6


def _add_ground(scene: Scene) -> None:
    """A model that ends at its own edge needs something to stand on."""
    corners = (each.matrix_world @ v.co for each in scene.objects for v in _vertices(each))
    bpy.ops.mesh.primitive_plane_add(size=20_000, location=(0, 0, min(c.z for c in corners)))
    lawn = bpy.data.materials.new("Lawn")
    for name, value in {"Base Color": (0.07, 0.11, 0.035, 1), "Roughness": 0.9}.items():
        lawn.node_tree.nodes["Principled BSDF"].inputs[name].default_value = value
    bpy.context.object.data.materials.append(lawn)  # type: ignore[union-attr]


def _vertices(thing: Object) -> list[bpy.types.MeshVertex]:
    return list(getattr(thing.data, "vertices", ()))


def _look_through(scene: Scene, camera: Object) -> None:
    scene.camera = camera
    show_active_look(scene)


def _shot(scene: Scene, controls: Controls) -> Array:
    hold_controls(scene, {name: defaults()[name] for name in OF_A_SHOT} | dict(controls))
    return rendered(scene, {})


def hero_stills(scene: Scene, out: Path) -> None:
    """Approves a look for each camera, and saves the job."""
    first, approved = scene.camera, []
    for preset, turn_deg, exposure in SHOTS:
        camera = first.copy()
        camera.name = preset
        camera.matrix_world = Matrix.Rotation(math.radians(turn_deg), 4, "Z") @ first.matrix_world
        scene.collection.objects.link(camera)
        _look_through(scene, camera)
        give_own_look(scene)
        apply_preset(scene, load_preset(preset))
        scene.view_settings.exposure = exposure
        approved.append(rendered(scene, {"seed": turn_deg}))
    _look_through(scene, first)
    first.name = "the scene's look"
    bpy.ops.wm.save_as_mainfile(filepath=str(out / "job.blend"), copy=True)
    save_jpeg(np.hstack(approved), out / "approved.jpg")
    np.save(out / "approved.npy", approved)


def notes(scene: Scene, out: Path) -> None:
    for name, (before, change) in NOTES.items():
        pair = _shot(scene, before), _shot(scene, {**before, **change})
        save_jpeg(np.hstack(pair), out / f"note-{name}.jpg")
    optics = camera_data(scene.camera)
    optics.type, optics.ortho_scale = "ORTHO", 1.3 * scene.camera.location.length
    save_jpeg(_shot(scene, {}), out / "elevation.jpg")
    optics.type = "PERSP"


def regrade(scene: Scene, out: Path) -> None:
    before = _shot(scene, {})
    add_passes(scene)
    add_pass_nodes(scene)
    reconcile(scene)
    tree = last_compositor(scene)
    (join,) = (each for each in tree.nodes if each.get(OWNER_TAG) == "join")
    tint = tree.nodes.new("ShaderNodeVectorMath")
    tint.operation, tint.inputs[1].default_value = "MULTIPLY", (1.8, 0.9, 0.7)  # type: ignore[attr-defined]
    tree.links.new(join.inputs[0].links[0].from_socket, tint.inputs[0])
    tree.links.new(tint.outputs[0], join.inputs[0])
    save_jpeg(np.hstack([before, rendered(scene, {})]), out / "regraded.jpg")


def time_lapse(scene: Scene, out: Path) -> None:
    scene.frame_end = _LAPSE_FRAMES
    hold_controls(scene, {name: defaults()[name] for name in OF_A_SHOT})
    hold_controls(scene, {"day": 11, "weather": 0.1, "trails_build_up": True, "north": -10.0})
    stretch_keys(scene, "hour", tuple(zip((0.0, 1.0), _LAPSE_HOURS, strict=True)))
    frames = [rendered(scene, {}, frame) for frame in range(1, _LAPSE_FRAMES + 1)]
    save_jpeg(np.vstack([np.hstack(frames[3:]), np.hstack(frames[:3])]), out / "dusk-to-night.jpg")
    hold_controls(scene, {"hour": defaults()["hour"]})


def deliver(out: Path) -> None:
    """Renders the saved job from the command line, and compares that with what was approved."""
    run(["stills", str(out / "job.blend"), "--out", str(out / "stills")])
    stills = sorted((out / "stills").iterdir())
    for path, approved in zip(stills, np.load(out / "approved.npy"), strict=False):
        print(f"{path.name} is within {255 * abs(read_pixels(path) - approved).max():.0f} of 255")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path, help="a glTF model that stands round the origin")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--samples", type=int, default=32)
    given = parser.parse_args()
    (out := given.out.absolute()).mkdir(parents=True)
    weather_cycle.register()
    scene = open_scene(given.scene.absolute())
    scene.render.resolution_x, scene.render.resolution_y = given.width, given.width * 9 // 16
    scene.cycles.samples, scene.cycles.device, scene.frame_end = given.samples, "CPU", 1
    ensure_camera(scene)
    _add_ground(scene)
    for material in [each for each in bpy.data.materials if glows(each)]:
        switch_on_at_dusk(material, until_bedtime=True)
    find_windows()
    set_up(scene)
    for step in (hero_stills, notes, time_lapse, regrade):
        step(scene, out)
    deliver(out)


if __name__ == "__main__":
    main()
