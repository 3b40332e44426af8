"""The scene as deep snow meets it, in metres from a place near the camera."""

from functools import cached_property

import numpy as np
from bpy.types import Material, Object

from ...core.arrays import Array
from ...core.precipitation.shelter.atlas import build_map, read_map
from ...core.precipitation.shelter.tile import NOTHING_M
from ...core.scene.stage import to_scene
from ...core.sky.ephemeris import direction
from ...core.snow.blanket import Blanket, Overhead, blanket
from ..blender.motion import moves, shot_frames
from ..lifecycle.feature import Update
from ..precipitation.shelter import camera_poses, map_of
from ..precipitation.solids import (
    Shape,
    at_the_start,
    is_roof,
    members,
    placed_triangles,
    shapes_of,
)
from ..scene.stage import meters_per_unit
from ..timeline.cache import keyed_timeline
from ..water.bodies import body_of

_LOOKING_AHEAD_M, _PATH_PLACES = 14.0, 12
_WIND_STEP_M_S = 0.5  # so that a small change of wind moves no drift


def is_bare(thing: Object) -> bool:
    """Water has its own ice and snow."""
    materials = [slot.material for slot in thing.material_slots]
    is_excluded = bool(materials) and all(each and each.weather_cycle.exclude for each in materials)
    return bool(thing.weather_cycle.exclude or is_excluded or body_of(thing))


def _takes_snow(material: Material | None) -> bool:
    return is_roof(material) and not (material and material.weather_cycle.exclude)


class Site:
    def __init__(self, update: Update) -> None:
        self.scene = scene = update.scene
        self.unit_m, poses = meters_per_unit(scene), update.measured(camera_poses)
        self.origin = np.array([*poses[0, :2, 3], scene.weather_cycle.site[2]])
        poses = poses[:: len(poses) // _PATH_PLACES + 1]
        self.path = (poses[:, :3, 3] - self.origin) * self.unit_m
        self._ahead = -poses[:, :3, 2] / np.linalg.norm(poses[:, :3, 2], axis=1, keepdims=True)
        self.bare = {each for each in scene.objects if is_bare(each)}

    @cached_property
    def wind_m_s(self) -> Array:
        """The mean over the shot, which is what shapes the drifts."""
        frames = np.array(shot_frames(self.scene), float)
        speeds, bearings = keyed_timeline(self.scene).columns(frames, "wind_m_s", "wind_direction")
        mean = np.mean([-direction(b, 0.0) * s for s, b in zip(speeds, bearings, strict=True)], 0)
        return (
            np.rint(to_scene(mean, self.scene.weather_cycle.north)[:2] / _WIND_STEP_M_S)
            * _WIND_STEP_M_S
        )

    @cached_property
    def _pixels(self) -> Array | None:
        return map_of(self.scene)

    def overhead(self, places: Array) -> Array:
        found = read_map(self._pixels, places[:, :2] / self.unit_m + self.origin[:2])
        found[:, ::3] = np.maximum((found[:, ::3] - self.origin[2]) * self.unit_m, NOTHING_M)
        return found

    def distance(self, places: Array) -> Array:
        """From the camera's path."""
        return np.asarray(
            np.min([np.linalg.norm(places - eye, axis=1) for eye in self.path], axis=0)
        )

    def in_metres(self, matrices: Array) -> Array:
        shifted = matrices[:, :3].copy()
        shifted[:, :, 3] -= self.origin
        return np.asarray((shifted * self.unit_m).astype(np.float32))

    @cached_property
    def shapes(self) -> list[Shape]:
        """All that takes snow, as it stands at the start."""
        left_out = self.bare | members(self.scene.weather_cycle.not_shelters)
        with at_the_start(self.scene) as survey:
            found = shapes_of(survey, lambda owner: owner not in left_out, _takes_snow)
            return [
                each._replace(matrices=self.in_metres(each.matrices))
                for each in found
                if each.corners.size
            ]

    @cached_property
    def blanket(self) -> Blanket:
        focus = np.vstack([self.path, self.path + self._ahead * _LOOKING_AHEAD_M])
        return blanket(self.overhead, self._bare_overhead(), focus, self.wind_m_s)

    def _bare_overhead(self) -> Overhead | None:
        if not self.bare:
            return None
        with at_the_start(self.scene) as survey:
            found = list(shapes_of(survey, lambda owner: owner in self.bare and not moves(owner)))
        triangles = [placed_triangles(*each[:2], self.in_metres(each.matrices)) for each in found]
        every = np.concatenate([np.empty((3, 3, 0), np.float32), *triangles], axis=2)
        pixels = build_map(every, self.path, np.zeros(3), 1.0).pixels
        return lambda places: read_map(pixels, places)
