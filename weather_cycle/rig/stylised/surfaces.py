"""Splicing toon and faceted shading into a material, as wetness is."""

import bpy
from bpy.types import Material

from ...nodes.builder import find_socket
from ...nodes.stylised.surfaces import faceted, toon
from ..blender.shaders import source_of
from ..blender.sockets import follow_animation
from ..blender.splice import before_splice, has_role, splice, trees_in, unlink
from ..blender.typed import tree_holding
from ..surfaces.wet import WET

ROLES = TOON, FACETED = ("toon", "faceted")
STYLE = "weather_cycle_style"  # on a material's tree

# The shader's inputs that Toon takes over, in the order of its own.
_TOON_INPUTS = {
    "BSDF_PRINCIPLED": (
        "Base Color", "Roughness", "Normal", "Alpha", "Emission Color", "Emission Strength",
    ),
    "BSDF_DIFFUSE": ("Color", "", "Normal"),
}  # fmt: skip


def roles_for(style: str) -> set[str]:
    return {role for role in ROLES if role in style.lower()}


def roles_in(material: Material) -> set[str]:
    """The style that it was last given, even if it had no shader to take it."""
    tree = material.node_tree
    if STYLE in tree:
        return set(tree[STYLE].split())
    return {role for role in ROLES if any(has_role(each, [role]) for each in trees_in(tree))}


def stylise(material: Material, roles: set[str]) -> None:
    """A group that another material has had styled already is left so."""
    material.node_tree[STYLE] = " ".join(sorted(roles))
    for tree in set(trees_in(material.node_tree)) if roles else ():
        if has_role(tree, ROLES) or not tree.is_editable:
            continue
        for shader in [node for node in tree.nodes if node.type.startswith("BSDF_")]:
            if FACETED in roles:
                _facet(shader)
            if TOON in roles and shader.type in _TOON_INPUTS:
                for socket in [link.to_socket for link in shader.outputs[0].links]:
                    _follow(splice(toon, TOON, [socket]), shader)


def _facet(shader: bpy.types.Node) -> None:
    for normal in (socket for socket in shader.inputs if socket.identifier == "Normal"):
        # Ahead of the water, which then still lies flat and ripples.
        splice(faceted, FACETED, [before_splice(normal, WET)])


def _follow(added: bpy.types.Node, shader: bpy.types.Node) -> None:
    for target, name in zip(added.inputs[1:], _TOON_INPUTS[shader.type], strict=False):
        if not name:
            continue
        own = find_socket(shader.inputs, name)
        unlink(target)
        if source := source_of(own):
            tree_holding(shader).links.new(source, target)
        else:
            target.default_value = own.default_value
            follow_animation(target, own)
