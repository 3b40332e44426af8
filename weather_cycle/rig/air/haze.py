"""Splicing haze into a material."""

import bpy
from bpy.types import NodeSocket

from ...core.version import OWNER_TAG
from ...nodes.air.haze import hazy, hazy_cutout, shared_alpha
from ...nodes.builder import find_socket
from ..blender.shaders import feeders, is_clear, is_finished, nodes_behind, source_of
from ..blender.splice import splice
from ..blender.typed import tree_holding

HAZE = "haze"


def veil(socket: NodeSocket) -> None:
    """Put haze on the shader that feeds `socket`, but not on its holes, and never twice."""
    source = source_of(socket)
    if source is None or _has_haze(source.node) or not socket.id_data.is_editable:
        return
    if not any(is_clear(node) or _has_haze(node) for node in nodes_behind(socket)):
        splice(hazy, HAZE, [socket])
    elif source.node.type == "BSDF_PRINCIPLED":
        alpha = splice(shared_alpha, HAZE, [find_socket(source.node.inputs, "Alpha")])
        tree_holding(socket).links.new(
            alpha.outputs[0], splice(hazy_cutout, HAZE, [socket]).inputs[1]
        )
    else:
        for inner in feeders(source):
            veil(inner)


def _has_haze(node: bpy.types.Node) -> bool:
    return node.get(OWNER_TAG) == HAZE or is_finished(node)
