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


def follow_moving_shelters(scene: Any) -> None:
    for ours in (each for each in scene.objects if each.get(OWNER_TAG) in STORM_BUILDERS):
        trees = (getattr(modifier, "node_group", None) for modifier in ours.modifiers)
        for node in (node for tree in trees if tree for node in tree.nodes):
            if node.type == "COLLECTION_INFO":
                node.inputs[0].default_value = scene.weather_cycle.moving_shelters


def _moving_shelters() -> Geometry:
    collection = Node("GeometryNodeCollectionInfo", transform_space="RELATIVE")
    return Node("GeometryNodeRealizeInstances", collection.geometry()).geometry()


def _own_vertices() -> Geometry:
    interface = current_tree().interface
    interface.new_socket("Emitters", in_out="INPUT", socket_type="NodeSocketGeometry")
    return Node("NodeGroupInput").geometry()


def _sprites(
    shape: Group[Geometry],
    surface: Group[Shader],
    *sources: Callable[[], Geometry],
    rays: str = "camera",
    solid_view_alpha: float = 0.6,
) -> Callable[[str], Any]:
    def build(name: str) -> Any:
        material = own_material(name, lambda: {"ALL": surface()})
        material.surface_render_method = "BLENDED"
        made = generated(
            name, lambda: shape(*(each() for each in sources)), material, {*rays.split()}
        )
        made.color = material.diffuse_color = (0.7, 0.85, 1.0, solid_view_alpha)
        return made

    return build


STORM_BUILDERS = {
    "WC Rain": _sprites(rain, rain_drop, _moving_shelters),
    "WC Splashes": _sprites(splashes, rain_drop, _moving_shelters),
    DRIPS: _sprites(drips, rain_drop, _own_vertices),
    SPRAY: _sprites(spray, rain_drop, _own_vertices),
    "WC Snow": _sprites(snow, snowflake, _moving_shelters),
    "WC Veils": _sprites(veils, rain_veil, solid_view_alpha=0.0),
    "WC Bolt": _sprites(bolt, bolt_light, rays="camera glossy transmission"),
}
