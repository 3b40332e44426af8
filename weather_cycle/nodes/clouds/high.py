"""The high layer: cirrus and altocumulus, each a thin sheet."""

from typing import NamedTuple

from ..blender.channels import number, triple
from ..blender.images import pattern
from ..builder import (
    Color,
    Float,
    Vector,
    dot,
    exp,
    maximum,
    node_group,
    saturate,
    smoothstep,
)
from ..sky.clear import Direction
from .light import key_light_at, phase
from .shape import EARTH_KM, reach

CIRRUS_KM, ALTOCUMULUS_KM = 9.0, 5.0
_CIRRUS_LIT_KM = 6.0  # its trails hang lower, and take more of the sunset's colour


class Sheet(NamedTuple):
    color: Color
    opacity: Float


def crossing(view: Vector, height_km: float) -> tuple[Vector, Float]:
    """Where a ray meets a drifting sheet, and how far away that is."""
    distance_km = reach(maximum(view.z, 0.002), height_km, EARTH_KM)
    return view * distance_km + (triple("sky.eye_km") + triple("clouds.high_drift_km")), distance_km


@node_group("Cirrus")
def cirrus(view: Direction) -> Sheet:
    """Fibres of ice, combed by the wind and bent into mares' tails."""
    place, distance_km = crossing(view, CIRRUS_KM)
    amount, tiles = number("clouds.cirrus"), place * (1 / 75)
    # The patches slide over the fibres, so that streaks grow and fade.
    patches = pattern(tiles * 0.37 + number("clouds.boil") * 0.002, "fractal")
    fibres = pattern(tiles * 3.3, "fibres") * 0.5 + pattern(tiles, "fibres") * 0.55
    ice = maximum(patches + fibres + (amount * 4.6 - 1.9), 0)
    faint = exp(distance_km / -150.0) * smoothstep(0.0, 0.1, amount)
    opacity = (1 - exp(ice * ice * -0.028)) * faint
    scattering = phase(dot(view, triple("sky.key_direction")), 0.7, 0.45) + 0.17
    light = key_light_at(view, distance_km, _CIRRUS_LIT_KM)
    return Sheet(light * scattering + triple("sky.ambient"), opacity)


@node_group("Altocumulus")
def altocumulus(view: Direction) -> Sheet:
    """Rafts of cloudlets, brighter on the side that faces the light."""
    place, distance_km = crossing(view, ALTOCUMULUS_KM)
    key, amount = triple("sky.key_direction"), number("clouds.altocumulus")
    rafts = pattern(place / 83 + number("clouds.boil") * -0.002, "fractal")
    bias = saturate((rafts + (amount * 4.0 - 1.3)) * 0.45) * 5.2 - 2.6
    cells, toward_light = (pattern(place / 19 + key * shift, "cells") for shift in (0.0, 0.003))
    depth = maximum(cells + bias, 0)
    opacity = (
        (1 - exp(depth * depth * -0.17)) * exp(distance_km / -90.0) * smoothstep(0.0, 0.1, amount)
    )
    facing = saturate((cells - toward_light) * 0.3 + 0.55) * exp(depth * -0.2)
    scattering = phase(dot(view, key), 0.6, 0.6) * exp(depth * -0.6) + (facing * 0.2 + 0.06)
    light = key_light_at(view, distance_km, 0.8 * ALTOCUMULUS_KM)
    return Sheet(light * scattering + triple("sky.ambient") * 0.9, opacity)
