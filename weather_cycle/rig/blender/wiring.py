"""A record of a treated tree, which tells when it needs splicing again."""

import json
from collections.abc import Iterable
from contextlib import suppress

import bpy
from bpy.types import AnimData, NlaStrip, NodeSocket, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import REVISION, identity
from ...nodes.builder.groups import GROUPS
from ..timeline.keys import action_curves, all_curves, is_shared, nla_strips
from .splice import value_of

_RECORD = "weather_cycle_wiring"
# Of the user's shaders. Which splices they get, and what those are set to, depends on these.
_TELLING_INPUTS = (
    "Alpha",
    "Thin Wall",
    "Transmission Weight",
    "Emission Color",
    "Emission Strength",
)


def has_changed(tree: NodeTree) -> bool:
    return bool(tree.get(_RECORD) != _described(tree))


def record_wiring(tree: NodeTree) -> None:
    tree[_RECORD] = _described(tree)


def has_wiring(tree: NodeTree) -> bool:
    return _RECORD in tree


def forget_wiring(tree: NodeTree) -> None:
    tree.pop(_RECORD, None)


def has_lost_a_group(tree: NodeTree) -> bool:
    return _RECORD in tree and any(map(_is_empty_group, tree.nodes))


def mend_lost_groups(tree: NodeTree) -> None:
    """When its group is deleted, a node loses its sockets and the user's links through them."""
    if not has_lost_a_group(tree):
        return
    record, mended = json.loads(tree[_RECORD]), set()
    for name, _, part, values in record["nodes"]:
        node: bpy.types.Node | None = tree.nodes.get(name)
        group = GROUPS.get(part.partition(" ")[2])
        if node and group and _is_empty_group(node):
            node.node_tree = group.tree()
            mended.add(name)
            for socket in (each for each in node.inputs if each.name in values):
                socket.default_value = values[socket.name]
    for source, output, target, inlet, is_muted in record["links"]:
        if mended & {source, target}:
            with suppress(KeyError):  # the user has since deleted the other end
                ends = _socket(tree.nodes[source].outputs, output), tree.nodes[target].inputs
                if not (socket := _socket(ends[1], inlet)).is_linked:
                    tree.links.new(ends[0], socket).is_muted = is_muted


def _is_empty_group(node: bpy.types.Node) -> bool:
    return bool(node.type == "GROUP" and not node.node_tree and OWNER_TAG in node)


def _socket(sockets: Iterable[NodeSocket], identifier: str) -> NodeSocket:
    return {socket.identifier: socket for socket in sockets}[identifier]


def _described(tree: NodeTree) -> str:
    animated = {curve.data_path for curve in all_curves(tree)}

    def values(node: bpy.types.Node) -> dict[str, object]:
        if OWNER_TAG in node:
            sockets = list(node.inputs)
        else:
            is_principled = node.type == "BSDF_PRINCIPLED"
            sockets = [s for s in node.inputs if s.name in _TELLING_INPUTS] if is_principled else []
        return {
            socket.name: value_of(socket)
            for socket in sockets
            if hasattr(socket, "default_value")
            and not (animated and socket.path_from_id("default_value") in animated)
        }

    def group(node: bpy.types.Node) -> str:
        inner = node.node_tree if node.type == "GROUP" else None
        return (identity(inner) or inner.name_full) if inner else ""

    nodes = [(node.name, node.bl_idname, group(node), values(node)) for node in tree.nodes]
    links = [
        (k.from_node.name, k.from_socket.identifier, k.to_node.name, k.to_socket.identifier)
        + (k.is_muted,)
        for k in tree.links
    ]
    holders: list[AnimData | NlaStrip] = [
        tree.animation_data,
        *nla_strips(tree.animation_data, muted_too=True),
    ]
    keys = [sorted(animated), [is_shared(each) for each in holders if action_curves(each)]]
    return json.dumps({"revision": REVISION, "nodes": nodes, "links": sorted(links), "keys": keys})
