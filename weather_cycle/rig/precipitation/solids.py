"""The triangles of a scene that stand still in the rain, instances included."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import bpy
import numpy as np
from bpy.types import Depsgraph, Material, Mesh, Object, Scene

from ...core.arrays import Array
from ...core.channels import SLOTS
from ...core.errors import InputError
from ...core.version import OWNER_TAG
from ..blender.motion import moves
from ..blender.scratch import stand_in
from ..blender.shaders import nodes_behind
from ..blender.typed import mesh_data
from ..scene.helpers import is_scenery

MOST_TRIANGLES = 16_000_000
_FARTHEST = 1e12  # scene units; areas must not overflow a float32


def members(collection: bpy.types.Collection | None) -> set[Object]:
    return set(collection.all_objects) if collection else set()


@contextmanager
def at_the_start(scene: Scene) -> Iterator[Depsgraph]:
    """A depsgraph of the scene at the start of its history, with its plants at rest."""
    with stand_in(scene) as copy:
        copy.pop(SLOTS["foliage.sway"].channel, None)
        copy.frame_set(scene.weather_cycle.start_frame)
        yield copy.view_layers[0].depsgraph


def scenery_digest(scene: Scene) -> int:
    """Of the solids as they stand now. It is far quicker than surveying them."""
    layer, digest = scene.view_layers[0], 0
    layer.update()
    for arrays in _shapes_and_places(layer.depsgraph, set()):
        for array in arrays:
            digest = zlib.crc32(np.ascontiguousarray(array), digest)
    return digest


def solid_triangles(
    depsgraph: Depsgraph, ignored: set[Object], origin: Array, unit_m: float
) -> tuple[Array, int]:
    """By axis, corner and triangle, in metres from `origin`; and how many copies were left out.

    Past the limit, those that are smallest and farthest from `origin` go first.
    """
    copies = []
    for vertices, corners, matrices in _shapes_and_places(depsgraph, ignored):
        matrices[:, :, 3] -= origin
        copies.append((vertices, corners, (matrices * unit_m).astype(np.float32)))
    copies, left_out = _within_limit([each for each in copies if each[1].size])
    return np.concatenate(
        [np.empty((3, 3, 0), np.float32), *(_placed(*c) for c in copies)], 2
    ), left_out


@contextmanager
def mesh_of(shown: Object) -> Iterator[Mesh]:
    """Of an evaluated object. In Edit Mode its data has no arrays to read."""
    mesh = mesh_data(shown)
    if not mesh.is_editmode and "position" in mesh.attributes:
        yield mesh
        return
    try:
        yield shown.to_mesh()
    finally:
        shown.to_mesh_clear()


def _shapes_and_places(
    depsgraph: Depsgraph, ignored: set[Object]
) -> Iterator[tuple[Array, Array, Array]]:
    """Each mesh's vertices and corners, and the matrices of its copies."""
    shapes: dict[int, tuple[Array, Array]] = {}
    placings, owners = defaultdict(list), defaultdict(list)
    counts: dict[Object, bool] = {}
    for instance in depsgraph.object_instances:
        shown = instance.object
        owner = (instance.parent or shown).original
        if owner not in counts:
            counts[owner] = is_scenery(owner) and not (owner in ignored or owner.hide_render)
            counts[owner] &= not moves(owner)
        if counts[owner] and shown.type == "MESH" and instance.show_self:
            key = shown.data.as_pointer()
            if key not in shapes:
                with mesh_of(shown) as mesh:
                    shapes[key] = _shape(mesh)
            placings[key].append(instance.matrix_world.copy())
            owners[key].append(owner)
    for key, found in placings.items():
        matrices = np.array(found)[:, :3]
        reach = abs(matrices).max(axis=(1, 2)) * abs(shapes[key][0]).max(initial=1)
        for index in np.flatnonzero(~(reach < _FARTHEST)):
            raise InputError(
                f"{owners[key][index].name!r} has a vertex or a place that is not a finite number. "
                "Mend it, or hide it from renders."
            )
        yield *shapes[key], matrices


def _shape(mesh: Mesh) -> tuple[Array, Array]:
    """Vertices, and the corners of its triangles. Fog and light panels have none."""
    solid = not mesh.materials or not all(map(_is_no_roof, mesh.materials))
    vertices = np.zeros(len(mesh.vertices) * 3, np.float32)
    corners = np.empty(len(mesh.loop_triangles) * 3, np.int32)
    if len(corners):
        mesh.attributes["position"].data.foreach_get("vector", vertices)
        mesh.loop_triangles.foreach_get("vertices", corners)
    return vertices.reshape(-1, 3).T, corners.reshape(-1, 3).T[:, : None if solid else 0]


def _is_no_roof(material: Material | None) -> bool:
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
