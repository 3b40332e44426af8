"""Keeping a material that EEVEE could compile within its limits."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from bpy.types import Material, NodeSocket, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.surfaces.spare_samplers import EXTENSIONS, spare_samplers
from ..blender.splice import splice, trees_in

SPARE = "spare samplers"

_MOST_SAMPLERS, _MOST_OBJECT_ATTRIBUTES, _MOST_MESH_ATTRIBUTES = 32, 8, 12
OUR_SAMPLERS = 4  # at most; and one attribute of each kind
_METAL_S_GAP = 17
# The most that EEVEE takes for itself, and in some passes up to two fewer.
_RESERVED = {"DITHERED": 4, "SHADER_TO_RGB": 8, "BLENDED": 10}
_RAMPS = ("VALTORGB", "CURVE_RGB", "CURVE_VEC", "CURVE_FLOAT", "BLACKBODY", "WAVELENGTH")
_read: dict[int, list[tuple[object, ...]]] = {}  # by the session_uid of a group of ours


def has_room(material: Material) -> bool:
    """For what a treatment adds. One that is past a limit already is for Cycles alone."""
    nodes: list[Any] = [
        n for tree in trees_in(material.node_tree) for n in tree.nodes if OWNER_TAG not in n
    ]
    attributes = {(n.attribute_type, n.attribute_name) for n in nodes if n.type == "ATTRIBUTE"}
    of_objects = sum(kind in ("OBJECT", "INSTANCER") for kind, _ in attributes)
    of_meshes = sum(kind == "GEOMETRY" for kind, _ in attributes)
    of_meshes += len({n.layer_name for n in nodes if n.type == "VERTEX_COLOR"})
    of_meshes += len({n.uv_map for n in nodes if n.type == "UVMAP"})
    free = _MOST_SAMPLERS - len(set(chain(*map(_samplers, nodes)))) - _reserved(material)
    is_full = of_objects == _MOST_OBJECT_ATTRIBUTES or of_meshes == _MOST_MESH_ATTRIBUTES
    return not (is_full or 1 - len(EXTENSIONS) <= free < OUR_SAMPLERS)


def step_over_metal_s_gap(material: Material, surfaces: list[NodeSocket]) -> None:
    most = len(set(samplers_in(material.node_tree))) + _reserved(material)
    for socket in surfaces if most - len(EXTENSIONS) < _METAL_S_GAP <= most else ():
        splice(spare_samplers, SPARE, [socket])


def samplers_in(tree: NodeTree) -> Iterator[tuple[object, ...]]:
    for node in (each for each in tree.nodes if any(out.is_linked for out in each.outputs)):
        yield from _samplers(node)
        if node.type == "GROUP" and (inner := node.node_tree):
            if OWNER_TAG not in inner or inner.session_uid not in _read:
                _read[inner.session_uid] = list(set(samplers_in(inner)))
            yield from _read[inner.session_uid]


def _samplers(node: Any) -> list[tuple[object, ...]]:
    """One for each image and way of reading it, and one for all ramps."""
    if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT") and node.image:
        way = (
            node.image.name_full,
            node.interpolation == "Closest",
            getattr(node, "extension", ""),
        )
        return [(*way, part) for part in range(1 + (node.image.source == "TILED"))]
    return [("ramps",)] * (node.type in _RAMPS)


def _reserved(material: Material) -> int:
    trees = trees_in(material.node_tree)
    is_hybrid = any(node.type == "SHADERTORGB" for tree in trees for node in tree.nodes)
    way = material.surface_render_method
    return _RESERVED["SHADER_TO_RGB" if is_hybrid and way == "DITHERED" else way]
