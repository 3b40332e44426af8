"""How many times faster than it plays the sound is made. The goal is 20."""

import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.precipitation.shelter import shelter_at
from weather_cycle.rig.presets.apply import hold_controls
from weather_cycle.rig.sound.track import mixer_of
from weather_cycle.rig.timeline.cache import forget_timelines

WEATHERS = {
    "Dawn chorus": {"weather": 0.2, "wind": 0.1, "hour": 6.0},
    "Calm night": {"weather": 0.2, "wind": 0.1, "hour": 23.5},
    "Thunderstorm": {"weather": 2.0, "wind": 0.6, "hour": 23.5},
}


def times_faster(scene: Scene, seconds: int) -> float:
    """From the scene to a WAV file, history included. The best of three."""
    frames, spent_s = range(1, 1 + seconds * scene.render.fps), []
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(3):
            forget_timelines()
            start = time.perf_counter()
            mixer_of(scene, frames, {}).write_wav(Path(scratch, "sound.wav"))
            spent_s.append(time.perf_counter() - start)
    return seconds / min(spent_s)


def report(name: str, scene: Scene) -> None:
    print(f"{name}: 5 s at {times_faster(scene, 5):.0f}x, 60 s at {times_faster(scene, 60):.0f}x")


def main() -> None:
    weather_cycle.register()
    scene = demo_scene()
    set_up(scene)
    print(f"Blender {bpy.app.version_string}")
    for name, controls in WEATHERS.items():
        hold_controls(scene, controls)
        report(name, scene)

    camera = scene.camera
    bpy.ops.mesh.primitive_plane_add(
        size=8, location=camera.location[:2] + (camera.location.z + 1,)
    )
    reconcile(scene)
    assert shelter_at(scene, np.array([camera.location])).all()
    report("Thunderstorm under a roof", scene)

    for frame in (1, 1440):
        camera.location.x += 1
        camera.keyframe_insert("location", frame=frame)
    report("The same with a moving camera", scene)


if __name__ == "__main__":
    main()
