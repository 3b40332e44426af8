"""Moulding the caps of snow: one for the scenery, each kind of tree and each vehicle."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import NodesModifier, Object

from ...core.arrays import Array
from ...core.snow.blanket import REACH_M, Overhead
from ...core.snow.caps import Balls, balls, own_shelter, right_side_out
from ...nodes.snow.caps import AXES, DRIFT, FOOT, HEIGHT, KIND, LIFT, RADIUS, SHEDS, SHOWN_S, mould
from ...nodes.snow.depth import IS_LOOSE
from ..blender.meshes import fill_mesh, quads_of, vertex_values
from ..blender.modifiers import set_inputs
from ..blender.motion import shot_frames
from ..blender.scratch import scratch_scene
from ..blender.typed import mesh_data, new_nodes_modifier
from ..precipitation.solids import Shape, placed_triangles
from ..scene.stage import fps_of
from ..surfaces.movers import deforms, is_simulated, tracks_of
from .site import Site

_LEAST_COPIES, _LEAST_TRIANGLES, _LEAST_HEIGHT_M = 3, 4000, 1.0  # to have one cap for all copies
_MOST_KINDS, _MOST_TRIANGLES, _LEAST_SIZE_M = 24, 4_000_000, 0.03
_UPRIGHT = 0.94  # the cosine of a lean that a cap can stand
_UNDER_A_ROOF_M = (0.5, 1.0)  # below its top, and in from its edge
_SCENERY_SHARE, _KINDS_SHARE = 0.7, 0.45  # of the budget
_FOREVER_S = 1e9
_ALWAYS = (-_FOREVER_S, _FOREVER_S, 0.0)


class Kind(NamedTuple):
    """A cap, and where it is shown. Matrices take metres to metres from the site's origin."""

    balls: list[Balls]
    matrices: Array
    shown_s: Array  # from, until, and the moment that the matrix is for
    drift_m_s: Array
    sheds: bool = False


def caps_mesh(site: Site, movers: list[Object]) -> tuple[Array, dict[str, Array], Array]:
    """Places, attributes and quads: each kind of cap, and then a loose vertex for each copy."""
    moving = set(movers)
    standing = [_only(each, [owner not in moving for owner in each.owners]) for each in site.shapes]
    kinds = [
        *_on_scenery(site, [each for each in standing if each.owners]),
        *_on_vehicles(site, movers),
    ]
    blocks: list[dict[str, Array]] = []
    quads, count, number = [np.empty((0, 4), int)], 0, 0
    with _moulder() as moulder:
        for kind in kinds:
            skins = [skin for each in kind.balls if (skin := _moulded(moulder, each))]
            for values, corners in skins:
                size = len(values[HEIGHT])
                blocks.append(
                    values | {KIND: np.full(size, number), SHEDS: np.full(size, kind.sheds)}
                )
                quads.append(corners + count)
                count += size
            if skins:
                blocks.append(_copies(site, kind, number))
                count, number = count + len(kind.matrices), number + 1
    merged = _merged(blocks)
    return merged.pop("position", np.empty((0, 3))), merged, np.vstack(quads)


def _only(shape: Shape, chosen: list[bool] | Array) -> Shape:
    owners = [owner for owner, is_chosen in zip(shape.owners, chosen, strict=True) if is_chosen]
    return shape._replace(matrices=shape.matrices[np.asarray(chosen, bool)], owners=owners)


def _triangles(shapes: list[Shape]) -> Array:
    placed = [right_side_out(placed_triangles(*each[:3])) for each in shapes if each.owners]
    return np.concatenate([np.empty((3, 3, 0), np.float32), *placed], axis=2)


def _standing(balls: list[Balls], matrices: Array, sheds: bool = False) -> Kind:
    return Kind(
        balls, matrices, np.tile(_ALWAYS, (len(matrices), 1)), np.zeros((len(matrices), 3)), sheds
    )


def _on_scenery(site: Site, shapes: list[Shape]) -> Iterator[Kind]:
    repeated = sorted(filter(_is_repeated, shapes), key=lambda each: -_weight(each))[:_MOST_KINDS]
    for shape in repeated:
        yield _on_copies(site, shape, _KINDS_SHARE / len(repeated))
    near = [
        _within_reach(site, each) for each in shapes if not any(each is one for one in repeated)
    ]
    near.sort(key=_weight)
    fits = np.cumsum(list(map(_weight, near))) < _MOST_TRIANGLES
    triangles = _triangles([each for each, is_in in zip(near, fits, strict=True) if is_in])
    yield _standing(
        balls(triangles, site.overhead, site.distance, site.blanket, _SCENERY_SHARE),
        np.eye(4)[None, :3],
    )


def _weight(shape: Shape) -> int:
    return int(shape.corners.shape[1] * len(shape.owners))


def _extent_m(shape: Shape) -> Array:
    """Of each copy, along the scene's axes."""
    return np.asarray(abs(shape.matrices[:, :, :3]) @ np.ptp(shape.vertices, axis=1))


def _middles(shape: Shape) -> Array:
    middle = (shape.vertices.min(axis=1) + shape.vertices.max(axis=1)) / 2
    return np.asarray(shape.matrices @ (*middle, 1))


def _is_repeated(shape: Shape) -> bool:
    is_many = len(shape.owners) >= _LEAST_COPIES and _weight(shape) >= _LEAST_TRIANGLES
    return is_many and np.median(_extent_m(shape)[:, 2]) > _LEAST_HEIGHT_M


