"""What treating materials costs, and what wet ones cost to render."""

import bpy

import weather_cycle
from benchmarks.rig import milliseconds
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.nodes.surfaces.wet.water import weathering
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.surfaces.materials import treat_materials


def treating_s(count: int) -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    weathering.tree()
    first = bpy.data.materials.new("Material")
    for number in range(count):
        mesh = bpy.data.meshes.new(f"Mesh {number}")
        mesh.materials.append(first.copy())
        scene.collection.objects.link(bpy.data.objects.new(mesh.name, mesh))
    return milliseconds(lambda: treat_materials(scene)) / 1000


def soaked_over_dry() -> float:
    """Under one sky. The best of three each, without building the scene or denoising."""
    scene = demo_scene()
    set_up(scene)
    scene.render.resolution_percentage, scene.render.use_persistent_data = 60, True
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.weather_cycle.wetness_mode = "MANUAL"
    times: dict[int, list[float]] = {0: [], 1: []}
    for wetness in (0, 0, 1, 0, 1, 0, 1):
        scene.weather_cycle.wetness = wetness
        times[wetness].append(milliseconds(bpy.ops.render.render))
    return min(times[1]) / min(times[0])


def main() -> None:
    few = treating_s(1000)
    print(f"1,000 materials: {few:.1f} s", flush=True)
    print(f"10,000 materials: {treating_s(10_000) / few:.1f} times that", flush=True)
    print(f"A soaked demo frame: {soaked_over_dry():.2f} times a dry one")


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main()
