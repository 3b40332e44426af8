"""The rig's objects that only the stylised sky has."""

from typing import Any

from ...nodes.builder import Geometry, Node
from ...nodes.stylised.clouds import cloud_paint, mesh_clouds
from ...nodes.stylised.rain import graphic_rain, rain_ink
from ..parts import generated, own_material
from ..storm import GRAPHIC_RAIN, moving_shelters, sprites
from .clouds import puffs

CLOUDS = "WC Mesh Clouds"


def set_cloud_shapes(clouds: Any, shapes: Any) -> None:
    nodes = clouds.modifiers[0].node_group.nodes
    next(node for node in nodes if node.type == "COLLECTION_INFO").inputs[0].default_value = shapes


def _clouds(name: str) -> Any:
    def scattered() -> Geometry:
        return mesh_clouds(Node("GeometryNodeCollectionInfo", puffs(), True, True).geometry())

    material = own_material(name, {"ALL": cloud_paint})
    return generated(name, scattered, material, {"camera", "glossy", "transmission"})


STYLISED_BUILDERS = {
    CLOUDS: _clouds,
    GRAPHIC_RAIN: sprites(graphic_rain, rain_ink, moving_shelters),
}