def _within_reach(site: Site, shape: Shape) -> Shape:
    """Not grass and pebbles, which the blanket buries."""
    extent_m, middles = _extent_m(shape), _middles(shape)
    floor, cover = site.blanket.under(middles)
    is_small = extent_m.max(axis=1) < _LEAST_HEIGHT_M
    is_buried = is_small & (cover > 0) & (middles[:, 2] + extent_m[:, 2] / 2 - floor < 0.3)
    is_near = site.distance(middles) < REACH_M + extent_m.max(axis=1)
    return _only(shape, is_near & ~is_buried & (extent_m.max(axis=1) > _LEAST_SIZE_M))


def _on_copies(site: Site, shape: Shape, share: float) -> Kind:
    """Moulded on the nearest copy, for those that stand upright in the open."""
    middles = _middles(shape)
    away = site.distance(middles)
    model = np.vstack([shape.matrices[away.argmin()], (0, 0, 0, 1)])
    model[:3, 3] = 0
    matrices = shape.matrices @ np.linalg.pinv(model)
    top, inside_m, _, _ = site.overhead(middles).T
    headroom_m = top - middles[:, 2] - _extent_m(shape)[:, 2] / 2
    is_roofed = (headroom_m > _UNDER_A_ROOF_M[0]) & (inside_m > _UNDER_A_ROOF_M[1])
    triangles = right_side_out(placed_triangles(*shape[:2], model[None, :3].astype(np.float32)))
    found = balls(triangles, own_shelter(triangles), _all_at(away.min()), share=share)
    return _standing(found, matrices[_is_upright(matrices) & ~is_roofed], sheds=True)


def _all_at(distance_m: float) -> Callable[[Array], Array]:
    return lambda places: np.full(len(places), min(distance_m, REACH_M))


def _is_upright(matrices: Array) -> Array:
    return np.asarray(matrices[:, 2, 2] > _UPRIGHT * np.linalg.norm(matrices[:, :, 2], axis=1))


def _on_vehicles(site: Site, movers: list[Object]) -> Iterator[Kind]:
    """Parts that move as one and stay upright share a cap, which goes with them."""
    scene, start = site.scene, site.scene.weather_cycle.start_frame
    rigid = [each for each in movers if not (deforms(each) or is_simulated(scene, each))]
    frames = np.arange(start, max(shot_frames(scene)[-1], start + 1) + 1)
    groups, motions = defaultdict(set), {}
    for thing, track in zip(rigid, tracks_of(scene, rigid, frames), strict=True):
        poses = site.in_metres(track.matrices).astype(float)
        motion = poses @ np.linalg.pinv(np.vstack([poses[0], (0, 0, 0, 1)]))
        key = (np.round(motion[:: len(motion) // 8 + 1], 2) + 0.0).tobytes()
        groups[key].add(thing)
        motions[key] = motion
    times_s = (frames - start) / fps_of(scene)
    between_s = np.array([-_FOREVER_S, *(times_s[1:] + times_s[:-1]) / 2, _FOREVER_S])
    shown_s = np.column_stack([between_s[:-1], between_s[1:], times_s])
    upright = [key for key in groups if _is_upright(motions[key]).all()][:_MOST_KINDS]
    for key in upright:
        parts = [
            _only(each, [owner in groups[key] for owner in each.owners]) for each in site.shapes
        ]
        if not (triangles := _triangles(parts)).size:
            continue
        itself, middle = own_shelter(triangles), np.append(triangles.mean(axis=(1, 2)), 1)

        def overhead(places: Array, itself: Overhead = itself) -> Array:
            return np.asarray(np.maximum(itself(places), site.overhead(places)))

        track_m = motions[key] @ middle
        found = balls(
            triangles,
            overhead,
            _all_at(site.distance(track_m).min()),
            share=_KINDS_SHARE / len(upright),
        )
        yield Kind(found, motions[key], shown_s, np.gradient(track_m, times_s, axis=0))


@contextmanager
def _moulder() -> Iterator[NodesModifier]:
    with scratch_scene("Snow Mould") as scene:
        mesh = bpy.data.meshes.new("Snow Mould")
        holder = bpy.data.objects.new("Snow Mould", mesh)
        try:
            scene.collection.objects.link(holder)
            modifier = new_nodes_modifier(holder, "Mould")
            modifier.node_group = mould.tree("GeometryNodeTree")
            yield modifier
        finally:
            bpy.data.batch_remove([holder, mesh])


def _moulded(moulder: NodesModifier, some: Balls) -> tuple[dict[str, Array], Array] | None:
    holder = cast(Object, moulder.id_data)
    fill_mesh(mesh_data(holder), some.feet, {RADIUS: some.radii, LIFT: some.lifts})
    set_inputs(moulder, {"Voxel M": some.voxel_m})
    layer = holder.users_scene[0].view_layers[0]
    layer.update()
    skin = mesh_data(holder.evaluated_get(layer.depsgraph))
    if not skin.polygons:
        return None
    return {name: vertex_values(skin, name) for name in ("position", FOOT, HEIGHT)}, quads_of(skin)


def _copies(site: Site, kind: Kind, number: int) -> dict[str, Array]:
    columns, count = kind.matrices.transpose(2, 0, 1) / site.unit_m, len(kind.matrices)
    return dict(zip(AXES, columns, strict=False)) | {
        "position": columns[3] + site.origin,
        DRIFT: kind.drift_m_s / site.unit_m,
        SHOWN_S: kind.shown_s,
        KIND: np.full(count, number),
        IS_LOOSE: np.ones(count),
    }


def _merged(blocks: list[dict[str, Array]]) -> dict[str, Array]:
    """One after another, with 0 where a block lacks an attribute."""
    widths = {name: values.shape[1:] for block in blocks for name, values in block.items()}
    return {
        name: np.concatenate(
            [block.get(name, np.zeros((len(block[KIND]), *width))) for block in blocks],
            dtype=np.float32,
        )
        for name, width in widths.items()
    }
