"""Splicing our node groups into a user's tree, and taking them out without a trace.

A spliced group's input n stands in for whatever its output n feeds: it takes over that socket's
link, value, keys and drivers. So undoing a splice keeps later edits.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import NodeSocket, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import identity, is_current, is_damaged, is_edited
from ...nodes.builder import Group
from ..timeline.keys import all_curves
from .settings import assume_given, give, has_given
from .sockets import hand_over, move_animation, stop_following
from .typed import tree_holding

_FOUND = (
    "weather_cycle_found"  # on a spliced node: by place, the socket that it hides and its value
)
_HOST = "weather_cycle_host"  # on a lifted node: the name of the user's node that it served
_LIFTED = "lifted"


def splice(group: Group[Any], role: str, sockets: Sequence[NodeSocket | None]) -> bpy.types.Node:
    """Put `group` in front of these input sockets of one node. None leaves a place unused."""
    host, tree = sockets[0].node, group.tree()
    added = _reuse_lifted(host, role, tree) or add_beside(host, role, tree)
    places = enumerate(zip(sockets, added.inputs, added.outputs, strict=False))
    taken = [(number, *place) for number, place in places if place[0]]
    for _, socket, stand_in, _ in taken:
        unlink(stand_in)
        hand_over(socket, stand_in, is_ours=True)
    for _, socket, _, output in taken:
        tree_holding(added).links.new(output, socket)
    added[_FOUND] = {
        f"{number} {socket.identifier}": value_of(socket)
        for number, socket, _, _ in taken
        if socket.type != "SHADER"
    }
    return added


def add_beside(
    host: bpy.types.Node, role: str, group: NodeTree | None = None, kind: str = "ShaderNodeGroup"
) -> bpy.types.Node:
    """A collapsed node of ours, just above the user's."""
    added = tree_holding(host).nodes.new(kind)
    added[OWNER_TAG] = role
    assume_given(added, {})
    added.hide, added.select, added.parent = True, False, host.parent
    added.location = (host.location.x - 30, host.location.y + 45 * (1 + _count_spliced(host)))
    if group:  # last, since a group that writes passes is an output
        added.node_tree = group
    return added


def suggest(node: bpy.types.Node, place: int, value: float) -> None:
    """Set an input of our node, unless the user has changed it since it last got this value."""
    setting = {f"inputs[{place}].default_value": value}
    (give if has_given(node) else assume_given)(node, setting)


@contextmanager
def detached(sockets: list[NodeSocket]) -> Iterator[list[NodeSocket]]:
    """Stand-ins for a material's outputs, to splice in front of.

    Blender scans every tree in the file after each edit that reaches an output.
    """
    stand_ins = []
    for socket in sockets:
        tree, output, source = tree_holding(socket), socket.node, socket.links[0].from_socket
        tree.links.remove(socket.links[0])
        node = tree.nodes.new("ShaderNodeAddShader")
        node.parent, node.location = output.parent, output.location
        tree.links.new(source, node.inputs[0])
        stand_ins.append(node.inputs[0])
    try:
        yield stand_ins
    finally:
        for socket, stand_in in zip(sockets, stand_ins, strict=True):
            sources = [link.from_socket for link in stand_in.links]
            tree.nodes.remove(stand_in.node)
            for source in sources:
                tree.links.new(source, socket)


def lift(tree: NodeTree, roles: Sequence[str]) -> None:
    """Undo the splices of these roles, in this order, but leave their nodes for `splice` to reuse.

    So a node keeps its place, what the user has set on its other inputs, and any links that they
    have drawn from it to other nodes.
    """
    adopt_scripted_values(tree)
    ours = [node for node in tree.nodes if node.get(OWNER_TAG) in roles]
    hosts = {node: _host_of(node) for node in ours}
    for node in sorted(ours, key=lambda each: roles.index(each[OWNER_TAG])):
        hidden = _hidden_sockets(node, hosts[node])
        for number, (stand_in, output) in enumerate(zip(node.inputs, node.outputs, strict=False)):
            readers = [link.to_socket for link in output.links]
            served = [each for each in readers if _is_served(each, hosts[node])]
            for socket in sorted(served, key=lambda each: each != hidden.get(number)):
                _give_back(stand_in, socket)
            if not served and number in hidden:  # the user has plugged something else in there
                move_animation(stand_in, hidden[number])
            if served == readers:
                unlink(stand_in)
        node[OWNER_TAG], node[_HOST] = _LIFTED, hosts[node].name if hosts[node] else ""


def drop_lifted(tree: NodeTree) -> None:
    for node in [node for node in tree.nodes if node.get(OWNER_TAG) == _LIFTED]:
        for stand_in, output in zip(node.inputs, node.outputs, strict=False):
            for socket in [link.to_socket for link in output.links] if output.is_linked else ():
                _give_back(stand_in, socket)
        tree.nodes.remove(node)


