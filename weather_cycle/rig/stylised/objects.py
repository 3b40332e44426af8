"""The rig's objects that only the stylised sky has."""

from bpy.types import Scene

from ...nodes.builder import Geometry, Node
from ...nodes.stylised.clouds import cloud_paint, mesh_clouds
from ...nodes.stylised.rain import graphic_rain, rain_ink
from ..lifecycle.feature import Feature
from ..precipitation.particles import moving_shelters, sprites
from ..scene.parts import generated, modifier_input, own_material
from .clouds import puffs

CLOUDS = "WC Mesh Clouds"


def _is_stylised(scene: Scene) -> bool:
    return bool(scene.weather_cycle.style == "STYLISED")


def _scattered() -> Geometry:
    shapes = modifier_input("Shapes", "NodeSocketCollection")
    return mesh_clouds(Node("GeometryNodeCollectionInfo", shapes, True, True).geometry())


FEATURE = Feature(
    objects=(
        generated(
            CLOUDS,
            _scattered,
            lambda name: own_material(name, {"ALL": cloud_paint}),
            "camera glossy transmission",
            inputs=lambda scene: {"Shapes": scene.weather_cycle.cloud_shapes or puffs()},
            is_wanted=lambda scene: _is_stylised(scene) and not scene.weather_cycle.keep_world,
        ),
        sprites("WC Graphic Rain", graphic_rain, rain_ink, moving_shelters, is_wanted=_is_stylised),
    ),
    remove=lambda scene: scene.weather_cycle.property_unset("cloud_shapes"),
    controls={"style", "moving_shelters", "keep_world"},
)
