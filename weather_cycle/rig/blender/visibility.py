"""What a render shows, which the viewport's depsgraph may not."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bpy.types import Collection, Depsgraph, LayerCollection, Object, Scene

from .settings import borrowed
from .typed import BlenderStruct

_RAYS = ("camera", "diffuse", "glossy", "transmission", "volume_scatter", "shadow")
_ONLY_SMOOTHING = ("SUBSURF", "MULTIRES")  # not worth their cost in a survey


def rendered(scene: Scene) -> set[Object | Collection]:
    """In any view layer that is in use, with what they instance."""
    layers = [each for each in scene.view_layers if each.use] or scene.view_layers[:1]
    found: set[Object | Collection] = set()
    for layer in layers:
        layer.update()
        for collection in _included(layer.layer_collection):
            found.add(collection)
            _add_objects(collection, found)
    return found | (rendered(scene.background_set) if scene.background_set else set())


def meets_a_ray(thing: Object) -> bool:
    return not thing.hide_render and any(getattr(thing, f"visible_{ray}") for ray in _RAYS)


def differs_in_viewport(scene: Scene, shown: set[Object | Collection]) -> bool:
    layer = scene.view_layers[0]
    unseen = (o for o in scene.objects if o in shown and not o.visible_get(view_layer=layer))
    return any(unseen) or any(_viewport_switches(shown))


@contextmanager
def as_rendered(copy: Scene, shown: set[Object | Collection], frame: int) -> Iterator[Depsgraph]:
    """A depsgraph of a passing copy of the scene, which holds at least all that is `shown`."""
    own = copy.view_layers[:]
    layer = copy.view_layers.new("Everything")
    for each in own:
        copy.view_layers.remove(each)
    with ExitStack() as undo:
        for owner, setting in list(_viewport_switches(shown)):
            undo.enter_context(borrowed(owner, **setting))
        copy.frame_set(frame)  # `layer.update` would write this frame over unkeyed poses
        yield layer.depsgraph


def _included(layer: LayerCollection) -> Iterator[Collection]:
    if not layer.collection.hide_render:
        if not layer.exclude:
            yield layer.collection
        for child in layer.children:
            yield from _included(child)


def _add_objects(collection: Collection, found: set[Object | Collection]) -> None:
    for thing in (each for each in collection.objects if not each.hide_render):
        found.add(thing)
        waiting = [thing.instance_collection] * (thing.instance_type == "COLLECTION")
        while waiting:
            if (inner := waiting.pop()) and inner not in found:
                found.add(inner)
                _add_objects(inner, found)
                waiting += [each for each in inner.children if not each.hide_render]


def _viewport_switches(
    shown: set[Object | Collection],
) -> Iterator[tuple[BlenderStruct, dict[str, bool]]]:
    """What would have to change for the viewport to match."""
    for block in shown:
        if block.hide_viewport:
            yield block, {"hide_viewport": False}
        for each in getattr(block, "modifiers", ()):
            if each.show_viewport != each.show_render and each.type not in _ONLY_SMOOTHING:
                yield each, {"show_viewport": each.show_render}
