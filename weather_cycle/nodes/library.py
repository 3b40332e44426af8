"""The groups that the node editor's Add menu offers for users' own trees."""

from typing import Any, NamedTuple

from ..core.errors import InputError, suggestion
from .builder import Group
from .stylised import clouds, dressing, lava, portal, sky, surfaces
from .surfaces.master import catalog
from .surfaces.master.masks import wind_mask
from .water.glass import dithered_glass
from .water.shaders import still_water
from .water.waves import waves
from .wind.gusts import wind_at

SHADER, GEOMETRY = "ShaderNodeTree", "GeometryNodeTree"


class Offer(NamedTuple):
    group: Group[Any]
    tree_types: tuple[str, ...]


SECTIONS = catalog.SECTIONS | {
    "Stylised": (
        surfaces.toon,
        surfaces.faceted,
        sky.painted_gradient,
        sky.graphic_sun,
        sky.graphic_moon,
        sky.graphic_stars,
        clouds.cloud_paint,
        dressing.light_cone,
        lava.lava,
        dressing.hologram,
        dressing.distant_crowd,
        dressing.portal_swirl,
    )
}
LIBRARY = [Offer(wind_at, (SHADER, GEOMETRY)), Offer(wind_mask, (GEOMETRY,))]
LIBRARY += [Offer(group, (SHADER,)) for group in (still_water, dithered_glass, waves)]
LIBRARY += [Offer(group, (SHADER,)) for groups in SECTIONS.values() for group in groups]
LIBRARY += [Offer(group, (GEOMETRY,)) for group in (lava.lava_plates, portal.portal_push)]


def offered(tree_type: str) -> dict[str, Group[Any]]:
    return {offer.group.name: offer.group for offer in LIBRARY if tree_type in offer.tree_types}


def add_offered(tree: Any, name: str) -> Any:
    """A new node in `tree`, holding the group of that name."""
    groups = offered(tree.bl_idname)
    if name not in groups:
        raise InputError(f"This kind of tree has no group {name!r}. {suggestion(name, groups)}")
    if not tree.is_editable:
        raise InputError(f"The tree {tree.name!r} is linked from a library. Make it local first.")
    group = groups[name].tree(tree.bl_idname)
    if group.contains_tree(tree):
        raise InputError(f"The group {name!r} cannot go inside itself.")
    node = tree.nodes.new(tree.bl_idname.replace("Tree", "Group"))
    node.node_tree = group
    return node
