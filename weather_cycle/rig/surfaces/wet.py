"""Splicing water into a material.

One Weathering node works out where the water is. Its link is led to a group in front of each
shader, through an added input of the user's own groups. A material without that node stays dry,
whichever groups it shares.
"""

from typing import Any

import bpy
from bpy.types import (
    Image,
    Material,
    NodeSocket,
    NodeTree,
    NodeTreeInterfaceItem,
)

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import identity, is_current, is_edited
from ...nodes.builder import Group, find_socket
from ...nodes.surfaces.wet.surfaces import (
    lensing_drops,
    wet_coat,
    wet_color,
    wet_gloss,
    wet_surface,
)
from ...nodes.surfaces.wet.water import GUESS, weathering_and_passes, weathering_on_the_move
from ..blender.settings import give
from ..blender.shaders import (
    feeders,
    is_clear,
    is_finished,
    is_user_group,
    may_differ,
    nodes_behind,
    source_of,
)
from ..blender.sockets import swap_node_group
from ..blender.splice import add_beside, before_splice, is_spliced, splice, suggest, unsplice
from ..blender.typed import tree_holding
from ..blender.wiring import record_wiring

WET, COAT, SOURCE, MASK = "wet", "coat", "weathering", "dry mask"
_SOCKET_NOTE = "Carries rain and snow to the shaders inside. Restore Materials removes it"
_PRINCIPLED = (
    "Base Color",
    "Roughness",
    "Metallic",
    "Transmission Weight",
    "Normal",
    "Specular IOR Level",
)
_MATT = frozenset({"BSDF_DIFFUSE", "BSDF_TRANSLUCENT", "BSDF_TOON", "SUBSURFACE_SCATTERING"})
GLOSSY = frozenset({"BSDF_GLOSSY", "BSDF_METALLIC", "BSDF_GLASS", "BSDF_REFRACTION"})
_SEE_THROUGH = frozenset({"BSDF_GLASS", "BSDF_REFRACTION", "BSDF_TRANSPARENT", "BSDF_PRINCIPLED"})
_CHALK = 0.8  # the roughness of a matt shader that has no gloss beside it


def wet_material(material: Material, surfaces: list[NodeSocket]) -> None:
    tree, own = material.node_tree, material.weather_cycle
    if own.exclude:
        dry_tree(tree)
        return
    for socket in surfaces:
        _coat(socket)
        if _is_thin_glass(socket):
            splice(lensing_drops, COAT, [socket])
    if not (water_inputs := _wet_tree(tree)):
        dry_tree(tree)
        return
    source = _source(tree, water_inputs[0].node)
    porosity = own.porosity if own.porosity_manual else GUESS
    values = (porosity, own.puddles, float(_is_all_glass(surfaces)))[: len(source.inputs) - 1]
    give(source, {f"inputs[{i}].default_value": each for i, each in enumerate(values, 1)})
    _mask(source, own.dry_mask)
    _lead(source.outputs[0], water_inputs)


def _source(tree: NodeTree, beside: bpy.types.Node) -> bpy.types.Node:
    """With today's inputs, unless the user has edited its group."""
    found, group = _ours(tree, SOURCE), weathering_and_passes.tree()
    if (
        found
        and found.node_tree
        and not (is_current(found.node_tree) or is_edited(found.node_tree))
    ):
        swap_node_group(found, group)
    return _ours(tree, SOURCE) or add_beside(beside, SOURCE, group)


def put_on_the_move(material: Material, moves: bool) -> None:
    """Only a material of something that moves pays for following it."""
    tree = material.node_tree
    group = weathering_on_the_move if moves else weathering_and_passes
    source = _ours(tree, SOURCE)
    held = source and source.node_tree
    if held and not identity(held).endswith(group.name) and not is_edited(held):
        readers = [link.to_socket for link in source.outputs[0].links]
        swap_node_group(source, group.tree())
        _lead(_ours(tree, SOURCE).outputs[0], readers)
        record_wiring(tree)


def dry_tree(tree: NodeTree) -> None:
    """Undo `wet_material` in this tree alone."""
    unsplice(tree, (WET, COAT))
    for node in [node for node in tree.nodes if node.get(OWNER_TAG) in (SOURCE, MASK)]:
        tree.nodes.remove(node)
    if inlet := _inlet(tree):
        panel = inlet.parent
        tree.interface.remove(inlet)
        if panel.parent and not panel.interface_items:
            tree.interface.remove(panel)


def _wet_tree(tree: NodeTree) -> list[NodeSocket]:
    """Returns the inputs in this tree that need the weather."""
    water_inputs = []
    for node in list(tree.nodes):
        if node.type == "BSDF_PRINCIPLED":
            _wet_principled(node)
        elif node.type in GLOSSY:
            _wet(wet_gloss, [find_socket(node.inputs, name) for name in ("Roughness", "Normal")])
        elif node.type in _MATT and (added := _wet(wet_color, [node.inputs[0]])):
            suggest(added, 1, _roughness_beside(tree))
        elif is_user_group(node) and node.node_tree.is_editable and (inlet := _wet_group(node)):
            water_inputs.append(find_socket(node.inputs, inlet.identifier))
    return water_inputs + [
        node.inputs[-1] for node in tree.nodes if node.get(OWNER_TAG) in (WET, COAT)
    ]


