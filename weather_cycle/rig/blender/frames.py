"""Frames as keys count them. Under Time Stretching those are not the frames that are rendered."""

import math

from bpy.types import Scene


def pace_of(scene: Scene) -> float:
    """How many frames of the keys pass in a rendered frame."""
    return float(scene.render.frame_map_old / scene.render.frame_map_new)


def keyed_range(scene: Scene) -> tuple[int, int]:
    """The first and last that the frame range shows."""
    pace = pace_of(scene)
    return math.floor(scene.frame_start * pace), math.ceil(scene.frame_end * pace)


def keyed_frame(scene: Scene) -> int:
    return round(scene.frame_current * pace_of(scene))


def is_between_frames(scene: Scene) -> bool:
    return bool(scene.frame_current_final % 1)


def show_keyed_frame(scene: Scene, frame: float) -> None:
    shown = frame / pace_of(scene)
    scene.frame_set(math.floor(shown), subframe=shown % 1)
