"""Lamps and glowing materials that come on at dusk."""

import bpy
from bpy.types import ID, Light, Material, NodeSocket, NodeTree

from ...core.errors import InputError
from ...core.version import OWNER_TAG
from ...nodes.blender.channels import drive
from ...nodes.builder import find_socket
from ...nodes.sky.dusk import on_at_dusk
from ..blender.splice import splice, trees_in, unsplice
from ..lifecycle.feature import Feature
from ..timeline.keys import all_curves, drop_empty_animation

DUSK = "dusk"
_OWN_EXPOSURE = "weather_cycle_exposure"
_GLOW_INPUTS = {"BSDF_PRINCIPLED": "Emission Strength", "EMISSION": "Strength"}
_STOPS_DOWN = ((0.0, 32.0), (1 / 64, 6.0), (1 / 16, 4.0), (1 / 4, 2.0), (1 / 2, 1.0), (1.0, 0.0))


def switch_on_at_dusk(source: Light | Material) -> None:
    """`source` is a Light or a Material. Its own power, and any keys on that, hold at night."""
    if not source.is_editable or OWNER_TAG in source:
        raise InputError(f"{source.name!r} is linked or part of the rig, so it cannot be switched.")
    if isinstance(source, Light):
        _switch_lamp(source)
        return
    for tree in trees_in(source.node_tree):
        if tree.is_editable and not any(node.get(OWNER_TAG) == DUSK for node in tree.nodes):
            for strength in _glows(tree):
                splice(on_at_dusk, DUSK, [strength])


def leave_on(source: Light | Material) -> None:
    """Undo `switch_on_at_dusk`."""
    if not isinstance(source, Light):
        for tree in list(trees_in(source.node_tree)):
            unsplice(tree, [DUSK])
    elif source.get(_OWN_EXPOSURE) is not None:
        _unswitch_lamp(source)


def glows(material: Material) -> bool:
    return any(_glows(tree) for tree in trees_in(material.node_tree))


def _glows(tree: NodeTree) -> list[NodeSocket]:
    nodes = [node for node in tree.nodes if node.type in _GLOW_INPUTS]
    strengths = [find_socket(node.inputs, _GLOW_INPUTS[node.type]) for node in nodes]
    return [each for each in strengths if each.is_linked or each.default_value > 0]


def _switch_lamp(light: Light) -> None:
    if _OWN_EXPOSURE in light:
        return
    if any(curve.data_path == "exposure" for curve in all_curves(light)):
        raise InputError(f"The lamp {light.name!r} has an animated exposure. Animate its power.")
    light[_OWN_EXPOSURE] = light.exposure
    curve = drive(light, "exposure", "lamps.dusk")
    for dusk, stops in _STOPS_DOWN:
        curve.keyframe_points.insert(dusk, light.exposure - stops).interpolation = "LINEAR"


def _unswitch_lamp(light: Light) -> None:
    light.driver_remove("exposure")
    light.exposure = light.pop(_OWN_EXPOSURE)
    drop_empty_animation(light)


def _release(needed: set[ID]) -> None:
    materials = bpy.data.materials
    kept = {tree for each in materials if each in needed for tree in trees_in(each.node_tree)}
    for material in (each for each in materials if each.node_tree and each.is_editable):
        for tree in set(trees_in(material.node_tree)) - kept:
            unsplice(tree, [DUSK])
    for light in set(bpy.data.lights) - needed:
        if light.is_editable:
            leave_on(light)


FEATURE = Feature(release=_release)
