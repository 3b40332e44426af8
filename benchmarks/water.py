"""Dithered water and glass against true transparency. --eevee adds EEVEE, drawn in software."""

import sys
import time
from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Scene

import weather_cycle
from weather_cycle.nodes.air.haze import hazy
from weather_cycle.nodes.builder import Node, Shader, building, normalize
from weather_cycle.nodes.surfaces.wet.surfaces import wet_gloss
from weather_cycle.nodes.surfaces.wet.water import weathering
from weather_cycle.nodes.water.shaders import geometry
from weather_cycle.nodes.water.waves import waves
from weather_cycle.rig.blender.modifiers import set_inputs
from weather_cycle.rig.blender.typed import camera_data, mesh_data, set_engine
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.water.bodies import body_of

OPS: Any = bpy.ops
ROUNDS = 2


def milliseconds(work: Callable[[], object]) -> float:
    """Processor time, which other work on the machine hardly disturbs. It misses a GPU's."""
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def basin() -> Scene:
    """A pond that fills the frame, under a plain sky so that the clouds' cost does not hide it."""
    OPS.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    OPS.mesh.primitive_grid_add(x_subdivisions=150, y_subdivisions=150, size=30)
    for vertex in mesh_data(scene.objects["Grid"]).vertices:
        x, y, _ = vertex.co
        vertex.co.z = 0.02 * (x * x + y * y) - 1.5 + 0.1 * np.sin(2 * x) * np.sin(2 * y)
    OPS.object.camera_add(location=(0, -8, 3), rotation=(1.1, 0, 0))
    scene.camera = scene.objects["Camera"]
    camera_data(scene.camera).lens = 40
    OPS.weather_cycle.setup()
    scene.world = bpy.data.worlds.new("Plain")
    for name, part in rig_objects(scene).items():
        part.hide_render = part.hide_viewport = name != "WC Sun"
    scene.render.resolution_x, scene.render.resolution_y = 320, 180
    scene.cycles.samples, scene.eevee.taa_render_samples = 16, 4
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.render.use_persistent_data = True
    return scene


def true_water() -> Shader:
    slope, roughness = waves(1.0)
    normal = normalize(geometry("Normal") - slope)
    return Node("ShaderNodeBsdfGlass", (1, 1, 1), roughness, 1.33, normal).shader()


def true_glass() -> Shader:
    roughness, normal = wet_gloss(0.02, geometry("Normal"), weathering())
    return Node("ShaderNodeBsdfGlass", (1, 1, 1), roughness, 1.5, normal).shader()


def refracting(surface: Callable[[], Shader], murky: bool = False) -> Material:
    """With the same waves or drops, and the same haze, as ours."""
    material = bpy.data.materials.new("Refracting")
    material.use_raytrace_refraction = True
    material.cycles.emission_sampling = "NONE"
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        murk = Node("ShaderNodeVolumeAbsorption", (0.5, 0.7, 0.6), 2.0).shader() if murky else None
        Node("ShaderNodeOutputMaterial", hazy(surface()), murk)
    return material


def render_ms(scene: Scene) -> float:
    """The best of a few, after one that compiles and builds."""
    return min([milliseconds(OPS.render.render) for _ in range(ROUNDS + 1)][1:])


def compare_water(scene: Scene) -> None:
    scene.cursor.location = (0, 0, -1.5)
    adding_ms = milliseconds(lambda: OPS.weather_cycle.add_pond(at_cursor=True, depth_m=1.5))
    pond = scene.objects["Pond"]
    body, ours_ms = body_of(pond), render_ms(scene)
    assert body
    pond.update_tag()
    baking_ms = milliseconds(scene.view_layers[0].update)
    stepping_ms = milliseconds(lambda: scene.frame_set(2))
    print(f"  Add Pond {adding_ms:.0f} ms, a bake {baking_ms:.0f} ms, a frame {stepping_ms:.1f} ms")
    for name, murky in (("refraction", False), ("refraction and absorption", True)):
        set_inputs(body.modifier, {"Material": refracting(true_water, murky)})
        print(f"  Water by {name}: {render_ms(scene) / ours_ms:.2f} times ours, {ours_ms:.0f} ms")
    bpy.data.objects.remove(pond)


def compare_glass(scene: Scene) -> None:
    """A true pane needs thickness, or it bends the view as a prism would."""
    OPS.mesh.primitive_plane_add(size=12, location=(0, -4, 1), rotation=(1.3, 0, 0))
    pane = bpy.context.object
    OPS.weather_cycle.add_glass()
    ours_ms = render_ms(scene)
    pane.modifiers.new("Thickness", "SOLIDIFY").thickness = 0.006
    mesh_data(pane).materials[0] = refracting(true_glass)
    print(f"  Glass by refraction: {render_ms(scene) / ours_ms:.2f} times ours, {ours_ms:.0f} ms")


def main() -> None:
    for engine in ["CYCLES"] + ["BLENDER_EEVEE"] * ("--eevee" in sys.argv):
        scene = basin()
        set_engine(scene, engine)
        print(f"Blender {bpy.app.version_string}, {engine}")
        compare_water(scene)
        compare_glass(scene)


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main()
