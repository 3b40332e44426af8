"""The triangles of a scene that stand still in the rain, instances included."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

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
from ..blender.visibility import as_rendered, differs_in_viewport, meets_a_ray, rendered
from ..scene.helpers import MARK

MOST_TRIANGLES = 16_000_000
_FARTHEST = 1e12  # scene units; areas must not overflow a float32


class Shape(NamedTuple):
    """A mesh, and its copies."""

    vertices: Array  # by axis
    corners: Array  # by corner, then triangle
    matrices: Array
    owners: list[Object]


def members(collection: bpy.types.Collection | None) -> set[Object]:
    return set(collection.all_objects) if collection else set()


def is_roof(material: Material | None) -> bool:
    """Fog and light panels are not."""
    output = material and material.node_tree and material.node_tree.get_output_node("ALL")
    if not output:
        return True
    surface, volume = output.inputs[:2]
    if not surface.is_linked:
        return not volume.is_linked
    return {node.type for node in nodes_behind(surface) if OWNER_TAG not in node} != {"EMISSION"}


class Survey(NamedTuple):
    depsgraph: Depsgraph
    shown: Container[object]  # the objects in it that render


@contextmanager
def at_the_start(scene: Scene) -> Iterator[Survey]:
    """The scene as it renders at the start of its history, with its plants at rest."""
    shown = _scenery_of(scene)
    with stand_in(scene) as copy:
        copy.pop(SLOTS["foliage.sway"].channel, None)
        with as_rendered(copy, shown, scene.weather_cycle.start_frame) as depsgraph:
            yield Survey(depsgraph, shown)


def scenery_digest(scene: Scene) -> int:
    """Of the solids as they stand now. It is far quicker than surveying them."""
    shown, digest = _scenery_of(scene), 0
    now = nullcontext(Survey(scene.view_layers[0].depsgraph, shown))
    with at_the_start(scene) if differs_in_viewport(scene, shown) else now as survey:
        for shape in shapes_of(survey, lambda owner: not moves(owner)):
            for array in shape[:3]:
                digest = zlib.crc32(np.ascontiguousarray(array), digest)
    return digest


def _scenery_of(scene: Scene) -> set[Object | bpy.types.Collection]:
    scene.view_layers[0].update()
    return {each for each in rendered(scene) if OWNER_TAG not in each and MARK not in each}


def solid_triangles(
    survey: Survey, ignored: set[Object], origin: Array, unit_m: float
) -> tuple[Array, int]:
    """By axis, corner and triangle, in metres from `origin`; and how many copies were left out.

    Past the limit, those that are smallest and farthest from `origin` go first.
    """
    copies = []
    standing = shapes_of(survey, lambda owner: owner not in ignored and not moves(owner))
    for vertices, corners, matrices, _ in standing:
        matrices[:, :, 3] -= origin
        copies.append((vertices, corners, (matrices * unit_m).astype(np.float32)))
    copies, left_out = _within_limit([each for each in copies if each[1].size])
    return np.concatenate(
        [np.empty((3, 3, 0), np.float32), *(placed_triangles(*c) for c in copies)], 2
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


def shapes_of(
    survey: Survey,
    is_wanted: Callable[[Object], bool],
    is_solid: Callable[[Material | None], bool] = is_roof,
) -> Iterator[Shape]:
    """Of the scenery that renders. A mesh has no triangles unless a material of it is solid."""
    shapes: dict[int, tuple[Array, Array]] = {}
    placings, owners = defaultdict(list), defaultdict(list)
    counts: dict[Object, bool] = {}
    hidden: dict[Object, bool] = {}
    for instance in survey.depsgraph.object_instances:
        shown = instance.object
        owner = (instance.parent or shown).original
        if owner not in counts:
            counts[owner] = owner in survey.shown and meets_a_ray(owner) and is_wanted(owner)
        if counts[owner] and shown.type == "MESH" and instance.show_self:
            if (source := shown.original) not in hidden:
                hidden[source] = _is_hidden_part(source, owner, survey)
            if hidden[source]:
                continue
            key = shown.data.as_pointer()
            if key not in shapes:
                with mesh_of(shown) as mesh:
                    shapes[key] = _shape(mesh, is_solid)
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
        yield Shape(*shapes[key], matrices, owners[key])


def _is_hidden_part(source: Object, owner: Object, survey: Survey) -> bool:
    """Of an instanced collection. What nodes and particles copy may be hidden, and still shows."""
    is_member = owner.instance_collection and OWNER_TAG not in owner.instance_collection
    is_own = is_member and source.name in owner.instance_collection.all_objects
    return bool(is_own and not (source in survey.shown and meets_a_ray(source)))


def _shape(mesh: Mesh, is_solid: Callable[[Material | None], bool]) -> tuple[Array, Array]:
    solid = any(map(is_solid, mesh.materials or [None]))
    vertices = np.zeros(len(mesh.vertices) * 3, np.float32)
    corners = np.empty(len(mesh.loop_triangles) * 3, np.int32)
    if len(corners):
        mesh.attributes["position"].data.foreach_get("vector", vertices)
        mesh.loop_triangles.foreach_get("vertices", corners)
    return vertices.reshape(-1, 3).T, corners.reshape(-1, 3).T[:, : None if solid else 0]


def placed_triangles(vertices: Array, corners: Array, matrices: Array) -> Array:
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
