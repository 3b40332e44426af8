"""Moving all that belongs to one input onto another: link, value, keys, drivers and readers."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import cast

import bpy
from bpy.types import ID, ActionChannelbagFCurves, DriverTarget, FCurve, NodeSocket, NodeTree

from ...nodes.blender.channels import plain_driver
from ...nodes.blender.stamps import tree_of
from ..timeline.keys import action_curves, all_curves, all_drivers, is_shared, nla_strips
from .scope import Scope
from .typed import tree_holding

_FOLLOWED = "weather_cycle_followed"  # the variable of a driver that copies another input
_VALUE = ".default_value"
_rewiring = Scope()


@contextmanager
def rewiring() -> Iterator[None]:
    """Within it, the file is searched only once for the drivers that read inputs."""
    try:
        with _rewiring:
            yield
    finally:
        if not _rewiring:
            _readers.cache_clear()


def hand_over(source: NodeSocket, target: NodeSocket, *, is_ours: bool = False) -> None:
    """`is_ours`: the target is on a node that we added, which a shared action must not name."""
    for link in source.links:
        added = tree_holding(source).links.new(link.from_socket, target)
        if link.is_muted:
            added.is_muted = True
    if source.type == target.type and hasattr(source, "default_value"):
        target.default_value = source.default_value
        move_animation(source, target, is_ours=is_ours)


def move_animation(source: NodeSocket, target: NodeSocket, *, is_ours: bool = False) -> None:
    with rewiring():
        for reader in _readers().pop(source.as_pointer(), ()):
            reader.data_path = _path_from(reader.id, target) + reader.data_path.partition(_VALUE)[2]
            _readers()[target.as_pointer()].append(reader)
    if not (animation := source.id_data.animation_data):
        return
    old, new = (socket.path_from_id("default_value") for socket in (source, target))
    stop_following(source, only=target)
    for curve in [each for each in animation.drivers if each.data_path == old]:
        if animation.drivers.find(new, index=curve.array_index):  # a script's, made since
            animation.drivers.remove(curve)
            _readers.cache_clear()
        else:
            curve.data_path = new
    for holder in (animation, *nla_strips(animation, muted_too=True)):
        curves = action_curves(holder)
        for curve in [each for each in curves if each.data_path == old]:
            if is_ours and is_shared(holder):
                _follow(target, source, curve.array_index)
            else:
                _take_keys(curves, curve, new)


def follow_animation(target: NodeSocket, source: NodeSocket) -> None:
    """Make `target` copy whatever keys and drivers do to `source`."""
    path = source.path_from_id("default_value")
    for index in {c.array_index for c in all_curves(source.id_data) if c.data_path == path}:
        _follow(target, source, index)


def stop_following(socket: NodeSocket, only: NodeSocket | None = None) -> None:
    """With `only`, just if that is the input which it follows."""
    if not (animation := socket.id_data.animation_data):
        return
    path = socket.path_from_id("default_value")
    for curve in [each for each in animation.drivers if each.data_path == path]:
        variable = curve.driver.variables.get(_FOLLOWED)
        if variable and (only is None or _socket_read_by(variable.targets[0]) == only):
            animation.drivers.remove(curve)


def swap_node_group(node: bpy.types.Node, group: NodeTree) -> None:
    """All stays with the socket of its name, though the sockets may have changed places."""
    if _layout(node.node_tree) == _layout(group):
        node.node_tree = group
        return
    tree, name = tree_holding(node), node.name
    added = tree.nodes.new(node.bl_idname)
    added.node_tree = group
    for setting in ("parent", "location", "width", "label", "hide", "mute", "select"):
        setattr(added, setting, getattr(node, setting))
    for key, value in node.items():
        added[key] = value
    for socket in (each for each in node.inputs if each.name in added.inputs):
        hand_over(socket, added.inputs[socket.name])
    for socket in (each for each in node.outputs if each.name in added.outputs):
        for reader in [link.to_socket for link in socket.links]:
            tree.links.new(added.outputs[socket.name], reader)
    tree.nodes.remove(node)
    added.name = name


def _layout(group: NodeTree) -> list[tuple[str, ...]]:
    sockets = (item for item in group.interface.items_tree if item.item_type == "SOCKET")
    return [(each.identifier, each.name, each.socket_type) for each in sockets]


def _take_keys(curves: ActionChannelbagFCurves, curve: FCurve, path: str) -> None:
    """Keys that a script has since set on the other input join these."""
    if later := curves.find(path, index=curve.array_index):
        for key in later.keyframe_points:
            curve.keyframe_points.insert(*key.co).interpolation = key.interpolation
        curves.remove(later)
    curve.data_path = path


def _follow(target: NodeSocket, source: NodeSocket, index: int) -> None:
    tree, is_array = source.id_data, source.type in ("RGBA", "VECTOR")
    if tree.animation_data.drivers.find(target.path_from_id("default_value"), index=index):
        return
    curve = plain_driver(target, "default_value", index if is_array else -1)
    variable = curve.driver.variables.new()
    variable.name, read = _FOLLOWED, variable.targets[0]
    owner = next((each for each in bpy.data.materials if each.node_tree == tree), tree)
    read.id_type, read.id = owner.id_type, owner
    read.data_path = _path_from(owner, source) + f"[{index}]" * is_array


def _path_from(block: ID, socket: NodeSocket) -> str:
    inside = "" if block == socket.id_data else "node_tree."
    return str(inside + socket.path_from_id("default_value"))


def _socket_read_by(target: DriverTarget) -> NodeSocket | None:
    if target.id and tree_of(target.id) and _VALUE in target.data_path:
        with suppress(ValueError):
            return cast(NodeSocket, target.id.path_resolve(target.data_path.partition(_VALUE)[0]))
    return None


@cache
def _readers() -> dict[int, list[DriverTarget]]:
    """The targets of the user's drivers, by the address of the input that each reads."""
    found = defaultdict(list)
    for curve in all_drivers():
        for variable in curve.driver.variables:
            is_users = variable.type == "SINGLE_PROP" and variable.name != _FOLLOWED
            if is_users and (socket := _socket_read_by(variable.targets[0])):
                found[socket.as_pointer()].append(variable.targets[0])
    return found
