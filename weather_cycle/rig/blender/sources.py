"""A digest of all that moves some objects or settings. It is the same on every frame."""

import re
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Constraint, Driver, FCurve, Object, Scene

from ..scene.helpers import AMOUNT, SHOT
from ..timeline.curves import lasting_fingerprint, settings_of
from ..timeline.keys import all_curves, nla_strips
from .typed import curve_data

_POSE = (
    "location", "rotation_mode", "rotation_euler", "rotation_quaternion", "rotation_axis_angle",
    "scale",
)  # fmt: skip
_PLACE = (
    *_POSE, "delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale",
    "parent_type", "parent_bone", "matrix_parent_inverse",
)  # fmt: skip
_OPTICS = (
    "type", "lens", "sensor_fit", "sensor_width", "sensor_height", "ortho_scale", "shift_x",
    "shift_y", "clip_end",
)  # fmt: skip
_STRIP = (
    "frame_start", "frame_end", "action_frame_start", "action_frame_end", "repeat", "blend_type",
    "extrapolation", "blend_in", "blend_out", "use_reverse",
)  # fmt: skip
_OF_THE_MOMENT = ("frame_current", "frame_float", "frame_subframe", "matrix_world", '["wc_')
_OF_THE_EDITOR = ("name", "active", "show", "is_", "error_")


class Sources:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._seen = scene, set[Hashable]()
        self._curves: dict[ID, dict[str, list[FCurve]]] = {}
        self._parts: list[object] = [scene.render.frame_map_old, scene.render.frame_map_new]
        self.is_simulated = False  # a rigid body carries one of them
        self.is_scripted = False  # a driver needs Python

    def digest(self) -> str:
        return f"{zlib.crc32(repr(self._parts).encode()):08x}"

    def add(self, *values: object) -> "Sources":
        self._parts += map(_plain, values)
        return self

    def add_settings(self, block: ID, names: Iterable[str], prefix: str = "") -> "Sources":
        """Each property's keys and drivers, or its value if it has none."""
        for name in names:
            self._add_path(block, prefix + name)
        return self

    def add_cameras(self) -> "Sources":
        scene = self._scene
        cuts = [(marker.frame, marker.camera) for marker in scene.timeline_markers if marker.camera]
        for frame, camera in cuts or [(0, scene.camera)]:
            self.add(frame).add_object(camera)
        return self

    def add_helpers(self, things: Iterable[Object]) -> "Sources":
        for thing in things:
            self.add_object(thing).add_settings(thing, ("hide_render", f'["{AMOUNT}"]'))
            self.add(thing.get(SHOT))
        return self

    def add_object(self, thing: Object | None) -> "Sources":
        if thing is None or thing in self._seen:
            return self.add(thing is None)
        self._seen.add(thing)
        self.is_simulated |= bool(thing.rigid_body and thing.rigid_body.type == "ACTIVE")
        self.add_settings(thing, _PLACE).add_object(thing.parent)
        bones = thing.pose.bones if thing.pose else ()
        for bone in bones:
            self.add_settings(thing, _POSE, f"{bone.path_from_id()}.")
        for constraint in (each for owner in (thing, *bones) for each in owner.constraints):
            self._add_constraint(thing, constraint)
        for modifier in thing.modifiers:
            self.add_object(getattr(modifier, "object", None))
        if thing.type == "CAMERA":
            self.add_settings(thing.data, _OPTICS)
        elif thing.type == "CURVE":
            self.add_settings(thing.data, ("eval_time", "path_duration"))
            for spline in curve_data(thing).splines:
                self.add(*(point.co for point in (*spline.points, *spline.bezier_points)))
                self.add(*(point.handle_left for point in spline.bezier_points))
        return self

    def _add_constraint(self, thing: Object, constraint: Constraint) -> None:
        prefix = f"{constraint.path_from_id()}."
        for declared in constraint.bl_rna.properties:
            value = getattr(constraint, name := declared.identifier)
            if isinstance(value, Object):
                self.add_object(value)
            elif declared.type not in ("POINTER", "COLLECTION") and not (
                declared.is_readonly or name.startswith(_OF_THE_EDITOR)
            ):
                self._add_path(thing, prefix + name)
        for each in getattr(constraint, "targets", ()):
            self.add_object(each.target)

    def _add_path(self, block: ID, path: str) -> None:
        if (block, path) in self._seen or path.startswith(_OF_THE_MOMENT):
            return
        self._seen.add((block, path))
        if not (curves := self._curves_of(block).get(path)):
            self.add(_resolved(block, path))
            return
        value = _resolved(block, path)
        keyed = {curve.array_index for curve in curves}
        if hasattr(value, "__len__") and not isinstance(value, str):
            self.add(*(part for index, part in enumerate(value) if index not in keyed))
        for curve in curves:
            self.add(lasting_fingerprint(curve), *map(settings_of, curve.modifiers))
            if curve.driver:
                self._add_driver(curve.driver)

    def _add_driver(self, driver: Driver) -> None:
        self.is_scripted |= needs_python(driver)
        self.add(driver.type)
        for variable in driver.variables:
            self.add(variable.name, variable.type)
            for target in variable.targets:
                block = self._scene if variable.type == "CONTEXT_PROP" else target.id
                self.add(target.transform_type, target.transform_space, target.bone_target)
                if isinstance(block, Object):
                    self.add_object(block)
                if block and target.data_path:
                    self._add_path(block, re.sub(r"\[\d+\]$", "", target.data_path))
                    self.add(target.data_path)

    def _curves_of(self, block: ID) -> dict[str, list[FCurve]]:
        if block not in self._curves:
            by_path: dict[str, list[FCurve]] = defaultdict(list)
            self._curves[block] = by_path
            if animation := getattr(block, "animation_data", None):
                for curve in (each for each in all_curves(block) if not each.mute):
                    by_path[curve.data_path].append(curve)
                if animation.action_influence != 1 or animation.action_blend_type != "REPLACE":
                    self.add(animation.action_influence, animation.action_blend_type)
                for strip in nla_strips(animation) if animation.use_nla else ():
                    self.add(*(getattr(strip, name) for name in _STRIP))
        return self._curves[block]


def needs_python(driver: Driver) -> bool:
    return bool(driver.type == "SCRIPTED" and not driver.is_simple_expression)


def _resolved(block: ID, path: str) -> Any:
    try:
        return block.path_resolve(path)
    except ValueError:  # a driver that reads what is no longer there
        return None


def _plain(value: object) -> object:
    """With a `repr` that holds no address."""
    if value is None or isinstance(value, str | int | float | tuple):
        return value
    if isinstance(value, bpy.types.bpy_struct):
        return getattr(value, "name", "")
    return sorted(value) if isinstance(value, set) else np.array(value).tolist()
