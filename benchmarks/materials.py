"""What treating materials costs."""

import bpy

import weather_cycle
from benchmarks.rig import milliseconds
from weather_cycle.nodes.air.haze import hazy
from weather_cycle.nodes.surfaces.wet.surfaces import wet_surface
from weather_cycle.nodes.surfaces.wet.water import weathering_and_passes
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.surfaces.materials import treat_materials


def treating_s(count: int) -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    for group in (weathering_and_passes, wet_surface, hazy):
        group.tree()
    first = bpy.data.materials.new("Material")
    for number in range(count):
        mesh = bpy.data.meshes.new(f"Mesh {number}")
        mesh.materials.append(first.copy())
        scene.collection.objects.link(bpy.data.objects.new(mesh.name, mesh))
    return milliseconds(lambda: treat_materials(scene)) / 1000


def main() -> None:
    few = treating_s(1000)
    print(f"1,000 materials: {few:.1f} s", flush=True)
    print(f"10,000 materials: {treating_s(10_000) / few:.1f} times that", flush=True)


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main()
