"""How high and how far the scene reaches, which says whether clouds can stand in front of it."""

import math
from collections.abc import Iterator

import numpy as np
from bpy.types import Collection, Object

from ...core.arrays import Array
from ..lifecycle.feature import Feature, Update
from ..timeline.keys import all_curves
from .helpers import is_scenery
from .stage import EXTENT, meters_per_unit, with_background

_STEP_M, _FARTHEST_M = 50.0, 1e6  # in steps, so that a small edit outdates no bake
_DEEPEST_NESTING = 4


def _measure(update: Update) -> None:
    scene, controls = update.scene, update.scene.weather_cycle
    scene.view_layers[0].update()
    found = [each for shown in with_background(scene) for each in _corners(shown.collection)]
    places_m = (np.vstack([controls.site, *found]) - controls.site) * meters_per_unit(scene)
    places_m = np.clip(np.nan_to_num(places_m), -_FARTHEST_M, _FARTHEST_M)
    spans_m = (places_m[:, 2].max(), np.linalg.norm(places_m, axis=1).max())
    extent = [math.ceil(each / _STEP_M) * _STEP_M for each in spans_m]
    if list(scene.get(EXTENT, ())) != extent:
        scene[EXTENT] = extent


def _corners(collection: Collection, nesting: int = 0) -> Iterator[Array]:
    """Of every bounding box, wherever keys on its place or a parent's take it."""
    for thing in collection.all_objects:
        if thing.hide_render or thing.type == "LIGHT" or not is_scenery(thing):
            continue
        own, inner = np.array(thing.bound_box), thing.instance_collection
        if inner and nesting < _DEEPEST_NESTING:
            own = np.vstack(
                [own, *(each - inner.instance_offset for each in _corners(inner, nesting + 1))]
            )
            own = (
                np.array(np.meshgrid(*np.array([own.min(axis=0), own.max(axis=0)]).T))
                .reshape(3, -1)
                .T
            )
        matrix = np.array(thing.matrix_world)
        placed = own @ matrix[:3, :3].T + matrix[:3, 3]
        yield from (placed + shift for shift in _keyed_shifts(thing))


def _keyed_shifts(thing: Object | None) -> Array:
    """The least and the most along each axis, from where it is now."""
    if thing is None:
        return np.zeros((2, 3))
    shifts = np.zeros((2, 3))
    for curve in all_curves(thing):
        if curve.data_path == "location" and (keys := [key.co.y for key in curve.keyframe_points]):
            shifts[:, curve.array_index] = (
                np.array([min(keys), max(keys)]) - thing.location[curve.array_index]
            )
    return np.asarray(shifts + _keyed_shifts(thing.parent))


FEATURE = Feature(fit=_measure, remove=lambda scene: scene.pop(EXTENT, None))
