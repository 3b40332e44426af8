"""Splicing haze into a material."""

import bpy
from bpy.types import NodeSocket, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.air.haze import hazy, hazy_cutout, hazy_glow, hazy_volume, shared_alpha
from ...nodes.builder import find_socket
from ..blender.shaders import feeders, is_clear, is_finished, may_differ, nodes_behind, source_of
from ..blender.splice import splice, suggest
from ..blender.typed import tree_holding

HAZE = "haze"


def veil(socket: NodeSocket, *, is_beside_holes: bool = False) -> None:
    """Put haze on the shader that feeds `socket`, but not on its holes, and never twice."""
    source = source_of(socket)
    if source is None or _has_haze(source.node) or not socket.id_data.is_editable:
        return
    if _is_plain(socket):
        has_plain_shadow = is_beside_holes and _stops_light(socket)
        suggest(splice(hazy, HAZE, [socket]), 1, float(has_plain_shadow))
    elif source.node.type == "BSDF_PRINCIPLED":
        alpha = splice(shared_alpha, HAZE, [find_socket(source.node.inputs, "Alpha")])
        has_plain_shadow, cutout = _stops_light(socket), splice(hazy_cutout, HAZE, [socket])
        tree_holding(socket).links.new(alpha.outputs[0], cutout.inputs[1])
        suggest(cutout, 2, float(has_plain_shadow))
    else:
        is_added = source.node.type == "ADD_SHADER" and any(map(is_clear, nodes_behind(socket)))
        for inner in feeders(source):
            if is_added and _is_plain(inner) and source_of(inner):
                splice(hazy_glow, HAZE, [inner])
            else:
                veil(inner, is_beside_holes=True)


def veil_volumes(tree: NodeTree) -> None:
    for output in [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]:
        if (source := source_of(output.inputs[1])) and not _has_haze(source.node):
            splice(hazy_volume, HAZE, [output.inputs[1]])


def _is_plain(socket: NodeSocket) -> bool:
    return not any(is_clear(node) or _has_haze(node) for node in nodes_behind(socket))


def _stops_light(socket: NodeSocket) -> bool:
    """Thin-walled glass lets shadow rays by."""
    inputs = (each for node in nodes_behind(socket) for each in node.inputs)
    return not any(each.identifier == "Thin Wall" and may_differ(each, False) for each in inputs)


def _has_haze(node: bpy.types.Node) -> bool:
    return node.get(OWNER_TAG) == HAZE or is_finished(node)
