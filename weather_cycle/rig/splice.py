"""Splicing our node groups into a user's tree, and taking them out without a trace.

A spliced group's input n stands in for whatever its output n feeds: it takes over that socket's
link, value, keys and drivers. So undoing a splice needs no record, and keeps later edits.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..core.version import OWNER_TAG
from ..nodes.builder import Group
from .keys import all_curves


def splice(group: Group[Any], role: str, sockets: Sequence[Any]) -> Any:
    """Put `group` in front of these input sockets of one node. None leaves a place unused."""
    added = add_beside(sockets[0].node, role, group.tree())
    places = zip(sockets, added.inputs, added.outputs, strict=False)
    taken = [place for place in places if place[0]]
    for socket, stand_in, _ in taken:
        _hand_over(socket, stand_in)
    for socket, _, output in taken:
        added.id_data.links.new(output, socket)
    return added


def add_beside(host: Any, role: str, group: Any = None, kind: str = "ShaderNodeGroup") -> Any:
    """A collapsed node of ours, just above the user's."""
    added = host.id_data.nodes.new(kind)
    if group:
        added.node_tree = group
    added[OWNER_TAG] = role
    added.hide, added.select, added.parent = True, False, host.parent
    added.location = (host.location.x - 30, host.location.y + 45 * (1 + _count_spliced(host)))
    return added


@contextmanager
def detached(sockets: list[Any]) -> Iterator[list[Any]]:
    """Stand-ins for a material's outputs, to splice in front of.

    Blender scans every tree in the file after each edit that reaches an output.
    """
    stand_ins = []
    for socket in sockets:
        tree, output = socket.id_data, socket.node
        node = tree.nodes.new("ShaderNodeAddShader")
        node.parent, node.location = output.parent, output.location
        _hand_over(socket, node.inputs[0])
        tree.links.remove(socket.links[0])
        stand_ins.append(node.inputs[0])
    try:
        yield stand_ins
    finally:
        for socket, stand_in in zip(sockets, stand_ins, strict=True):
            source = stand_in.links[0].from_socket
            tree.nodes.remove(stand_in.node)
            tree.links.new(source, socket)


def unsplice(tree: Any, roles: Iterable[str]) -> bool:
    """Take out the groups spliced for these roles, and say whether there were any."""
    ours = [node for node in tree.nodes if node.get(OWNER_TAG) in roles]
    for node in ours:
        for stand_in, output in zip(node.inputs, node.outputs, strict=False):
            for link in output.links:
                socket = link.to_socket
                tree.links.remove(link)
                _hand_over(stand_in, socket)
        tree.nodes.remove(node)
    return bool(ours)


def is_spliced(socket: Any, role: str) -> bool:
    return any(link.from_node.get(OWNER_TAG) == role for link in socket.links)


def trees_in(tree: Any) -> Iterator[Any]:
    """The tree and every group of the user's within it."""
    yield tree
    for node in tree.nodes:
        if node.type == "GROUP" and node.node_tree and OWNER_TAG not in node.node_tree:
            yield from trees_in(node.node_tree)


def _count_spliced(host: Any) -> int:
    links = (link for socket in host.inputs if socket.is_linked for link in socket.links)
    return len({link.from_node for link in links if OWNER_TAG in link.from_node})


def _hand_over(source: Any, target: Any) -> None:
    tree = source.id_data
    for link in source.links:
        added = tree.links.new(link.from_socket, target)
        if link.is_muted:
            added.is_muted = True
    if source.type == target.type and source.type != "SHADER":
        target.default_value = source.default_value
        if tree.animation_data:
            old, new = (socket.path_from_id("default_value") for socket in (source, target))
            for curve in all_curves(tree):
                if curve.data_path == old:
                    curve.data_path = new
