"""What deep snow costs on a scene of a million triangles."""

import resource
import statistics

import bpy
import numpy as np

from benchmarks.rig import milliseconds, playback_ms
from benchmarks.storm import hilly_yard
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.timeline.keys import set_keys

_SHEDS, _BUSHES = 30, 25  # with the yard's ground, a million triangles


def _peak_gb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main() -> None:
    scene, random = hilly_yard(), np.random.default_rng(1)
    for x, y in random.uniform((-40, 6), (40, 70), (_SHEDS, 2)):
        bpy.ops.mesh.primitive_cube_add(size=4, location=(x, y, 1))
    for x, y in random.uniform((-25, 4), (25, 50), (_BUSHES, 2)):
        bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=1.5, location=(x, y, 1.5))
    scene.weather_cycle.temperature = -5
    reconcile(scene)
    bare_ms, bare_gb = playback_ms(scene), _peak_gb()

    def lay() -> None:
        scene.weather_cycle.snow_depth_cm = 30
        scene.view_layers[0].update()

    print(f"Ready in {milliseconds(lay) / 1000:.1f} s and {_peak_gb():.2f} GB, from {bare_gb:.2f}")
    set_keys(scene, "snow_depth_cm", [(1, 10.0), (100, 40.0)])
    added_ms = statistics.median(playback_ms(scene, 3) for _ in range(3)) - bare_ms
    print(f"A frame whose depth has changed: {added_ms / 1000:+.2f} s")


if __name__ == "__main__":
    main()
