"""Save what every later release must open: shots, a preset and a job folder, in today's format.

    python -m tools.make_saved_files tests/saved/format-N

Run it once for each format, with the oldest supported Blender, so that every Blender opens them.
It uses only what the manual shows. Beside each shot go its States and tiny renders.

    python -m tools.make_saved_files tests/saved/today --renders

After a change of look, this renders the same shots set up afresh, which old files must then match.
"""

import dataclasses
import itertools
import json
import math
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Camera, FCurve, Mesh, Object, Scene, World
from numpy.typing import NDArray

import weather_cycle
from weather_cycle.batch.cli import run

FRAMES = (1, 7, 12)
SIZE_PX, SAMPLES = (48, 27), 32

ops: Any = getattr(bpy.ops, "weather_cycle")  # noqa: B009  (the stubs lack add-ons)
data = bpy.data
context = bpy.context


def box(
    name: str, at: Sequence[float], size: Sequence[float], color: Sequence[float] | None = None
) -> Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=at, scale=size)
    made = context.object
    made.name = name
    if color:
        cast(Mesh, made.data).materials.append(data.materials.new(name))
        inputs = shader_of(made).inputs
        inputs["Base Color"].default_value, inputs["Roughness"].default_value = (*color, 1), 0.9
    return made


def shader_of(thing: Object) -> bpy.types.Node:
    nodes = thing.active_material.node_tree.nodes
    return next(node for node in nodes if node.type == "BSDF_PRINCIPLED")


def select(thing: Object) -> None:
    bpy.ops.object.select_all(action="DESELECT")
    thing.select_set(True)
    context.view_layer.objects.active = thing


def key(owner: Any, name: str, values: dict[int, object]) -> None:
    for frame, value in values.items():
        setattr(owner, name, value)
        owner.keyframe_insert(name, frame=frame)


