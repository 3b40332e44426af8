"""What rain costs on each frame, and what the shelter map costs once."""

import resource

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from benchmarks.rig import milliseconds, playback_ms
from weather_cycle.rig.blender.typed import camera_data, mesh_data
from weather_cycle.rig.lifecycle.feature import Update
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.precipitation.particles import FEATURE as STORM
from weather_cycle.rig.precipitation.shelter import map_shelter
from weather_cycle.rig.scene.objects import rig_objects


def hilly_yard() -> Scene:
    """500,000 triangles of ground, a roof and a camera."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=500, y_subdivisions=500, size=200)
    ground = mesh_data(scene.objects["Grid"])
    places = np.array([vertex.co for vertex in ground.vertices])
    places[:, 2] = np.sin(places[:, 0] / 7) * np.sin(places[:, 1] / 5)
    ground.vertices.foreach_set("co", places.ravel())
    bpy.ops.mesh.primitive_plane_add(size=4, location=(0, 4, 3))
    bpy.ops.object.camera_add(location=(0, 0, 1.7), rotation=(np.pi / 2, 0, 0))
    scene.camera = scene.objects["Camera"]
    camera_data(scene.camera).lens = 24
    set_up(scene)
    return scene


def storm_ms(scene: Scene, frames: int = 15) -> float:
    """A frame with the storm's objects, less one without."""
    with_them = playback_ms(scene, frames)
    found = rig_objects(scene)
    parts = [found[each.name] for each in STORM.objects if each.name in found]
    holder = parts[0].users_collection[0]
    for part in parts:
        holder.objects.unlink(part)
    without = playback_ms(scene, frames)
    for part in parts:
        holder.objects.link(part)
    return with_them - without


def main() -> None:
    scene = hilly_yard()
    controls = scene.weather_cycle
    print(f"Blender {bpy.app.version_string}")
    scene.camera.location.x += 1  # or the map would be found unchanged
    print(
        f"Shelter map, 500,000 triangles: {milliseconds(lambda: map_shelter(Update(scene))):.0f} ms"
    )
    controls.weather, controls.viewport_density = 1, 1
    print(f"Dry frame: {storm_ms(scene, 100):+.1f} ms of {playback_ms(scene, 100):.1f} ms")
    controls.weather, controls.lightning_rate, controls.drop_count = 2, 0, 100_000
    few = storm_ms(scene)
    controls.drop_count = 1_000_000
    many = storm_ms(scene, 5)
    peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"100,000 drops: {few:.0f} ms; a million: {many / few:.1f} times that, {peak_gb:.2f} GB")


if __name__ == "__main__":
    main()
