"""The rig's objects for rain, snow and lightning."""

from collections.abc import Callable
from typing import Any

from ..core.version import OWNER_TAG
from ..nodes.bolt import bolt, bolt_light
from ..nodes.builder import Geometry, Group, Node, Shader, current_tree
from ..nodes.falling.rain import rain, snow, veils
from ..nodes.falling.splashes import drips, splashes, spray
from ..nodes.falling.surfaces import rain_drop, rain_veil, snowflake
from .emitters import DRIPS, SPRAY
from .parts import generated, own_material

GRAPHIC_RAIN = "WC Graphic Rain"


def follow_moving_shelters(scene: Any) -> None:
    falling = (*STORM_BUILDERS, GRAPHIC_RAIN)
    for ours in (each for each in scene.objects if each.get(OWNER_TAG) in falling):
        trees = (getattr(modifier, "node_group", None) for modifier in ours.modifiers)
        for node in (node for tree in trees if tree for node in tree.nodes):
            if node.type == "COLLECTION_INFO":
                node.inputs[0].default_value = scene.weather_cycle.moving_shelters


def moving_shelters() -> Geometry:
    collection = Node("GeometryNodeCollectionInfo", transform_space="RELATIVE")
    return Node("GeometryNodeRealizeInstances", collection.geometry()).geometry()


def _own_vertices() -> Geometry:
    interface = current_tree().interface
    interface.new_socket("Emitters", in_out="INPUT", socket_type="NodeSocketGeometry")
    return Node("NodeGroupInput").geometry()


def sprites(
    shape: Group[Geometry],
    surface: Group[Shader],
    *sources: Callable[[], Geometry],
    rays: str = "camera",
    solid_view_alpha: float = 0.6,
) -> Callable[[str], Any]:
    def build(name: str) -> Any:
        material = own_material(name, {"CYCLES": surface, "EEVEE": surface})
        material.surface_render_method = "BLENDED"
        made = generated(
            name, lambda: shape(*(each() for each in sources)), material, {*rays.split()}
        )
        made.color = material.diffuse_color = (0.7, 0.85, 1.0, solid_view_alpha)
        return made

    return build


STORM_BUILDERS = {
    "WC Rain": sprites(rain, rain_drop, moving_shelters),
    "WC Splashes": sprites(splashes, rain_drop, moving_shelters),
    DRIPS: sprites(drips, rain_drop, _own_vertices),
    SPRAY: sprites(spray, rain_drop, _own_vertices),
    "WC Snow": sprites(snow, snowflake, moving_shelters),
    "WC Veils": sprites(veils, rain_veil, solid_view_alpha=0.0),
    "WC Bolt": sprites(bolt, bolt_light, rays="camera glossy transmission"),
}
