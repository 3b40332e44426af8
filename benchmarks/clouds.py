"""A fair demo frame at 64 samples: python -m benchmarks.clouds [WIDTH [QUALITY ...]]"""

import resource
import sys
import tempfile
import time
from pathlib import Path

from bpy.types import Scene

import weather_cycle
from benchmarks.timelapse import bare_demo, the_demo
from weather_cycle.batch.frames import render_still
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.presets.apply import hold_controls
from weather_cycle.rig.timeline.keys import set_keys

_SAMPLES, _FEW_SAMPLES = 64, 1


def frame_s(scene: Scene, width_px: int, first: int = 1) -> float:
    """With all its preparation, after a rough frame that builds what later ones reuse."""
    scene.render.resolution_x, scene.render.resolution_y = width_px, width_px * 9 // 16
    with tempfile.TemporaryDirectory() as folder:
        for frame, samples in ((first, _FEW_SAMPLES), (first + 1, _SAMPLES)):
            start_s = time.perf_counter()
            scene.cycles.samples = samples
            scene.update_tag()  # or Cycles keeps the last number of samples
            scene.frame_set(frame)
            render_still(scene, Path(folder, "frame.png"))
    return time.perf_counter() - start_s


def peak_gb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main(width_px: str = "1280", *qualities: str) -> None:
    weather_cycle.register()
    bare_s, bare_gb = frame_s(bare_demo(), int(width_px)), peak_gb()
    print(f"Sky Texture and sun lamp: {bare_s:.0f} s", flush=True)
    scene = the_demo()
    set_up(scene)
    set_keys(scene, "hour", [(1, 11), (4, 11.5)])
    for quality in qualities or ("DRAFT", "STANDARD", "HIGH"):
        hold_controls(scene, {"weather": 0.35})
        scene.weather_cycle.quality = quality
        ratio = frame_s(scene, int(width_px)) / bare_s
        print(
            f"{quality}: {ratio:.2f} times that, and {peak_gb() - bare_gb:.2f} GB more", flush=True
        )


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main(*sys.argv[1:])
