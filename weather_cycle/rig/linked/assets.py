"""Leading a scene's linked scenery to local doubles of its materials, and back."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import bpy
from bpy.types import ID, Material, NodeTree, Object, Scene

from ...nodes.builder import Geometry, Node, building, new_socket
from ..blender.typed import new_nodes_modifier
from ..lifecycle.status import is_local
from ..scene.helpers import is_scenery
from .doubles import double_groups, double_of, doubles, needs_a_double, original_of
from .overrides import override
from .sets import copy_linked_sets

_MODIFIER, _SWAPS = "WC Local Materials", "weather_cycle_swaps"


def take_in_linked(
    scene: Scene, scenery: Callable[[], set[Object]], plain: Callable[[], Material], held: set[ID]
) -> None:
    """`scenery` lists the objects to treat. Those that are linked are overridden meanwhile."""
    if not bpy.data.libraries:
        return
    copy_linked_sets(scene)
    shown = _shown_materials(scene, scenery())
    override(scene, (o for o in shown if o.library and _lacks_weather(o, shown[o])), held)
    known = doubles()
    for thing, materials in _shown_materials(scene, scenery()).items():
        if thing.is_editable and thing not in held:
            in_slots = _swap_slots(thing, known)
            swaps = {m: double_of(m, known) for m in materials - in_slots if needs_a_double(m)}
            _swap_by_nodes(
                thing, swaps | ({None: plain()} if _is_bare(thing) and not materials else {})
            )
            own = (*materials, *swaps.values(), *(slot.material for slot in thing.material_slots))
            for each in (m for m in own if m and m.node_tree and is_local(m) and m not in held):
                double_groups(each.node_tree, known)


def give_back_linked(objects: Iterable[Object]) -> None:
    for thing in (each for each in objects if each.is_editable):
        own = getattr(thing.data, "materials", ())
        for index, slot in enumerate(thing.material_slots):
            if slot.link == "OBJECT" and (original := original_of(slot.material)):
                is_the_data_s = own[index : index + 1] == [original]
                slot.material = None if is_the_data_s else original
                slot.link = "DATA" if is_the_data_s else "OBJECT"
        if _MODIFIER in thing.modifiers:
            thing.modifiers.remove(thing.modifiers[_MODIFIER])
    groups = bpy.data.node_groups
    bpy.data.batch_remove([each for each in groups if _SWAPS in each and not each.users])


def _shown_materials(scene: Scene, objects: set[Object]) -> dict[Object, set[Material]]:
    """With the objects that particles and nodes copy, and the materials that nodes set."""
    found = defaultdict(set, {o: {slot.material for slot in o.material_slots} for o in objects})
    if any(each.modifiers for each in objects):
        layer = scene.view_layers[0]
        layer.update()
        pairs = {
            ((each.parent or each.object).original, each.object.original, each.object.data)
            for each in layer.depsgraph.object_instances
        }
        for owner, source, shape in (each for each in pairs if each[0] in objects):
            holder = source if source in objects or owner.particle_systems else owner
            found[holder] |= {m.original for m in getattr(shape, "materials", ()) if m}
    return {thing: materials - {None} for thing, materials in found.items() if is_scenery(thing)}


def _lacks_weather(thing: Object, materials: set[Material]) -> bool:
    return _is_bare(thing) or any(map(needs_a_double, materials))


def _is_bare(thing: Object) -> bool:
    """A linked mesh has no room for a plain material."""
    return thing.type == "MESH" and not (thing.material_slots or is_local(thing.data))


def _swap_slots(thing: Object, known: dict[Any, Any]) -> set[Material]:
    """Returns the originals that its slots stand for."""
    for slot in (each for each in thing.material_slots if needs_a_double(each.material)):
        double = double_of(slot.material, known)
        slot.link, slot.material = "OBJECT", double
    return {original_of(slot.material) for slot in thing.material_slots}


def _swap_by_nodes(thing: Object, swaps: dict[Material | None, Material]) -> None:
    """A modifier that is there already keeps its swaps, whose originals it hides."""
    modifier: Any = thing.modifiers.get(_MODIFIER)
    nodes = modifier.node_group.nodes if modifier and modifier.node_group else ()
    inputs = ([each.default_value for each in n.inputs[1:]] for n in nodes if len(n.inputs) > 2)
    before = {old if isinstance(old, Material) else None: new for old, new in inputs}
    if swaps.keys() - before.keys():
        modifier = modifier or new_nodes_modifier(thing, _MODIFIER)
        modifier.node_group = _swapping(before | swaps)


def _swapping(swaps: dict[Material | None, Material]) -> NodeTree:
    key = "\n".join(sorted(each.name for each in swaps.values()))
    if found := next((each for each in bpy.data.node_groups if each.get(_SWAPS) == key), None):
        return found
    tree = bpy.data.node_groups.new(_MODIFIER, "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        new_socket(tree, "Geometry", side, "NodeSocketGeometry")
    with building(tree):
        shape: Geometry = Node("NodeGroupInput").geometry()
        for old, new in swaps.items():
            kind = "GeometryNodeReplaceMaterial" if old else "GeometryNodeSetMaterial"
            shape = Node(kind, shape, old, new).geometry()
        Node("NodeGroupOutput", shape)
    tree[_SWAPS] = key
    return tree
