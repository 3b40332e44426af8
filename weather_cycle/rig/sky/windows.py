"""Telling apart the windows of one mesh, so that each is lit at its own moment."""

import bpy
import numpy as np
from bpy.types import Material, Mesh

from ...core.arrays import Array
from ...core.wind.plants import islands
from ...nodes.sky.dusk import WINDOW
from ..blender.typed import BlenderCollection, mesh_data

_COPYING = ("ARRAY", "MIRROR", "NODES")


def number_windows(switched: set[Material]) -> None:
    """A window is a patch of faces with these materials. Other meshes lose their numbers."""
    slots: dict[Mesh, set[int]] = {}
    copied = {o.data for o in bpy.data.objects if any(m.type in _COPYING for m in o.modifiers)}
    for thing in (each for each in bpy.data.objects if each.type == "MESH"):
        lit = (n for n, slot in enumerate(thing.material_slots) if slot.material in switched)
        slots.setdefault(mesh_data(thing), set()).update(lit)
    for mesh, glowing in slots.items():
        if mesh.is_editable and not mesh.is_editmode and not mesh.override_library:
            if WINDOW in mesh.attributes:
                mesh.attributes.remove(mesh.attributes[WINDOW])
            if glowing and mesh.polygons:
                _number(mesh, list(glowing), -1 if mesh in copied else 1)


def _number(mesh: Mesh, glowing: list[int], sign: int) -> None:
    places = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertices.foreach_get("co", places.ravel())
    welded = np.unique(places, axis=0, return_inverse=True)[1]  # importers split vertices at seams
    corners, first = welded[_read(mesh.loops, "vertex_index")], _read(mesh.polygons, "loop_start")
    face = np.repeat(np.arange(len(first)), _read(mesh.polygons, "loop_total"))
    is_lit = np.isin(_read(mesh.polygons, "material_index"), glowing)[face]
    spokes = np.column_stack([corners[first][face], corners])[is_lit]
    window = islands(len(mesh.vertices), spokes)[corners[first]]
    ranks = sign * np.random.RandomState(0).random_sample(window.max() + 1)[window]
    mesh.attributes.new(WINDOW, "FLOAT", "FACE").data.foreach_set("value", ranks.astype("f"))


def _read(items: BlenderCollection, name: str) -> Array:
    values = np.empty(len(items), np.int32)
    items.foreach_get(name, values)
    return values
