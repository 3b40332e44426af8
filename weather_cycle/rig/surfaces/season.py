"""Splicing the season into leaves, and mist into window panes."""

from collections.abc import Iterator

import bpy
from bpy.types import Material, NodeSocket, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.builder import find_socket
from ...nodes.surfaces.season import misted, seasonal
from ..blender.shaders import is_user_group, may_differ
from ..blender.splice import is_spliced, splice, trees_in
from .wet import WET

SEASONAL = "seasonal"
_COLORED = frozenset({"BSDF_PRINCIPLED", "BSDF_DIFFUSE", "BSDF_TRANSLUCENT", "BSDF_TOON"})


def add_seasons(material: Material) -> None:
    """Before the water is spliced, which then darkens the turned leaves."""
    own, tree = material.weather_cycle, material.node_tree
    for socket in list(_colors(tree)) if own.foliage else ():
        splice(seasonal, SEASONAL, [socket])
    for node in [] if own.exclude else [n for each in trees_in(tree) for n in each.nodes]:
        if _is_glass(node) and node.id_data.is_editable:
            roughness = find_socket(node.inputs, "Roughness")
            if not (is_spliced(roughness, SEASONAL) or is_spliced(roughness, WET)):
                splice(misted, SEASONAL, [roughness])


def _colors(tree: NodeTree) -> Iterator[NodeSocket]:
    """A group that other materials share is turned from outside, by its first colour input."""
    for node in tree.nodes:
        if node.type in _COLORED:
            yield node.inputs[0]
        elif node.type == "GROUP" and any(each.type == "SHADER" for each in node.outputs):
            if is_user_group(node) and node.node_tree.users == 1 and node.node_tree.is_editable:
                yield from _colors(node.node_tree)
            elif OWNER_TAG not in node:
                yield from [each for each in node.inputs if each.type == "RGBA"][:1]


def _is_glass(node: bpy.types.Node) -> bool:
    if node.type == "BSDF_PRINCIPLED":
        return may_differ(find_socket(node.inputs, "Transmission Weight"), 0)
    return bool(node.type == "BSDF_GLASS")
