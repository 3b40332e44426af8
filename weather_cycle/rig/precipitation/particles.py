"""The rig's objects for rain and snow."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Scene

from ...core.needs import Need
from ...nodes.blender.stamps import find_part
from ...nodes.builder import Geometry, Group, Node, Shader
from ...nodes.precipitation.rain import rain, snow, veils
from ...nodes.precipitation.shaders import blown_snow, rain_drop, rain_veil, snowflake
from ...nodes.precipitation.spindrift import spindrift
from ...nodes.precipitation.splashes import drips, splashes, spray
from ..blender.settings import give
from ..lifecycle.feature import Feature, RigObject, Update
from ..scene.needs import NEEDS
from ..scene.parts import RAIN_GROUP, generated, modifier_input, own_material
from ..timeline.need import values_of
from .emitters import DRIPS, SPRAY

COLLECTION = "WC Rain"
_MOVING_SHELTERS = "Moving Shelters"
_FALLING = ("WC Rain", "WC Snow", "WC Splashes", DRIPS, SPRAY)


def moving_shelters() -> Geometry:
    chosen = modifier_input(_MOVING_SHELTERS, "NodeSocketCollection")
    collection = Node("GeometryNodeCollectionInfo", chosen, transform_space="RELATIVE")
    return Node("GeometryNodeRealizeInstances", collection.geometry()).geometry()


def own_vertices() -> Geometry:
    return Geometry(modifier_input("Emitters", "NodeSocketGeometry").output)


def may_freeze(scene: Scene) -> bool:
    return min(values_of(scene, "temperature")) < 0


def sprites(
    name: str,
    shape: Group[Geometry],
    surface: Group[Shader],
    *sources: Callable[[], Geometry],
    rays: str = "camera glossy transmission",
    solid_view_alpha: float = 0.6,
    light_group: str = RAIN_GROUP,
    **more: Any,
) -> RigObject:
    color = (0.7, 0.85, 1.0, solid_view_alpha)
    look = {"surface_render_method": "BLENDED", "diffuse_color": color}
    return generated(
        name,
        lambda: shape(*(each() for each in sources)),
        lambda called: own_material(called, {"CYCLES": surface, "EEVEE": surface}, settings=look),
        rays,
        inputs=lambda scene: {_MOVING_SHELTERS: scene.weather_cycle.moving_shelters},
        settings={"color": color, "lightgroup": light_group},
        collection=COLLECTION,
        **more,
    )


def _show_through_glass(update: Update) -> None:
    """EEVEE's ray-traced glass shows only what is dithered, which is otherwise the noisier way."""
    materials = bpy.data.materials
    has_glass = any(each.use_raytrace_refraction and each.users for each in materials)
    for part in _FALLING:
        if (material := find_part(part, materials)) and material not in update.held:
            give(material, {"surface_render_method": "DITHERED" if has_glass else "BLENDED"})


FEATURE = Feature(
    objects=(
        sprites("WC Rain", rain, rain_drop, moving_shelters, need=Need.RAIN),
        sprites("WC Splashes", splashes, rain_drop, moving_shelters, need=Need.RAIN),
        sprites(DRIPS, drips, rain_drop, own_vertices),
        sprites(SPRAY, spray, rain_drop, own_vertices),
        sprites("WC Snow", snow, snowflake, moving_shelters, need=Need.RAIN),
        sprites(
            "WC Spindrift",
            spindrift,
            blown_snow,
            solid_view_alpha=0.0,
            is_wanted=may_freeze,
            is_essential=False,
        ),
        sprites(
            "WC Veils",
            veils,
            rain_veil,
            rays="camera transmission",
            solid_view_alpha=0.0,
            need=Need.RAIN,
        ),
    ),
    fit=_show_through_glass,
    controls={"moving_shelters", NEEDS},
)