def yard() -> Scene:
    """A roof over some ground, a hut and a bare block, with a World and a sun of its own."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = context.scene
    scene.frame_end, scene.world = FRAMES[-1], data.worlds.new("My World")
    render = scene.render
    render.compositor_device, render.filepath = "CPU", "//"
    render.engine = "CYCLES"  # type: ignore[assignment]
    render.resolution_x, render.resolution_y = SIZE_PX
    scene.cycles.samples, scene.cycles.use_denoising = SAMPLES, False
    box("Ground", (0, 0, -0.05), (60, 60, 0.1), (0.4, 0.35, 0.3))
    box("Roof", (0, 4, 3), (4, 4, 0.1), (0.3, 0.1, 0.05))
    box("Hut", (-5, 8, 1.5), (3, 3, 3), (0.5, 0.5, 0.4))
    box("Block", (5, 8, 1), (2, 2, 2))
    bpy.ops.object.light_add(type="SUN")
    bpy.ops.object.camera_add(location=(0, -6, 1.7), rotation=(math.radians(88), 0, 0))
    scene.camera = context.object
    cast(Camera, scene.camera.data).lens = 24
    return scene


def bring_a_storm(scene: Scene) -> None:
    controls = scene.weather_cycle
    controls.lag, controls.seed = 0.05, 3
    key(controls, "hour", {1: 10, 12: 16})
    key(controls, "weather", {1: 0.4, 7: 1.7, 12: 1.4})
    key(scene.camera, "location", {1: (0, -6, 1.7), 12: (1, -4, 1.7)})


def live() -> None:
    scene = yard()
    controls, hut = scene.weather_cycle, data.objects["Hut"]
    key(shader_of(hut).inputs["Roughness"], "default_value", {1: 0.9, 12: 0.6})
    tree = data.materials["Roof"].node_tree
    tiles = tree.nodes.new("ShaderNodeTexChecker")
    tree.links.new(tiles.outputs[0], shader_of(data.objects["Roof"]).inputs["Base Color"])
    ops.setup()
    bring_a_storm(scene)
    cast(FCurve, scene.driver_add("weather_cycle.wind")).driver.expression = "0.1 + frame / 60"
    controls.light_mode, controls.wetness_mode = "HOLD", "AUTO"

    ops.add_cue()
    cue = controls.cues[-1]
    cue.frame, cue.seconds, cue.use_hour, cue.hour = 10, 0, True, 17
    scene.cursor.location = (1, -1.2, 1.7)
    ops.add_cue(preset="drizzle", zone=True)
    scene.cursor.location = (40, 600, 0)
    ops.add_strike()
    controls.strikes[0].frame = 4

    mask = data.images.new("My Mask", 2, 1)
    mask.pixels[:] = (1, 1, 1, 1, 0, 0, 0, 1)
    mask.pack()
    hut.active_material.weather_cycle.dry_mask = mask
    select(hut)
    ops.add_dry_mask()
    hut.weather_cycle.puddles = 2

    select(box("Statue", (2.5, 1, 0.75), (1, 1, 1.5)))
    ops.new_material(kind="STANDARD")
    ops.paint_mask(mask="WETNESS")
    select(box("Reed", (-2.5, 1, 1), (0.1, 0.1, 2), (0.1, 0.3, 0.05)))
    ops.sway_foliage(flexibility=2)
    scene.cursor.location = (-3, -1, 0)
    ops.add_pond(at_cursor=True, reach_m=5)
    bpy.ops.object.light_add(type="POINT", location=(0, 4, 2.5))
    ops.switch_at_dusk()
    ops.wind_force()
    ops.add_passes()

    tint_the_sky(scene.world)
    steps = itertools.product((0, 1), repeat=3)
    rows = "\n".join(f"{r} {g} {b * 0.9}" for b, g, r in steps)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "warm.cube").write_text(f"LUT_3D_SIZE 2\n{rows}\n")
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(scratch, "live.blend")))
        controls.lut_file, controls.camera_effects = "//warm.cube", True
    ops.setup()
    ops.add_sound()
    scene.sequence_editor.strips[0].volume = 0.5


def tint_the_sky(world: World) -> None:
    """The user's own nodes, between the sky and Cycles' output."""
    tree = world.node_tree
    output = tree.get_output_node("CYCLES").inputs[0]
    glow, add = tree.nodes.new("ShaderNodeBackground"), tree.nodes.new("ShaderNodeAddShader")
    glow.label, add.label = "My Glow", "My Sum"
    glow.inputs[0].default_value = (0.1, 0, 0, 1)
    tree.links.new(output.links[0].from_socket, add.inputs[0])
    tree.links.new(glow.outputs[0], add.inputs[1])
    tree.links.new(add.outputs[0], output)


def stylised() -> None:
    scene = yard()
    controls = scene.weather_cycle
    controls.style, controls.surface_style = "STYLISED", "TOON_FACETED"
    ops.setup()
    bring_a_storm(scene)
    select(data.objects["Block"])
    ops.use_clouds()
    scene.cursor.location = (3, 0, 0.1)
    ops.add_dressing(kind="LAVA")
    ops.refresh()


def baked() -> None:
    scene = yard()
    ops.setup()
    bring_a_storm(scene)
    ops.bake()


def records() -> None:
    scene = yard()
    scene.weather_cycle.quality = "DRAFT"
    ops.setup()
    lines = [
        "latitude,longitude,utc_offset_seconds,timezone\n59.9,10.75,7200,Europe/Oslo\n",
        "time,precipitation (mm),cloud_cover (%)",
        *(f"2024-06-10T{hour:02}:00,{6 * (hour in (12, 13))},70" for hour in range(24)),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "oslo.csv")
        path.write_text("\n".join(lines))
        ops.import_weather(filepath=str(path), from_time="09:00", to_time="15:00")
    ops.refresh()


SHOTS = (stylised, baked, records, live)


def shoot(scene: Scene) -> NDArray[np.float32]:
    with tempfile.TemporaryDirectory() as scratch:
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(Path(scratch, "frame.exr"))
        bpy.ops.render.render(write_still=True)
        pixels = np.array(data.images.load(scene.render.filepath).pixels)
    return pixels.reshape(*SIZE_PX[::-1], 4)[::-1, :, :3]


def save_shot(build: Callable[[], None], folder: Path) -> None:
    build()
    scene, path = context.scene, folder / f"{build.__name__}.blend"
    scene.frame_set(1)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False, relative_remap=False)
    states, renders = [], []
    for frame in FRAMES:
        scene.frame_set(frame)
        states.append(dataclasses.asdict(weather_cycle.state(scene)))
        renders.append(shoot(scene))
    text = json.dumps(states, indent=1, default=datetime.isoformat)
    path.with_suffix(".json").write_text(text + "\n")
    np.save(path.with_suffix(".npy"), np.array(renders, np.float16))


def save_all(folder: Path) -> None:
    for build in SHOTS:
        save_shot(build, folder)
    ops.save_preset(filepath=str(folder / "preset.toml"), with_keys=True, with_place=True)
    job = ["--out", str(folder / "job"), "--frames", "3", "--only", "1,2", "--samples", "4"]
    if status := run(["render", str(folder / "records.blend"), *job]):
        sys.exit(status)


def archive_shots(folder: Path) -> None:
    """Together they take little more room than one, since they pack the same tables."""
    with tarfile.open(folder / "shots.tar.xz", "w:xz", preset=9) as archive:
        for path in sorted(folder.glob("*.blend")):
            archive.add(path, path.name)
            path.unlink()


def main() -> None:
    weather_cycle.register()
    with tempfile.TemporaryDirectory() as scratch:  # a .blend remembers where it was saved
        if "--renders" in sys.argv:
            for build in SHOTS:
                save_shot(build, Path(scratch))
                shutil.copy(Path(scratch, f"{build.__name__}.npy"), sys.argv[1])
            return
        save_all(Path(scratch))
        archive_shots(Path(scratch))
        shutil.copytree(scratch, sys.argv[1])


if __name__ == "__main__":
    main()