def unsplice(tree: NodeTree, roles: Sequence[str]) -> None:
    if has_role(tree, roles):
        lift(tree, roles)
        drop_lifted(tree)


def adopt_scripted_values(tree: NodeTree) -> None:
    """Scripts go on setting the shader's own inputs, which our links hide."""
    for node in (each for each in tree.nodes if _FOUND in each and tree.is_editable):
        for number, socket in _hidden_sockets(node, _host_of(node)).items():
            key, value = f"{number} {socket.identifier}", value_of(socket)
            if _as_value(node[_FOUND][key]) == value or not node.outputs[number].is_linked:
                continue
            path = socket.path_from_id("default_value")
            if not any(curve.data_path == path for curve in all_curves(tree)):
                node[_FOUND][key] = node.inputs[number].default_value = value


def has_role(tree: NodeTree, roles: Collection[str]) -> bool:
    return any(node.get(OWNER_TAG) in roles for node in tree.nodes)


def is_spliced(socket: NodeSocket, role: str) -> bool:
    return any(link.from_node.get(OWNER_TAG) == role for link in socket.links)


def before_splice(socket: NodeSocket, role: str) -> NodeSocket:
    """The input that stands in for it, or itself if it has no such splice."""
    if not is_spliced(socket, role):
        return socket
    link = socket.links[0]
    return link.from_node.inputs[link.from_node.outputs[:].index(link.from_socket)]


def trees_in(tree: NodeTree) -> Iterator[NodeTree]:
    """The tree and every group of the user's within it."""
    yield tree
    for node in tree.nodes:
        if node.type == "GROUP" and node.node_tree and OWNER_TAG not in node.node_tree:
            yield from trees_in(node.node_tree)


def unlink(socket: NodeSocket) -> None:
    if socket.is_linked:
        tree_holding(socket).links.remove(socket.links[0])
    if hasattr(socket, "default_value"):
        stop_following(socket)


def value_of(socket: NodeSocket) -> Any:
    return _as_value(socket.default_value)


def _as_value(held: Any) -> Any:
    return list(held) if hasattr(held, "__len__") else held


def _is_served(socket: NodeSocket, host: bpy.types.Node) -> bool:
    """Whether the link to it is the splice itself, and not one that the user has drawn from it."""
    return bool(socket.type == "SHADER" or _leads_to(socket.node, host))


def _leads_to(node: bpy.types.Node, host: bpy.types.Node) -> bool:
    readers = (link.to_node for output in node.outputs if output.is_linked for link in output.links)
    return bool(
        node == host
        or (node.get(OWNER_TAG) != _LIFTED and any(_leads_to(each, host) for each in readers))
    )


def _give_back(stand_in: NodeSocket, socket: NodeSocket) -> None:
    tree_holding(socket).links.remove(socket.links[0])
    hand_over(stand_in, socket)


def _reuse_lifted(host: bpy.types.Node, role: str, group: NodeTree) -> bpy.types.Node | None:
    spares = [
        node
        for node in tree_holding(host).nodes
        if node.get(OWNER_TAG) == _LIFTED
        and node.node_tree
        and identity(node.node_tree) == identity(group)
    ]
    if not spares:
        return None
    name = (_host_of(host) or host).name if OWNER_TAG in host else host.name
    node = min(spares, key=lambda each: each[_HOST] != name)
    node[OWNER_TAG] = role
    del node[_HOST]
    own = node.node_tree
    is_todays = is_current(own) and not own.library  # a library's is set for its own weather
    if own != group and not is_todays and (is_damaged(own) or not is_edited(own)):
        node.node_tree = group
    return node


def _host_of(node: bpy.types.Node) -> bpy.types.Node | None:
    """The user's node that this one of ours leads to."""
    readers = [link.to_node for output in node.outputs if output.is_linked for link in output.links]
    theirs = [each for each in readers if OWNER_TAG not in each]
    if theirs:
        return max(theirs, key=lambda each: (each.type.startswith("BSDF_"), theirs.count(each)))
    return _host_of(readers[0]) if readers else None


def _hidden_sockets(node: bpy.types.Node, host: bpy.types.Node | None) -> dict[int, NodeSocket]:
    """The host's inputs that the node took over, by their places on it."""
    inputs = {socket.identifier: socket for socket in host.inputs} if host else {}
    places = (key.split(" ", 1) for key in node.get(_FOUND, ()))
    return {
        int(number): inputs[name]
        for number, name in places
        if name in inputs and int(number) < len(node.outputs)
    }


def _count_spliced(host: bpy.types.Node) -> int:
    links = (link for socket in host.inputs if socket.is_linked for link in socket.links)
    return len({link.from_node for link in links if OWNER_TAG in link.from_node})
