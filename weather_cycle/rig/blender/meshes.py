"""Arrays into meshes, and out again."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from bpy.types import Mesh

from ...core.arrays import Array

_NO_QUADS = np.empty((0, 4), np.int32)


def fill_mesh(
    mesh: Mesh, places: Array, attributes: Mapping[str, Array], quads: Array = _NO_QUADS
) -> None:
    """Each attribute has a number or a vector for each vertex."""
    mesh.clear_geometry()
    mesh.vertices.add(len(places))
    mesh.loops.add(quads.size)
    mesh.polygons.add(len(quads))
    if len(quads):
        mesh.polygons.foreach_set("loop_start", np.arange(0, quads.size, 4, dtype=np.int32))
        mesh.attributes[".corner_vert"].data.foreach_set("value", quads.astype(np.int32).ravel())
    for name, values in {"position": places, **attributes}.items():
        kind: Literal["FLOAT", "FLOAT_VECTOR"]
        kind, field = ("FLOAT", "value") if values.ndim == 1 else ("FLOAT_VECTOR", "vector")
        layer = mesh.attributes.get(name) or mesh.attributes.new(name, kind, "POINT")
        layer.data.foreach_set(field, values.astype(np.float32).ravel())
    mesh.update(calc_edges=True)


def vertex_values(mesh: Mesh, name: str) -> Array:
    layer = mesh.attributes[name]
    is_vector = layer.data_type == "FLOAT_VECTOR"
    values = np.empty((len(mesh.vertices), 3) if is_vector else len(mesh.vertices), np.float32)
    layer.data.foreach_get("vector" if is_vector else "value", values.ravel())
    return values


def quads_of(mesh: Mesh) -> Array:
    """Of a mesh that has no other faces."""
    corners = np.empty(len(mesh.loops), np.int32)
    mesh.attributes[".corner_vert"].data.foreach_get("value", corners)
    return corners.reshape(-1, 4)
