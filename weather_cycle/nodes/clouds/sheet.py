"""What the thin sheets of high cloud share."""

import math
from typing import NamedTuple

from ...core.clouds.altitude import EARTH_KM
from ..blender.channels import number, pair, triple
from ..blender.images import look_up, shipped_image
from ..builder import Color, Float, Vector, dot, gated, linearstep, maximum, vector_math
from .path import reach

DEVIATIONS = 6.0  # from black to white, in the pictures of wisps and of moisture
_LOWEST_SINE = 0.002
_APPEARS_WITH_AMOUNT = (0.0, 0.1)
_NEARS_KM = (0.3, 1.0)  # a sheet has no inside, so it fades as the camera climbs to it
_THIRDS_RAD = (0.0, math.tau / 3, -math.tau / 3)


class Sheet(NamedTuple):
    color: Color
    opacity: Float


def _overhead_km(layer: str) -> Float:
    return number(f"clouds.{layer}.height_km") - number("sky.eye_km", 2)


def crossing(view: Vector, layer: str, lapped: Float) -> tuple[Vector, Float]:
    """Where a ray meets a drifting sheet, and how far away that is."""
    overhead_km = maximum(_overhead_km(layer), _NEARS_KM[0])
    distance_km = reach(maximum(view.z, _LOWEST_SINE), overhead_km, EARTH_KM)
    origin_km = triple(f"clouds.{layer}.origin_km") + gated(lapped, pair(f"clouds.{layer}.lap_km"))
    return view * distance_km + (triple("sky.eye_km") + origin_km), distance_km


def texels(name: str, tiles: Vector) -> Vector:
    return look_up(shipped_image(name), tiles, extension="REPEAT").vector()


def positive(values: Vector) -> Vector:
    return vector_math("MAXIMUM", values, (0, 0, 0)).vector()


def changing(wisps: Vector, rad_per_boil: float, deviation: float = 1.0) -> Float:
    """A blend of the three fields of wisps that turns with time, so nothing has to slide.

    The weights add up to 0 and keep their length, so its mean is 0 and its deviation holds.
    """
    turn = number("clouds.boil") * rad_per_boil
    weights = vector_math("COSINE", turn + _THIRDS_RAD).vector()
    return dot(wisps, weights * (deviation * DEVIATIONS * math.sqrt(2 / 3)))


def seen(color: Vector, opacity: Float, layer: str, through_air: Float) -> Sheet:
    """Paled by the air in front of it. With an amount of 0, Cycles drops the whole sheet."""
    present = linearstep(*_APPEARS_WITH_AMOUNT, number(f"clouds.{layer}.amount"))
    present *= linearstep(*_NEARS_KM, _overhead_km(layer))
    return Sheet(color, gated(opacity * through_air, present))
