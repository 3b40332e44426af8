"""Walking back from a material's output through its shaders, into the user's node groups."""

from collections.abc import Iterator

import bpy
from bpy.types import NodeSocket, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.builder import find_socket
from ..timeline.keys import all_curves

CLEAR_SHADERS = frozenset({"BSDF_TRANSPARENT", "HOLDOUT", "BSDF_RAY_PORTAL"})


def surfaces_of(tree: NodeTree) -> list[NodeSocket]:
    """The Surface input of each Material Output that has something to show."""
    outputs = (node for node in tree.nodes if node.type == "OUTPUT_MATERIAL")
    return [socket for node in outputs if source_of(socket := node.inputs[0])]


def source_of(socket: NodeSocket) -> NodeSocket | None:
    return next((link.from_socket for link in socket.links if not link.is_muted), None)


def feeders(output: NodeSocket) -> list[NodeSocket]:
    """The shader inputs behind a shader output, inside the group too if it is the user's."""
    node = output.node
    sockets = list(node.inputs)
    if is_user_group(node):
        ends = (n for n in node.node_tree.nodes if n.type == "GROUP_OUTPUT" and n.is_active_output)
        sockets += [s for end in ends for s in end.inputs if s.identifier == output.identifier]
    return [socket for socket in sockets if socket.type == "SHADER"]


def nodes_behind(socket: NodeSocket) -> Iterator[bpy.types.Node]:
    if source := source_of(socket):
        yield source.node
        for feeder in feeders(source):
            yield from nodes_behind(feeder)


def is_user_group(node: bpy.types.Node) -> bool:
    return bool(node.type == "GROUP" and node.node_tree and OWNER_TAG not in node.node_tree)


def is_finished(node: bpy.types.Node) -> bool:
    """A shader from the Add menu, which has its own water and haze."""
    return node.type == "GROUP" and not is_user_group(node) and OWNER_TAG not in node


def is_clear(node: bpy.types.Node) -> bool:
    if node.type == "BSDF_PRINCIPLED":
        return may_differ(find_socket(node.inputs, "Alpha"), 1)
    return node.type in CLEAR_SHADERS


def may_differ(socket: NodeSocket, value: float) -> bool:
    """Whether the input is anything but this constant."""
    if socket.is_linked or socket.default_value != value:
        return True
    if not socket.id_data.animation_data:
        return False
    path = socket.path_from_id("default_value")
    return any(curve.data_path == path for curve in all_curves(socket.id_data))
