"""The rig's objects and their collections. They are found by their tags."""

from collections.abc import Iterator, Sequence

import bpy
from bpy.types import FCurve, LayerCollection, Object, Scene

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import disown, identity, is_current, stamp
from ..lifecycle.feature import Feature, RigObject, Update
from ..lifecycle.status import is_baked, set_up_scenes

COLLECTION = "Weather Cycle"
_LAYER_SWITCHES = ("exclude", "holdout", "indirect_only", "hide_viewport")


def rig_objects(scene: Scene) -> dict[str, Object]:
    """Of two with one tag, the one that is not the user's duplicate."""
    ours = [each for each in scene.objects if OWNER_TAG in each]
    ours.sort(key=lambda each: (not each.name.startswith(identity(each)), each.name), reverse=True)
    return {identity(each): each for each in ours}


def object_problems(scene: Scene, declared: Sequence[RigObject]) -> list[str]:
    found = rig_objects(scene)
    wanted = [each.name for each in declared if each.is_essential and each.is_wanted(scene)]
    problems = [f"{part} is missing" for part in wanted if part not in found]
    renamed = {part: each for part, each in found.items() if not each.name.startswith(part)}
    return problems + [f"{part} was renamed to {each.name}" for part, each in renamed.items()]


def fit_objects(update: Update, declared: Sequence[RigObject]) -> None:
    scene, found = update.scene, rig_objects(update.scene) if declared else {}
    for wish in declared:
        thing = found.get(wish.name)
        if thing in update.held:
            continue
        if not wish.is_wanted(scene):
            if thing:
                bpy.data.objects.remove(thing)
            continue
        thing = thing or add_object(scene, wish)
        if not is_current(thing):
            _build(thing, wish)
        wish.follow(thing, scene)
        if update.is_asked and not thing.name.startswith(wish.name):
            thing.name = wish.name


def add_object(scene: Scene, wish: RigObject) -> Object:
    made = bpy.data.objects.new(wish.name, wish.new_data(wish.name))
    _own_collection(scene, wish.collection).objects.link(made)
    _build(made, wish)
    return made


def _build(thing: Object, wish: RigObject) -> None:
    blocks = [each for each in (thing, thing.data) if each]
    for drivers in (each.animation_data.drivers for each in blocks if each.animation_data):
        for curve in list(filter(_reads_a_channel, drivers)):
            drivers.remove(curve)
    wish.build(thing)
    for block in blocks:
        stamp(block, wish.name, wish.name)


def _reads_a_channel(curve: FCurve) -> bool:
    paths = [each.targets[0].data_path for each in curve.driver.variables]
    return bool(paths) and all(path.startswith(('["wc_', "wc_")) for path in paths)


def _own_collection(scene: Scene, inner: str = "") -> bpy.types.Collection:
    """The rig's collection, or the one of this name inside it."""
    name = inner or COLLECTION
    for child in scene.collection.children_recursive:
        if identity(child) == name:
            return child
    collection = stamp(bpy.data.collections.new(name), name, name)
    (_own_collection(scene) if inner else scene.collection).children.link(collection)
    return collection


def _sort_out_owners(update: Update) -> None:
    """A linked copy of a scene gets objects of its own. A duplicated object is the user's."""
    scene = update.scene
    _disown_duplicates(scene)
    for root in [each for each in scene.collection.children if OWNER_TAG in each]:
        sharers = [each for each in set_up_scenes() if root in each.collection.children[:]]
        sharers.sort(key=lambda each: (not is_baked(each), each.session_uid))
        for other in (each for each in sharers[1:] if each.is_editable and not is_baked(each)):
            _give_a_copy(other, root)


def _disown_duplicates(scene: Scene) -> None:
    ours = set(rig_objects(scene).values())
    for thing in [each for each in scene.objects if OWNER_TAG in each and each not in ours]:
        disown(thing)
        if thing.data and thing.data.users == 1:
            disown(thing.data)


def _give_a_copy(scene: Scene, root: bpy.types.Collection) -> None:
    switches = {key: [getattr(each, n) for n in _LAYER_SWITCHES] for key, each in _layers(scene)}
    scene.collection.children.unlink(root)
    scene.collection.children.link(_copied(root))
    for key, layer in _layers(scene):
        for name, value in zip(_LAYER_SWITCHES, switches.get(key, ()), strict=False):
            if getattr(layer, name) != value:
                setattr(layer, name, value)


def _layers(scene: Scene) -> Iterator[tuple[tuple[str, str], LayerCollection]]:
    """How each view layer shows each of the rig's collections, parents first."""
    for view in scene.view_layers:
        view.update()  # which brings its layer collections up to date
        waiting = [each for each in view.layer_collection.children if OWNER_TAG in each.collection]
        while waiting:
            layer = waiting.pop(0)
            waiting += layer.children
            yield (view.name, identity(layer.collection) or layer.name), layer


def _copied(collection: bpy.types.Collection) -> bpy.types.Collection:
    copy = collection.copy()
    for thing in [each for each in copy.objects if OWNER_TAG in each]:
        copy.objects.unlink(thing)
        copy.objects.link(own := thing.copy())
        if own.data:
            own.data = own.data.copy()
    for child in [each for each in copy.children if OWNER_TAG in each]:
        copy.children.unlink(child)
        copy.children.link(_copied(child))
    return copy


def _remove_objects(scene: Scene) -> None:
    """Objects that a linked copy of the scene shares stay there. So do the user's own."""
    _disown_duplicates(scene)
    for parent in [scene.collection, *scene.collection.children_recursive]:
        for ours in [child for child in parent.children if OWNER_TAG in child]:
            if OWNER_TAG not in parent:
                _rescue_guests(ours, parent)
                parent.children.unlink(ours)
    for stray in [each for each in scene.objects if OWNER_TAG in each]:
        for holder in (scene.collection, *scene.collection.children_recursive):
            if holder in stray.users_collection:
                holder.objects.unlink(stray)
    for layer in scene.view_layers:
        layer.update()  # until then it counts as a user of them


def _rescue_guests(ours: bpy.types.Collection, parent: bpy.types.Collection) -> None:
    for guest in ours.objects:
        if OWNER_TAG not in guest and guest.name not in parent.objects:
            parent.objects.link(guest)
    for nested in ours.children:
        if OWNER_TAG in nested:
            _rescue_guests(nested, parent)
        elif nested.name not in parent.children:
            parent.children.link(nested)


FEATURE = Feature(
    fit=_sort_out_owners, remove=_remove_objects, controls={"style", "moving_shelters"}
)
