"""Time and memory at ten times the usual size of a job: python -m benchmarks.scaling"""

import resource
import subprocess
import sys
from collections.abc import Callable

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from benchmarks.rig import milliseconds
from weather_cycle.rig.clouds.direction import key_track
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.timeline.keys import set_keys

_RESULT = "Measured:"


def _scatter(scene: Scene, count: int, as_instances: bool) -> None:
    cube, kit = scene.objects["Cube"], bpy.data.collections.new("Kit")
    kit.objects.link(cube)
    for place in np.random.default_rng(0).uniform((-90, -90, 0), (90, 90, 3), (count, 3)).tolist():
        thing = bpy.data.objects.new("Copy", None if as_instances else cube.data.copy())
        thing.location = place
        if as_instances:
            thing.instance_type, thing.instance_collection = "COLLECTION", kit
        scene.collection.objects.link(thing)


def _keys(scene: Scene, count: int) -> None:
    frames = np.linspace(1, scene.frame_end, count).tolist()
    set_keys(scene, "weather", [(frame, 1 + np.sin(frame / 9)) for frame in frames], "BEZIER")


def _path(scene: Scene, length_m: int) -> None:
    bpy.ops.mesh.primitive_plane_add(size=2 * length_m)
    key_track(scene.camera, (1, scene.frame_end), ((0, 0, 2), (length_m, 0, 2)))


# How to make a job of a size, and its usual size.
JOBS: dict[str, tuple[Callable[[Scene, int], None], int]] = {
    "objects": (lambda scene, count: _scatter(scene, count, as_instances=False), 500),
    "instances": (lambda scene, count: _scatter(scene, count, as_instances=True), 1000),
    "keys": (_keys, 200),
    "frames": (lambda scene, count: setattr(scene, "frame_end", count), 1000),
    "metres of camera path": (_path, 100),
}


def measure(job: str, times: int) -> tuple[float, float]:
    """Seconds and peak gigabytes for Set Up, the last frame of a rainy shot, and an update."""
    weather_cycle.register()
    scene, (build, usual) = bpy.context.scene, JOBS[job]
    scene.weather_cycle.weather = 1.5
    build(scene, usual * times)
    steps = (
        lambda: set_up(scene),
        lambda: scene.frame_set(scene.frame_end),
        lambda: reconcile(scene),
    )
    seconds = sum(map(milliseconds, steps)) / 1000
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def in_a_new_process(job: str, times: int) -> list[float]:
    """So that the peak is this job's alone."""
    command = [sys.executable, "-m", "benchmarks.scaling", job, str(times)]
    output = subprocess.check_output(command, text=True)
    return [float(each) for each in output.partition(_RESULT)[2].split()[:2]]


def main() -> None:
    for job, (_, usual) in JOBS.items():
        (few_s, few_gb), (many_s, many_gb) = (in_a_new_process(job, times) for times in (1, 10))
        growth = f"{many_s / few_s:.1f}x the time, {many_gb / few_gb:.1f}x the memory"
        print(f"{usual:,} {job}: {few_s:.1f} s. Ten times as many: {growth}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(_RESULT, *measure(sys.argv[1], int(sys.argv[2])), flush=True)
    else:
        main()
