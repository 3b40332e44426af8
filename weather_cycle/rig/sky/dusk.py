"""Lamps and glowing materials that come on at dusk."""

import random

import bpy
from bpy.types import ID, Light, Material, NodeSocket, NodeTree

from ...core.errors import InputError
from ...core.sky.town import SWITCHING_SHARE
from ...core.version import OWNER_TAG
from ...nodes.blender.channels import drive
from ...nodes.builder import find_socket
from ...nodes.sky.dusk import on_at_dusk, on_till_bedtime
from ..blender.splice import has_role, splice, trees_in, unsplice
from ..lifecycle.feature import Feature
from ..timeline.keys import all_curves, drop_empty_animation
from .windows import number_windows

DUSK = "dusk"
_OWN_EXPOSURE = "weather_cycle_exposure"
_GLOW_INPUTS = {"BSDF_PRINCIPLED": "Emission Strength", "EMISSION": "Strength"}
_STOPS_DOWN = ((0.0, 32.0), (0.1, 4.0), (0.5, 1.0), (1.0, 0.0))


def switch_on_at_dusk(source: Light | Material, until_bedtime: bool = False) -> None:
    """`source` is a Light or a Material. Its own power, and any keys on that, hold at night."""
    if not source.is_editable or OWNER_TAG in source:
        raise InputError(f"{source.name!r} is linked or part of the rig, so it cannot be switched.")
    leave_on(source)
    if isinstance(source, Light):
        _switch_lamp(source, "lamps.homes" if until_bedtime else "lamps.dusk")
        return
    for tree in trees_in(source.node_tree):
        if tree.is_editable and not has_role(tree, [DUSK]):
            for strength in _glows(tree):
                splice(on_till_bedtime if until_bedtime else on_at_dusk, DUSK, [strength])


def is_switched(source: Light | Material) -> bool:
    if isinstance(source, Light):
        return _OWN_EXPOSURE in source
    return bool(source.node_tree) and any(has_role(t, [DUSK]) for t in trees_in(source.node_tree))


def find_windows() -> None:
    number_windows(set(filter(is_switched, bpy.data.materials)))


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


def _switch_lamp(light: Light, share: str) -> None:
    if any(curve.data_path == "exposure" for curve in all_curves(light)):
        raise InputError(f"The lamp {light.name!r} has an animated exposure. Animate its power.")
    light[_OWN_EXPOSURE] = light.exposure
    rank = random.Random(light.name).uniform(0, 1 - SWITCHING_SHARE)
    curve = drive(light, "exposure", share)
    curve.extrapolation, points = "CONSTANT", curve.keyframe_points
    points.add(len(_STOPS_DOWN))
    for point, (risen, stops) in zip(points, _STOPS_DOWN, strict=True):
        point.co = (rank + risen * SWITCHING_SHARE, light.exposure - stops)
        point.interpolation = "LINEAR"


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
    find_windows()


FEATURE = Feature(release=_release)
