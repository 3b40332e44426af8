"""Clouds in the scene, against a bare sky and a path-traced volume: python -m benchmarks.cards"""

import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

import weather_cycle
from benchmarks.clouds import frame_s
from benchmarks.sky import add_bare_sky, render
from tools import landscapes
from tools.shooting import look_at
from weather_cycle.rig.blender.typed import light_data, set_engine
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.setup import remove_rig, set_up

_WIDTH_PX, _HERO_PX, _HERO_SAMPLES = 320, 128, 16
_ops: Any = bpy.ops.weather_cycle  # type: ignore[attr-defined]


def new_scene() -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    weather_cycle.register()
    scene = bpy.context.scene
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    return scene


def against_a_bare_sky() -> None:
    for stage, frame in (
        (landscapes.valley_sunrise, 40),
        (landscapes.climb, 68),
        (landscapes.storm_crossing, 36),
    ):
        stage(scene := new_scene())
        scene.render.use_persistent_data = True
        with updates_suspended:
            ours_s = frame_s(scene, _WIDTH_PX, frame)
            remove_rig(scene)
            add_bare_sky(scene)
            bpy.ops.object.light_add(type="SUN", rotation=(1.2, 0, 1))
            light_data(scene.objects["Sun"]).energy = 3
            print(
                f"{stage.__name__}: {ours_s / frame_s(scene, _WIDTH_PX, frame):.1f} times",
                flush=True,
            )


def cost_and_noise(scene: Scene) -> tuple[float, float]:
    (_, one), (seconds, other) = (render(scene, _HERO_SAMPLES, seed) for seed in (1, 2))
    return seconds, float((one - other).std() / math.sqrt(2) / one.mean())


def against_a_volume() -> None:
    """Noise falls as the root of the samples, so the volume's cost at equal noise follows."""
    scene = new_scene()
    bpy.ops.object.camera_add()
    scene.camera = scene.objects["Camera"]
    scene.camera.data.clip_end = 20_000  # type: ignore[union-attr]
    look_at(scene, (0, 0, 2), (0, 4500, 1400), 90)
    set_engine(scene, "CYCLES")
    scene.render.resolution_x = scene.render.resolution_y = _HERO_PX
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.weather_cycle.weather = 0
    set_up(scene)
    _ops.add_cloud()
    card_s, card_noise = cost_and_noise(scene)
    with tempfile.TemporaryDirectory() as folder:
        _ops.export_clouds(filepath=str(Path(folder, "hero.vdb")), voxels=160, path_trace=True)
        volume_s, volume_noise = cost_and_noise(scene)
    print(f"A hero cloud: {card_s:.1f} s with noise {card_noise:.4f}")
    print(f"Path-traced: {volume_s:.1f} s with noise {volume_noise:.4f}")
    print(f"At equal noise: {volume_s / card_s * (volume_noise / card_noise) ** 2:.0f} times")


if __name__ == "__main__":
    against_a_bare_sky()
    against_a_volume()
