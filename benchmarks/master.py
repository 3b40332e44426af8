"""What the master shader's passes cost, used and unused.

python -m benchmarks.master [--eevee]
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Material, NodeTree, Scene

import weather_cycle
from weather_cycle.nodes.air.haze import hazy
from weather_cycle.nodes.builder import Node, building
from weather_cycle.nodes.surfaces.master.textures import plain_image
from weather_cycle.nodes.surfaces.wet.surfaces import wet_surface
from weather_cycle.nodes.surfaces.wet.water import weathering
from weather_cycle.rig.blender.typed import set_engine
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.surfaces.master import switch_of

ROUNDS = 15
ops: Any = bpy.ops


def passes_of(tree: NodeTree) -> list[bpy.types.Node]:
    return [node for node in tree.nodes if switch_of(node)]


def delete_passes(tree: NodeTree) -> None:
    for node in passes_of(tree):
        for link in node.outputs[0].links if node.inputs[0].is_linked else ():
            tree.links.new(node.inputs[0].links[0].from_socket, link.to_socket)
        tree.nodes.remove(node)


def use_passes(tree: NodeTree) -> None:
    for node in passes_of(tree):
        switch_of(node).default_value = True


def without_weather(tree: NodeTree) -> None:
    next(n for n in tree.nodes if "Weather" in n.inputs).inputs["Weather"].default_value = False


def wire_by_hand(tree: NodeTree) -> None:
    """The same three maps, water and haze on a Principled BSDF."""
    tree.nodes.clear()
    with building(tree):
        color, rough, bumps = (
            Node("ShaderNodeTexImage", image=plain_image(name, *values))
            for name, values in (
                ("Grey", (0.5, 0.5, 0.5)),
                ("Rough", (0.6, 0.6, 0.6)),
                ("Flat", (0.5, 0.5, 1)),
            )
        )
        normal = Node("ShaderNodeNormalMap", named={"Color": bumps.vector()}).vector()
        wet = wet_surface(color.vector(), rough.float(), normal=normal, weather=weathering())
        inputs = {
            "Base Color": wet.base_color,
            "Roughness": wet.roughness,
            "Metallic": wet.metallic,
            "Normal": wet.normal,
            "Specular IOR Level": wet.specular,
        }
        surface = Node("ShaderNodeBsdfPrincipled", named=inputs).shader()
        Node("ShaderNodeOutputMaterial", hazy(surface))


CASES: dict[str, Callable[[NodeTree], None]] = {
    "Passes deleted": delete_passes,
    "Passes unused": lambda _: None,
    "Every pass used": use_passes,
    "Wired by hand": wire_by_hand,
    "Weather off too": without_weather,
}


def studio(eevee: bool) -> Scene:
    """One card fills the frame under one lamp, so shading is most of the work."""
    ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    ops.object.light_add(type="SUN")
    ops.object.camera_add(location=(0, 0, 3))
    scene.camera = bpy.context.object
    ops.mesh.primitive_plane_add(size=10)
    set_engine(scene, "BLENDER_EEVEE" if eevee else "CYCLES")
    scene.render.resolution_x = scene.render.resolution_y = 128
    scene.cycles.samples, scene.eevee.taa_render_samples = 12, 6
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    return scene


def render_cpu_s(material: Material) -> float:
    card = bpy.context.object
    card.active_material = material
    start = time.process_time()
    ops.render.render()
    return time.process_time() - start


def main() -> None:
    scene, materials = studio("--eevee" in sys.argv), {}
    card = bpy.context.object
    for name, change in CASES.items():
        ops.weather_cycle.new_material(kind="STANDARD")
        materials[name] = card.active_material
        change(card.active_material.node_tree)
    # The cases take turns, and the first round, which compiles, is dropped.
    _, *rounds = ([render_cpu_s(each) for each in materials.values()] for _ in range(ROUNDS + 1))
    print(f"Blender {bpy.app.version_string}, {scene.render.engine}")
    for column, (name, material) in enumerate(materials.items()):
        ratios = [times[column] / times[0] for times in rounds]
        flat = material.inline_shader_nodes()
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(
            f"{name}: {statistics.median(ratios):.2f} ({spread}), {len(flat.node_tree.nodes)} nodes"
        )


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main()
