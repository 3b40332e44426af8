"""The demo scene's three cameras."""

from __future__ import annotations

import math

import bpy
from bpy.types import Object
from numpy.typing import ArrayLike

from . import site
from .cabin import FLOOR_Z
from .fields import UP
from .stage import Stage
from .terrain import RADIUS_M, on_ground

EYE_HEIGHT_M = 1.7


def add_cameras(stage: Stage) -> Object:
    """Returns the main camera."""
    porch = (*site.from_cabin(1.4, -2.6), site.CABIN_GROUND_Z + FLOOR_Z + 1.5)
    _add_camera(stage, "Porch Camera", porch, bearing_deg=162, pitch_deg=0, lens_mm=20)
    over_rut = on_ground(*site.from_view(site.road_centre_m(3.0) + 0.55, 3.0)) + 0.5 * UP
    bearing_deg = site.VIEW_BEARING_DEG + 12
    _add_camera(stage, "Road Camera", over_rut, bearing_deg, pitch_deg=-5, lens_mm=28)
    eye = on_ground(0, 0) + EYE_HEIGHT_M * UP
    return _add_camera(stage, "Camera", eye, site.VIEW_BEARING_DEG, pitch_deg=4, lens_mm=25)


def _add_camera(
    stage: Stage,
    name: str,
    location: ArrayLike,
    bearing_deg: float,
    pitch_deg: float,
    lens_mm: float,
) -> Object:
    optics = bpy.data.cameras.new(name)
    optics.lens, optics.clip_start, optics.clip_end = lens_mm, 0.1, 1.1 * RADIUS_M
    camera = stage.place(name, optics, location, turn_rad=-math.radians(bearing_deg))
    camera.rotation_euler.x = math.radians(90 + pitch_deg)
    return camera
