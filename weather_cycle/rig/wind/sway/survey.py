"""Measuring objects, to learn what kind of plant each is and where it stands."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Curves, Depsgraph, Mesh, Object

from ....core.arrays import Array
from ....core.wind.plants import Extent, extent_of, is_meadow, joined
from ...blender.typed import mesh_data

PLANT, MEADOW, SCATTER = "PLANT", "MEADOW", "SCATTER"
_MOST_MEASURED = 2000  # of one object's instances


class Plant(NamedTuple):
    kind: str
    extent: Extent
    nested_height: float  # of a typical instance, before its own scale


class Survey(NamedTuple):
    plants: dict[Object, Plant]
    sources: set[Object]  # instanced by one of the plants, which would sway twice if these did


def survey(objects: list[Object], depsgraph: Depsgraph, kind: str | None) -> Survey:
    """Objects with no height, or that the view layer does not evaluate, are left out."""
    shapes = _Shapes()
    own: dict[Object, Extent] = {}
    instances: dict[Object, list[tuple[Extent, float]]] = defaultdict(list)
    meadows, sources, wanted = set(), set(), set(objects)
    for shown in depsgraph.object_instances:
        owner = (shown.parent if shown.is_instance else shown.object).original
        if owner not in wanted:
            continue
        sources |= ({shown.object.original} & wanted) - {owner}
        matrix = np.array(shown.matrix_world)
        points = shapes.points(shown.object)
        if not len(points) or len(instances[owner]) >= _MOST_MEASURED:
            continue
        if shown.is_instance and not (owner.type == "CURVE" and not owner.modifiers):
            corners = shapes.corners(shown.object) if len(instances[owner]) > 20 else points
            extent = extent_of(_in_world(corners, matrix))
            instances[owner].append((extent, extent.height / (np.linalg.norm(matrix[2, :3]) or 1)))
        else:
            own[owner] = extent_of(_in_world(points, matrix))
            if own[owner].height > 0 and shapes.is_meadow(shown.object, matrix):
                meadows.add(owner)

    plants = {}
    for each in objects:
        parts = [extent for extent, _ in instances[each]]
        if each in sources or not (parts or each in own):
            continue
        whole = joined(parts + ([own[each]] if each in own else []))
        if whole.height > 1e-6 * whole.width:
            found = SCATTER if _is_scatter(parts, whole) else MEADOW if each in meadows else PLANT
            nested = float(np.median([height for _, height in instances[each]] or [0.0]))
            plants[each] = Plant(kind or found, whole, nested)
    return Survey(_with_parts_joined(plants, is_guess=kind is None), sources)


def _is_scatter(instances: list[Extent], whole: Extent) -> bool:
    """A plant's instances are its leaves and parts, and only its trunk stands on the ground."""
    if len(instances) < 2:
        return bool(instances) and whole.is_wide
    floor = whole.low[2] + 0.15 * whole.height
    rooted = [part for part in instances if part.low[2] < floor and part.height > whole.height / 3]
    return whole.is_wide or any(not part.is_round(rooted[0]) for part in rooted[1:])


def _with_parts_joined(plants: dict[Object, Plant], is_guess: bool) -> dict[Object, Plant]:
    """A trunk and its leaves are often two objects, which must bend as one."""
    families = defaultdict(list)
    for each, plant in plants.items():
        if plant.kind == PLANT or (is_guess and plant.kind == MEADOW):
            head = each
            while head.parent in plants and plants[head.parent].kind == PLANT:
                head = head.parent
            families[head.matrix_world.translation.to_tuple(3)].append(each)
    for family in families.values():
        family.sort(key=lambda each: -plants[each].extent.height)
        while trunk := next((each for each in family if plants[each].kind == PLANT), None):
            parts = [each for each in family if each == trunk or _is_part(plants, each, trunk)]
            whole = joined([plants[each].extent for each in parts])
            plants |= {each: Plant(PLANT, whole, 0.0) for each in parts}
            family[:] = [each for each in family if each not in parts]
    return plants


def _is_part(plants: dict[Object, Plant], each: Object, trunk: Object) -> bool:
    part, main = plants[each].extent, plants[trunk].extent
    if plants[each].kind == MEADOW and part.low[2] < main.low[2] + 0.15 * main.height:
        return False  # the grass round it, as opposed to a flat crown
    return each.parent == trunk or main.is_round(part) or part.is_round(main)


def _in_world(points: Array, matrix: Array) -> Array:
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


class _Shapes:
    """What is read from evaluated data, once for all the objects that share it."""

    def __init__(self) -> None:
        self._points: dict[int, Array] = {}
        self._meadows: dict[int, bool] = {}

    def points(self, shown: Object) -> Array:
        shape = cast("Mesh | Curves", shown.data)
        if shown.type not in {"MESH", "CURVES"} or "position" not in shape.attributes:
            return np.empty((0, 3))
        key = shown.data.as_pointer()
        if key not in self._points:
            stored = shape.attributes["position"].data
            self._points[key] = np.empty((len(stored), 3), np.float32)
            stored.foreach_get("vector", self._points[key].ravel())
        return self._points[key]

    def corners(self, shown: Object) -> Array:
        key = -shown.data.as_pointer()
        if key not in self._points:
            box = extent_of(self.points(shown))
            self._points[key] = np.array(list(product(*zip(box.low, box.high, strict=True))))
        return self._points[key]

    def is_meadow(self, shown: Object, matrix: Array) -> bool:
        if shown.type == "CURVES":
            return True
        key = shown.data.as_pointer()
        if key not in self._meadows:
            edges = np.empty((len(mesh_data(shown).edges), 2), np.int32)
            mesh_data(shown).edges.foreach_get("vertices", edges.ravel())
            self._meadows[key] = is_meadow(_in_world(self.points(shown), matrix), edges)
        return self._meadows[key]