def _wet_group(node: bpy.types.Node) -> NodeTreeInterfaceItem | None:
    tree = node.node_tree
    if not (water_inputs := _wet_tree(tree)):
        return None
    # In a panel of its own it comes last. Blender finds keyed inputs by their number.
    inlet = _inlet(tree) or tree.interface.new_socket(
        "Weather",
        description=_SOCKET_NOTE,
        socket_type="NodeSocketBundle",
        parent=tree.interface.new_panel("Weather Cycle"),
    )
    entry = _ours(tree, SOURCE) or add_beside(water_inputs[0].node, SOURCE, kind="NodeGroupInput")
    _lead(find_socket(entry.outputs, inlet.identifier), water_inputs)
    return inlet


def _wet_principled(node: bpy.types.Node) -> None:
    sockets = [find_socket(node.inputs, name) for name in _PRINCIPLED]
    glass = sockets[3]
    is_glass = may_differ(glass, 0)
    # Any link to Transmission makes EEVEE draw the material as glass, which is slow.
    _wet(wet_surface, [each if is_glass or each != glass else None for each in sockets])


def _wet(group: Group[Any], sockets: list[NodeSocket | None]) -> bpy.types.Node | None:
    if any(is_spliced(socket, WET) for socket in sockets if socket):
        return None
    return splice(group, WET, sockets)


def _is_all_glass(surfaces: list[NodeSocket]) -> bool:
    """Strictly, since a wall that passed for glass would be wet indoors."""
    shaders = [n for each in surfaces for n in nodes_behind(each) if OWNER_TAG not in n]
    clear = [_is_see_through(n) for n in shaders if n.type in _MATT | _SEE_THROUGH]
    return bool(clear) and all(clear)


def _is_thin_glass(socket: NodeSocket) -> bool:
    """A Transparent shader with some gloss or glass in it, and no drops on it yet."""
    shaders = [node for node in nodes_behind(socket) if OWNER_TAG not in node]
    kinds = {node.type for node in shaders} - {"MIX_SHADER", "ADD_SHADER", "GROUP", "REROUTE"}
    others = {node.type for node in tree_holding(socket).nodes}
    is_bare = not is_spliced(socket, COAT) and socket.id_data.is_editable
    is_real = "BSDF_GLASS" in kinds and "LIGHT_PATH" in others  # clear only for its shadow
    is_sheet = {"BSDF_TRANSPARENT"} < kinds <= {"BSDF_TRANSPARENT", "BSDF_GLOSSY", "BSDF_GLASS"}
    return is_sheet and is_bare and not is_real and "TEX_IMAGE" not in others


def _is_see_through(node: bpy.types.Node) -> bool:
    if node.type != "BSDF_PRINCIPLED":
        return node.type in _SEE_THROUGH
    weight = before_splice(find_socket(node.inputs, "Transmission Weight"), WET)
    return not weight.is_linked and weight.default_value > 0.5


def _roughness_beside(tree: NodeTree) -> float:
    """Car paint is a diffuse shader under a smooth glossy one, and is not porous."""
    glossy = [find_socket(n.inputs, "Roughness") for n in tree.nodes if n.type == "BSDF_GLOSSY"]
    own = [before_splice(each, WET) for each in glossy]
    return float(min([_CHALK, *(each.default_value for each in own if not each.is_linked)]))


def _coat(socket: NodeSocket) -> None:
    """Coat the largest branches that have neither holes nor water of their own."""
    source, behind = source_of(socket), list(nodes_behind(socket))
    if not any(map(_lacks_water, behind)) or source.node.get(OWNER_TAG) == COAT:
        return
    if not any(is_clear(node) or _is_weathered(node) for node in behind):
        if socket.id_data.is_editable:
            matt = any(_lacks_water(node) and node.type not in GLOSSY for node in behind)
            suggest(splice(wet_coat, COAT, [socket]), 1, float(matt))
        return
    for inner in feeders(source):
        _coat(inner)


def _lacks_water(node: bpy.types.Node) -> bool:
    out_of_reach = node.type == "BSDF_PRINCIPLED" and not node.id_data.is_editable
    return out_of_reach or node.type in _MATT or node.type in GLOSSY


def _is_weathered(node: bpy.types.Node) -> bool:
    """Haze counts, since it must stay in front of the water."""
    principled = node.type == "BSDF_PRINCIPLED" and node.id_data.is_editable
    return principled or OWNER_TAG in node or is_finished(node)


def _mask(source: bpy.types.Node, image: Image | None) -> None:
    tree = tree_holding(source)
    texture = _ours(tree, MASK)
    if image:
        texture = texture or add_beside(source, MASK, kind="ShaderNodeTexImage")
        if texture.image != image:
            texture.image = image
        _lead(texture.outputs[0], [source.inputs[0]])
    elif texture:
        tree.nodes.remove(texture)


def _lead(output: NodeSocket, inputs: list[NodeSocket]) -> None:
    for socket in inputs:
        if not socket.is_linked:
            tree_holding(output).links.new(output, socket)


def _ours(tree: NodeTree, role: str) -> bpy.types.Node | None:
    return next((node for node in tree.nodes if node.get(OWNER_TAG) == role), None)


def _inlet(tree: NodeTree) -> NodeTreeInterfaceItem | None:
    items = tree.interface.items_tree
    return next((item for item in items if item.description == _SOCKET_NOTE), None)
