"""The rig's objects. They are found by their tags, so a copied scene finds its own."""

from collections.abc import Callable
from typing import Any

import bpy

from ..core.version import OWNER_TAG
from ..nodes.channels import drive
from ..nodes.clouds.shadow import shadow_sheet, shadow_surface
from ..nodes.scattering import scattering_dome, scattering_volume
from .foliage import FOLIAGE_BUILDERS
from .parts import RAY_KINDS, generated, own_collection, own_material, tagged
from .passes import LIGHT_GROUPS, SKY_GROUP
from .storm import GRAPHIC_RAIN, STORM_BUILDERS
from .stylised.objects import CLOUDS, STYLISED_BUILDERS, set_cloud_shapes


def _lamp(name: str, source: str, width: str = "lamps.width") -> Any:
    light: Any = tagged(bpy.data.lights.new(name, "SUN"), name)
    lamp = bpy.data.objects.new(name, light)
    lamp.rotation_mode = "QUATERNION"
    for index in range(4):
        drive(lamp, "rotation_quaternion", f"{source}.rotation", index, index)
    for index in range(3):
        drive(light, "color", f"{source}.color", index, index)
    drive(light, "energy", f"{source}.strength")
    # EEVEE draws shadow maps even for a lamp that is off.
    drive(light, "use_shadow", f"{source}.strength").modifiers.new("GENERATOR").coefficients = (
        0,
        1e15,
    )
    drive(light, "angle", width)
    drive(light, "shadow_maximum_resolution", "lamps.shadow_texel")
    return lamp


def _cloud_shadows(name: str) -> Any:
    material = own_material(
        name, {"CYCLES": lambda: shadow_surface(True), "EEVEE": lambda: shadow_surface(False)}
    )
    sheet = generated(name, shadow_sheet, material, {"shadow", "glossy", "transmission"})
    drive(sheet, "is_shadow_catcher", "stage.clear_film")  # a plate has its own cloud shadows
    return sheet


def _fog(name: str) -> Any:
    material = own_material(name, {"ALL": scattering_volume}, "Volume")
    return generated(name, scattering_dome, material, set(RAY_KINDS))


BUILDERS: dict[str, Callable[[str], Any]] = {
    "WC Sun": lambda name: _lamp(name, "lamps.sun"),
    "WC Moon": lambda name: _lamp(name, "lamps.moon"),
    "WC Lightning": lambda name: _lamp(name, "flash.lamp", "flash.width"),
    **STORM_BUILDERS,
    "WC Cloud Shadows": _cloud_shadows,
    "WC Fog": _fog,
    **FOLIAGE_BUILDERS,
}
_COLLECTIONS = dict.fromkeys((*STORM_BUILDERS, *FOLIAGE_BUILDERS, GRAPHIC_RAIN), "WC Rain") | {
    "WC Fog": "WC Fog"
}


def _builders(scene: Any) -> dict[str, Callable[[str], Any]]:
    return BUILDERS | (STYLISED_BUILDERS if scene.weather_cycle.style == "STYLISED" else {})


def rig_objects(scene: Any) -> dict[str, Any]:
    return {each[OWNER_TAG]: each for each in scene.objects if OWNER_TAG in each}


def object_problems(scene: Any) -> list[str]:
    found = rig_objects(scene)
    problems = [f"{part} is missing" for part in _builders(scene) if part not in found]
    renamed = {part: each for part, each in found.items() if not each.name.startswith(part)}
    return problems + [f"{part} was renamed to {each.name}" for part, each in renamed.items()]


def add_objects(scene: Any) -> None:
    """Add what is missing, and give back the names of what was renamed."""
    found, builders = rig_objects(scene), _builders(scene)
    for part in found.keys() & (STYLISED_BUILDERS.keys() - builders.keys()):
        bpy.data.objects.remove(found[part])
    for part, build in builders.items():
        if part not in found:
            made = tagged(build(part), part)
            made.lightgroup = LIGHT_GROUPS.get(part, SKY_GROUP)
            own_collection(scene, _COLLECTIONS.get(part)).objects.link(made)
        elif not found[part].name.startswith(part):
            found[part].name = part
    if CLOUDS in builders and (shapes := scene.weather_cycle.cloud_shapes):
        set_cloud_shapes(rig_objects(scene)[CLOUDS], shapes)


def remove_objects(scene: Any) -> None:
    """Objects that a linked copy of the scene shares stay there. So do the user's own."""
    for parent in [scene.collection, *scene.collection.children_recursive]:
        for ours in [child for child in parent.children if OWNER_TAG in child]:
            if OWNER_TAG not in parent:
                _rescue_guests(ours, parent)
                parent.children.unlink(ours)
    for stray in [each for each in scene.objects if OWNER_TAG in each]:
        for holder in (scene.collection, *scene.collection.children_recursive):
            if holder in stray.users_collection:
                holder.objects.unlink(stray)


def _rescue_guests(ours: Any, parent: Any) -> None:
    for guest in ours.objects:
        if OWNER_TAG not in guest and guest.name not in parent.objects:
            parent.objects.link(guest)
    for nested in ours.children:
        if OWNER_TAG in nested:
            _rescue_guests(nested, parent)
        elif nested.name not in parent.children:
            parent.children.link(nested)
