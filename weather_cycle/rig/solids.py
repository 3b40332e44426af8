"""The triangles of a scene that stand still in the rain, instances included."""

from collections import defaultdict
from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.version import OWNER_TAG
from .motion import moves
from .shaders import nodes_behind

MOST_TRIANGLES = 16_000_000


def members(collection: Any) -> set[Any]:
    return set(collection.all_objects) if collection else set()


def solid_triangles(
    depsgraph: Any, ignored: set[Any], origin: Array, unit_m: float
) -> tuple[Array, int]:
    """By axis, corner and triangle, in metres from `origin`; and how many copies were left out.

    Past the limit, those that are smallest and farthest from `origin` go first.
    """
    shapes: dict[int, tuple[Array, Array]] = {}
    placings = defaultdict(list)
    counts: dict[Any, bool] = {}
    for instance in depsgraph.object_instances:
        shown = instance.object
        owner = (instance.parent or shown).original
        if owner not in counts:
            counts[owner] = not (OWNER_TAG in owner or owner in ignored or owner.hide_render)
            counts[owner] &= not moves(owner)
        if counts[owner] and shown.type == "MESH" and instance.show_self:
            key = shown.data.as_pointer()
            if key not in shapes:
                shapes[key] = _shape(shown.data)
            placings[key].append(instance.matrix_world.copy())

    copies = []
    for key, found in placings.items():
        matrices = np.array(found)[:, :3]
        matrices[:, :, 3] -= origin
        copies.append((*shapes[key], (matrices * unit_m).astype(np.float32)))
    copies, left_out = _within_limit([each for each in copies if each[1].size])
    return np.concatenate(
        [np.empty((3, 3, 0), np.float32), *(_placed(*c) for c in copies)], 2
    ), left_out


def _shape(mesh: Any) -> tuple[Array, Array]:
    """Vertices, and the corners of its triangles. Fog and light panels have none."""
    solid = not mesh.materials or not all(map(_is_no_roof, mesh.materials))
    vertices = np.empty(len(mesh.vertices) * 3, np.float32)
    corners = np.empty(len(mesh.loop_triangles) * 3, np.int32)
    if len(corners):
        mesh.attributes["position"].data.foreach_get("vector", vertices)
        mesh.loop_triangles.foreach_get("vertices", corners)
    return vertices.reshape(-1, 3).T, corners.reshape(-1, 3).T[:, : None if solid else 0]


def _is_no_roof(material: Any) -> bool:
    output = material and material.node_tree and material.node_tree.get_output_node("ALL")
    if not output:
        return False
    surface, volume = output.inputs[:2]
    if not surface.is_linked:
        return bool(volume.is_linked)
    return {node.type for node in nodes_behind(surface) if OWNER_TAG not in node} == {"EMISSION"}


def _placed(vertices: Array, corners: Array, matrices: Array) -> Array:
    triangles = []
    mirrored = np.linalg.det(matrices[:, :, :3]) < 0
    for chosen, order in ((matrices[~mirrored], corners), (matrices[mirrored], corners[::-1])):
        world = chosen[:, :, :3] @ vertices + chosen[:, :, 3:]
        triangles.append(np.take(world, order, axis=2).transpose(1, 2, 0, 3).reshape(3, 3, -1))
    return np.concatenate(triangles, 2) if mirrored.any() else triangles[0]


def _within_limit(
    copies: list[tuple[Array, Array, Array]],
) -> tuple[list[tuple[Array, Array, Array]], int]:
    sizes = [np.full(len(matrices), corners.shape[1]) for _, corners, matrices in copies]
    if sum(each.sum() for each in sizes) <= MOST_TRIANGLES:
        return copies, 0
    weights = [
        np.ptp(vertices, axis=1).max()
        * abs(matrices[:, :, :3]).max(axis=(1, 2))
        / (10 + np.linalg.norm(matrices[:, :, 3], axis=1))
        for vertices, _, matrices in copies
    ]
    order = np.argsort(-np.concatenate(weights), kind="stable")
    kept = np.empty(len(order), bool)
    kept[order] = np.cumsum(np.concatenate(sizes)[order]) <= MOST_TRIANGLES
    masks = np.split(kept, np.cumsum([len(each) for each in sizes])[:-1])
    fewer = [(v, c, matrices[mask]) for (v, c, matrices), mask in zip(copies, masks, strict=True)]
    return fewer, int((~kept).sum())
