"""Light groups, AOVs and Blender's own passes, for the compositor."""

import bpy
from bpy.types import ID, Material, Object, Scene, ViewLayer

from ...core.version import OWNER_TAG
from ...nodes.output.passes import MATTES, Lights, cloud_shadow_pass
from ...nodes.surfaces.wet.water import AOVS
from ..blender.settings import assign
from ..blender.typed import engine_of, light_data
from ..lifecycle.feature import Feature, Update
from ..scene.helpers import is_scenery
from ..scene.parts import HAZE_GROUP
from ..sky.dusk import glows, is_switched
from ..surfaces.materials import scene_materials, scene_objects
from .pass_nodes import remove_pass_nodes

_ADDED = "weather_cycle_passes"  # on a view layer: the names that it did not have already
_GROUPED = "weather_cycle_light_group"  # on a user's object: the group that we put it in
_SWITCHES = ("use_pass_z", "use_pass_environment", "cycles.denoising_store_passes")
_AOVS = (*AOVS, *MATTES)
_WRITER = "passes"


def add_passes(scene: Scene) -> None:
    """They are filled from the next update on."""
    for layer in scene.view_layers:
        layer[_ADDED] = " ".join([*layer.get(_ADDED, "").split(), *_add_to(layer)])


def remove_passes(scene: Scene) -> None:
    remove_pass_nodes(scene)
    for layer in scene.view_layers:
        for name in layer.pop(_ADDED, "").split():
            passes = layer.aovs if name in _AOVS else layer.lightgroups
            if name in _SWITCHES:
                assign(layer, name, False)
            elif name in passes:
                passes.remove(passes[name])


def has_passes(scene: Scene) -> bool:
    return all(_ADDED in layer and MATTES[0] in layer.aovs for layer in scene.view_layers)


def _add_to(layer: ViewLayer) -> list[str]:
    groups = [name for name in Lights._fields if name not in layer.lightgroups]
    aovs = [name for name in _AOVS if name not in layer.aovs]
    switches = [name for name in _SWITCHES if not layer.path_resolve(name)]
    for name in groups:
        layer.lightgroups.add(name=name)
    for name in aovs:
        aov = layer.aovs.add()
        aov.name, aov.type = name, "VALUE"
    for name in switches:
        assign(layer, name, True)
    return groups + aovs + switches


def _group_for(thing: Object) -> str:
    """The haze is the only light that a plain surface gives out."""
    if thing.type == "LIGHT":
        return "dusk" * is_switched(light_data(thing))
    materials = [slot.material for slot in thing.material_slots if slot.material]
    if any(map(is_switched, materials)):
        return "dusk"
    return HAZE_GROUP * (not any(glows(each) for each in materials if each.node_tree))


def _sort_into_groups(things: set[Object]) -> None:
    """A group that the user has chosen stays."""
    for thing in (each for each in things if each.is_editable and is_scenery(each)):
        is_drawn = thing.type == "LIGHT" or hasattr(thing.data, "materials")
        is_ours = thing.lightgroup == thing.get(_GROUPED, "") and not thing.override_library
        if is_drawn and is_ours and thing.lightgroup != (group := _group_for(thing)):
            thing.lightgroup = thing[_GROUPED] = group


def _writers(material: Material) -> list[bpy.types.Node]:
    return [node for node in material.node_tree.nodes if node.get(OWNER_TAG) == _WRITER]


def _add_writer(material: Material) -> None:
    nodes = material.node_tree.nodes
    top = max((node.location.y for node in nodes), default=0.0)
    writer = nodes.new("ShaderNodeGroup")
    writer.node_tree, writer[OWNER_TAG] = cloud_shadow_pass.tree(), _WRITER
    writer.hide, writer.select, writer.location.y = True, False, top + 100


def _drop_writers(materials: set[Material]) -> None:
    for material in (each for each in materials if each.node_tree and each.is_editable):
        for node in _writers(material):
            material.node_tree.nodes.remove(node)


def _wants_passes(scene: Scene) -> bool:
    return any(_ADDED in layer for layer in scene.view_layers)


def _fit_layers(update: Update) -> None:
    """A view layer that is added later gets the passes that the others have."""
    if _wants_passes(update.scene) and not has_passes(update.scene):
        add_passes(update.scene)


def _fit_scenery(update: Update) -> None:
    scene = update.scene
    if not _wants_passes(scene):
        return
    things = scene_objects(scene) - update.held
    _sort_into_groups(things)
    materials = scene_materials(scene, {each for each in things if is_scenery(each)}) - update.held
    if engine_of(scene) != "CYCLES":  # EEVEE would pay for a ray that cannot reach the clouds
        _drop_writers(materials)
        return
    for material in (each for each in materials if each.node_tree and each.is_editable):
        if not _writers(material):
            _add_writer(material)


def _release(needed: set[ID]) -> None:
    kept = needed if any(map(_wants_passes, bpy.data.scenes)) else set()
    _drop_writers(set(bpy.data.materials) - kept)
    for thing in (each for each in set(bpy.data.objects) - kept if each.is_editable):
        if thing.pop(_GROUPED, None) == thing.lightgroup:
            thing.lightgroup = ""


LAYERS = Feature(fit=_fit_layers, remove=remove_passes)
SCENERY = Feature(fit=_fit_scenery, release=_release)
