"""Treating a scene's materials, so that they get wet and fade into the haze."""

from collections.abc import Iterable
from typing import Any

from ..core.version import OWNER_TAG
from ..nodes.builder import find_socket
from ..nodes.haze import hazy, hazy_cutout, shared_alpha
from ..nodes.wet_surface import wet_surface
from .bare_meshes import dress, plain_material
from .keys import all_curves
from .splice import is_spliced, splice, trees_in, unsplice
from .stage import meters_per_unit

WET, HAZE = "wet", "haze"
_WET_INPUTS = ("Base Color", "Roughness", "Metallic", "Transmission Weight", "Normal")
_CLEAR_SHADERS = ("BSDF_TRANSPARENT", "HOLDOUT", "BSDF_RAY_PORTAL")


def scene_objects(scene: Any) -> set[Any]:
    """With those inside instanced collections."""
    found, waiting = set(), list(scene.objects)
    while waiting:
        each = waiting.pop()
        if each not in found and OWNER_TAG not in each:
            found.add(each)
            if each.instance_collection:
                waiting += each.instance_collection.all_objects
    return found


def scene_materials(scene: Any) -> set[Any]:
    """In slots, and on whatever particles and Geometry Nodes make or instance."""
    objects = scene_objects(scene)
    found = {slot.material for each in objects for slot in each.material_slots}
    if any(each.modifiers for each in objects):
        layer = scene.view_layers[0]
        layer.update()
        shapes = {instance.object.data for instance in layer.depsgraph.object_instances}
        found |= {m.original for shape in shapes for m in getattr(shape, "materials", ()) if m}
    return {m for m in found if m and m.node_tree and OWNER_TAG not in m}


def treat_materials(scene: Any) -> list[str]:
    """Treating twice changes nothing. Returns a note on the materials that were left alone."""
    linked = []
    dress(scene_objects(scene))
    for material in (scene_materials(scene) | {plain_material()}) - {None}:
        if not material.is_editable or material.override_library:
            linked.append(material.name)
            continue
        for tree in trees_in(material.node_tree):
            for node in list(tree.nodes) if tree.is_editable else ():
                if node.type == "BSDF_PRINCIPLED":
                    _wet(node)
                elif node.type == "OUTPUT_MATERIAL":
                    _veil(find_socket(node.inputs, "Surface"))
            for node in tree.nodes:
                if node.get(OWNER_TAG) == WET:
                    node.inputs[len(_WET_INPUTS)].default_value = meters_per_unit(scene)
    if not linked:
        return []
    return [f"Linked materials get no wetness or haze: {', '.join(sorted(linked))}."]


def restore_materials(materials: Iterable[Any], keep: Iterable[Any] = ()) -> None:
    """Leave treated the materials in `keep`, and the groups that they use."""
    kept = {tree for material in keep for tree in trees_in(material.node_tree)}
    for tree in {tree for material in materials for tree in trees_in(material.node_tree)} - kept:
        if tree.is_editable:
            unsplice(tree, (WET, HAZE))


def _wet(principled: Any) -> None:
    if not any(is_spliced(find_socket(principled.inputs, name), WET) for name in _WET_INPUTS):
        splice(wet_surface, WET, [find_socket(principled.inputs, name) for name in _WET_INPUTS])


def _veil(socket: Any) -> None:
    """Put haze on the shader that feeds `socket`, but not on its holes."""
    source = _source(socket)
    if source is None or _is_veiled(socket):
        return
    node = source.node
    if not _has_holes(socket):
        splice(hazy, HAZE, [socket])
    elif node.type == "BSDF_PRINCIPLED":
        alpha = splice(shared_alpha, HAZE, [find_socket(node.inputs, "Alpha")])
        socket.id_data.links.new(alpha.outputs[0], splice(hazy_cutout, HAZE, [socket]).inputs[1])
    elif node.type != "GROUP" or node.node_tree.is_editable:
        for inner in _feeders(source):
            _veil(inner)


def _source(socket: Any) -> Any:
    return next((link.from_socket for link in socket.links if not link.is_muted), None)


def _feeders(output: Any) -> list[Any]:
    """The shader inputs behind a shader output, inside the group if it is a group's."""
    node = output.node
    sockets = list(node.inputs)
    if node.type == "GROUP" and node.node_tree:
        ends = (n for n in node.node_tree.nodes if n.type == "GROUP_OUTPUT" and n.is_active_output)
        sockets += [s for end in ends for s in end.inputs if s.identifier == output.identifier]
    return [socket for socket in sockets if socket.type == "SHADER"]


def _is_veiled(socket: Any) -> bool:
    """Whether all that feeds it has haze, as when the user has added nodes after ours."""
    source = _source(socket)
    if source is None:
        return False
    feeders = [each for each in _feeders(source) if each.is_linked]
    return source.node.get(OWNER_TAG) == HAZE or (bool(feeders) and all(map(_is_veiled, feeders)))


def _has_holes(socket: Any) -> bool:
    source = _source(socket)
    if source is None:
        return False
    node = source.node
    if node.type == "BSDF_PRINCIPLED":
        alpha = find_socket(node.inputs, "Alpha")
        path = alpha.path_from_id("default_value")
        keyed = any(curve.data_path == path for curve in all_curves(node.id_data))
        return bool(alpha.is_linked or alpha.default_value < 1 or keyed)
    # Part of the shader has haze already, so its branches must be taken one by one.
    if node.type in _CLEAR_SHADERS or node.get(OWNER_TAG) == HAZE:
        return True
    return any(map(_has_holes, _feeders(source)))
