"""Splicing toon and faceted shading into a material, as wetness is."""

from typing import Any

from ...core.version import OWNER_TAG
from ...nodes.builder import find_socket
from ...nodes.stylised.surfaces import faceted, toon
from ..shaders import source_of
from ..splice import is_spliced, splice, trees_in, unsplice
from ..wet import WET

ROLES = TOON, FACETED = ("toon", "faceted")

# The shader's inputs that Toon takes over, in the order of its own.
_TOON_INPUTS = {
    "BSDF_PRINCIPLED": (
        "Base Color", "Roughness", "Normal", "Alpha", "Emission Color", "Emission Strength",
    ),
    "BSDF_DIFFUSE": ("Color", "", "Normal"),
}  # fmt: skip


def stylise(material: Any, style: str) -> None:
    wanted = {role for role in ROLES if role in style.lower()}
    for tree in set(trees_in(material.node_tree)):
        present = {node.get(OWNER_TAG) for node in tree.nodes}.intersection(ROLES)
        if present == wanted or not tree.is_editable:
            continue
        unsplice(tree, ROLES)
        for shader in [node for node in tree.nodes if node.type.startswith("BSDF_")]:
            if FACETED in wanted:
                _facet(shader)
            if TOON in wanted and shader.type in _TOON_INPUTS:
                for socket in [link.to_socket for link in shader.outputs[0].links]:
                    _follow(splice(toon, TOON, [socket]), shader)


def _facet(shader: Any) -> None:
    for normal in (socket for socket in shader.inputs if socket.identifier == "Normal"):
        if is_spliced(normal, WET):  # ahead of the water, which then still lies flat and ripples
            water = source_of(normal)
            splice(faceted, FACETED, [water.node.inputs[water.node.outputs[:].index(water)]])
        else:
            splice(faceted, FACETED, [normal])


def _follow(added: Any, shader: Any) -> None:
    for target, name in zip(added.inputs[1:], _TOON_INPUTS[shader.type], strict=False):
        if not name:
            continue
        own = find_socket(shader.inputs, name)
        if source := source_of(own):
            shader.id_data.links.new(source, target)
        else:
            target.default_value = own.default_value
