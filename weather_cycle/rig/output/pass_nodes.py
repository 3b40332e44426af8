"""The two nodes that take the picture apart in a scene's compositor, and add it up again."""

from typing import Any

import bpy
from bpy.types import Node, NodeTree, Scene

from ...core.errors import InputError
from ...core.version import OWNER_TAG
from ...nodes.builder import Group, new_socket
from ...nodes.output.passes import SKY_MATTE, Lights, Parts, join_weather, split_weather
from ..blender.compositing import compositor_trees, set_last_compositor
from ..blender.settings import borrowed

_SPLIT, _JOIN = "split", "join"
_MADE = "weather_cycle_for_passes"  # on a compositor that we made
_SOURCES = (
    *("Image", "Alpha", "Environment", SKY_MATTE, "Denoising Albedo", "Denoising Normal"),
    *(f"Combined_{name}" for name in Lights._fields),
)
_GAP = 320


def check_compositor(scene: Scene) -> None:
    for tree in (each for each in compositor_trees(scene) if not each.is_editable):
        raise InputError(f"The compositor {tree.name!r} is linked. Make it local first.")


def add_pass_nodes(scene: Scene) -> None:
    """After each Render Layers node of this scene. They leave its picture as it is."""
    with borrowed(scene.render, engine="CYCLES"):  # or the node has no light groups
        for tree in compositor_trees(scene) or [_new_compositor(scene)]:
            for source in [each for each in tree.nodes if each.type == "R_LAYERS"]:
                readers = [link.to_node for link in source.outputs[0].links]
                is_split = any(each.get(OWNER_TAG) == _SPLIT for each in readers)
                if source.scene == scene and not is_split:
                    _splice(tree, source)


def remove_pass_nodes(scene: Scene) -> None:
    """Those that the user has built on stay."""
    for tree in (each for each in compositor_trees(scene) if each.is_editable):
        for join in [each for each in tree.nodes if each.get(OWNER_TAG) == _JOIN]:
            _unsplice(tree, join)
        if _MADE in tree and len(tree.nodes) <= 2 and tree.users == 1:
            set_last_compositor(scene, None)
            bpy.data.node_groups.remove(tree)


def _new_compositor(scene: Scene) -> NodeTree:
    tree = bpy.data.node_groups.new("Weather Passes", "CompositorNodeTree")
    tree[_MADE] = True
    new_socket(tree, "Image", "OUTPUT", "NodeSocketColor")
    source, output = map(tree.nodes.new, ("CompositorNodeRLayers", "NodeGroupOutput"))
    source.scene, output.location.x = scene, _GAP
    source.layer = max(scene.view_layers, key=lambda layer: layer.use).name
    tree.links.new(source.outputs[0], output.inputs[0])
    set_last_compositor(scene, tree)
    return tree


def _splice(tree: NodeTree, source: Node) -> None:
    readers = [link.to_socket for link in source.outputs[0].links]
    source.location.x -= 3 * _GAP
    split = _add(tree, split_weather, _SPLIT, source.location.x + _GAP, source.location.y)
    join = _add(tree, join_weather, _JOIN, source.location.x + 3 * _GAP, source.location.y)
    outputs = {socket.identifier: socket for socket in source.outputs}
    for name, socket in zip(_SOURCES, split.inputs, strict=True):
        tree.links.new(outputs[name], socket)
    for place in range(len(Parts._fields)):
        tree.links.new(split.outputs[place], join.inputs[place])
    for socket in readers:
        tree.links.new(join.outputs[0], socket)


def _add(tree: NodeTree, group: Group[Any], role: str, x: float, y: float) -> Node:
    node = tree.nodes.new("CompositorNodeGroup")
    node.node_tree, node[OWNER_TAG] = group.tree("CompositorNodeTree"), role
    node.location, node.width, node.select = (x, y), 200, False
    return node


def _unsplice(tree: NodeTree, join: Node) -> None:
    feeders = {link.from_node for socket in join.inputs for link in socket.links}
    split = next((each for each in feeders if each.get(OWNER_TAG) == _SPLIT), None)
    readers = {link.to_node for socket in split.outputs for link in socket.links} if split else {}
    if split and feeders == {split} and readers == {join} and split.inputs[0].is_linked:
        picture = split.inputs[0].links[0].from_socket
        picture.node.location.x += 3 * _GAP
        for socket in [link.to_socket for link in join.outputs[0].links]:
            tree.links.new(picture, socket)
        tree.nodes.remove(split)
        tree.nodes.remove(join)
