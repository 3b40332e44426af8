"""A digest of all that decides what a user's node tree gives."""

import zlib
from typing import Any

import bpy
from bpy.types import ID, NodeTree

from ..timeline.keys import all_curves
from .splice import value_of

_DEEPEST = 4  # a node, its mapping, a curve, a point
_OF_THE_MOMENT = ("rna_type", "select", "frame_current")


def tree_digest(*trees: NodeTree) -> str:
    """Not of the groups in them. What is keyed counts by its keys."""
    parts: list[object] = []
    for each in trees:
        keyed = {curve.data_path for curve in all_curves(each)}
        parts += [[key.co[:] for key in curve.keyframe_points] for curve in all_curves(each)]
        ends = (
            (k.from_node.name, k.from_socket.name, k.to_node.name, k.to_socket.identifier)
            for k in each.links
        )
        parts += [sorted(ends), *(_node_settings(node, keyed) for node in each.nodes)]
    return f"{zlib.crc32(repr(parts).encode()):08x}"


def _node_settings(node: bpy.types.Node, keyed: set[str]) -> list[object]:
    common = bpy.types.Node.bl_rna.properties
    names = [each.identifier for each in node.bl_rna.properties if each.identifier not in common]
    own = [_plain(getattr(node, n), 1) for n in names if node.path_from_id(n) not in keyed]
    unlinked = (each for each in node.inputs if not each.is_linked)
    sockets = (each for each in (*unlinked, *node.outputs) if hasattr(each, "default_value"))
    values = [value_of(each) for each in sockets if each.path_from_id("default_value") not in keyed]
    return [node.bl_idname, node.mute, own, values]


def _plain(value: Any, depth: int) -> object:
    if isinstance(value, ID):
        return None if isinstance(value, NodeTree) else value.name
    if isinstance(value, bpy.types.bpy_struct):
        names = (each.identifier for each in value.bl_rna.properties)
        inner = (getattr(value, name) for name in names if name not in _OF_THE_MOMENT)
        return [_plain(each, depth + 1) for each in inner] if depth < _DEEPEST else None
    if isinstance(value, set):
        return sorted(value)
    is_many = hasattr(value, "__len__") and not isinstance(value, str)
    return [_plain(each, depth) for each in value] if is_many else value
