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
_LOWEST_SINE = 0.002
_APPEARS_WITH_AMOUNT = (0.0, 0.1)
_SLIDE_TILES = 0.002  # for each unit of boil: patches slide over the detail, which grows and fades


class Sheet(NamedTuple):
    color: Color
    opacity: Float


def crossing(view: Vector, height_km: float) -> tuple[Vector, Float]:
    """Where a ray meets a drifting sheet, and how far away that is."""
    distance_km = reach(maximum(view.z, _LOWEST_SINE), height_km, EARTH_KM)
    return view * distance_km + (triple("sky.eye_km") + triple("clouds.high_drift_km")), distance_km


# Amounts of ice are in deviations of the patterns.
_CIRRUS_TILE_KM, _PATCH_FREQUENCY, _FINE_FIBRE_FREQUENCY = 75, 0.37, 3.3
_FIBRE_ICE, _FINE_FIBRE_ICE = 0.55, 0.5
_ICE_PER_AMOUNT, _ICE_THRESHOLD = 4.6, 1.9
_ICE_EXTINCTION, _CIRRUS_FADE_KM = 0.028, 150.0
_ICE_ANISOTROPY, _ICE_FORWARD, _ICE_DIFFUSE = 0.7, 0.45, 0.17
_CIRRUS_LIT_KM = 6.0  # its trails hang lower, and take more of the sunset's colour


@node_group("Cirrus")
def cirrus(view: Direction) -> Sheet:
    """Fibres of ice, combed by the wind and bent into mares' tails."""
    place_km, distance_km = crossing(view, CIRRUS_KM)
    amount, tiles = number("clouds.cirrus"), place_km / _CIRRUS_TILE_KM
    patches = pattern(tiles * _PATCH_FREQUENCY + (_SLIDE_TILES * number("clouds.boil")), "fractal")
    fine_fibres = _FINE_FIBRE_ICE * pattern(tiles * _FINE_FIBRE_FREQUENCY, "fibres")
    fibres = fine_fibres + _FIBRE_ICE * pattern(tiles, "fibres")
    ice = maximum(patches + fibres + (_ICE_PER_AMOUNT * amount - _ICE_THRESHOLD), 0)
    fading = exp(-distance_km / _CIRRUS_FADE_KM) * smoothstep(*_APPEARS_WITH_AMOUNT, amount)
    opacity = (1 - exp(-_ICE_EXTINCTION * ice * ice)) * fading
    cosine = dot(view, triple("sky.key_direction"))
    scattering = phase(cosine, _ICE_ANISOTROPY, _ICE_FORWARD) + _ICE_DIFFUSE
    light = key_light_at(view, distance_km, _CIRRUS_LIT_KM)
    return Sheet(light * scattering + triple("sky.ambient"), opacity)


# Depths are in deviations of the patterns.
_RAFT_TILE_KM, _CLOUDLET_TILE_KM = 83, 19
_RAFTS_PER_AMOUNT, _RAFT_THRESHOLD, _RAFT_SHARPNESS = 4.0, 1.3, 0.45
_RAFT_DEPTH = 2.6  # added to the cloudlets within a raft, and taken from those outside
_CLOUDLET_EXTINCTION, _ALTOCUMULUS_FADE_KM = 0.17, 90.0
_SUNWARD_TILES = 0.003  # over which the slope toward the light is taken
_FACING_WHEN_LEVEL, _FACING_PER_SLOPE, _FACING_EXTINCTION = 0.55, 0.3, 0.2
_CLOUDLET_ANISOTROPY, _CLOUDLET_FORWARD, _FORWARD_EXTINCTION = 0.6, 0.6, 0.6
_CLOUDLET_DIFFUSE, _FACING_DIFFUSE, _CLOUDLET_AMBIENT = 0.06, 0.2, 0.9
_ALTOCUMULUS_LIT_KM = 0.8 * ALTOCUMULUS_KM


@node_group("Altocumulus")
def altocumulus(view: Direction) -> Sheet:
    """Rafts of cloudlets, brighter on the side that faces the light."""
    place_km, distance_km = crossing(view, ALTOCUMULUS_KM)
    key, amount = triple("sky.key_direction"), number("clouds.altocumulus")
    rafts = pattern(place_km / _RAFT_TILE_KM + (-_SLIDE_TILES * number("clouds.boil")), "fractal")
    in_raft = saturate(_RAFT_SHARPNESS * (rafts + (_RAFTS_PER_AMOUNT * amount - _RAFT_THRESHOLD)))
    cloudlets, sunward = (
        pattern(place_km / _CLOUDLET_TILE_KM + (key * shift), "cells")
        for shift in (0.0, _SUNWARD_TILES)
    )
    depth = maximum(cloudlets + _RAFT_DEPTH * (2 * in_raft - 1), 0)
    opacity = 1 - exp(-_CLOUDLET_EXTINCTION * depth * depth)
    opacity *= exp(-distance_km / _ALTOCUMULUS_FADE_KM)
    opacity *= smoothstep(*_APPEARS_WITH_AMOUNT, amount)

    facing = saturate(_FACING_WHEN_LEVEL + _FACING_PER_SLOPE * (cloudlets - sunward))
    facing *= exp(-_FACING_EXTINCTION * depth)
    forward = phase(dot(view, key), _CLOUDLET_ANISOTROPY, _CLOUDLET_FORWARD)
    diffuse = _CLOUDLET_DIFFUSE + _FACING_DIFFUSE * facing
    scattering = forward * exp(-_FORWARD_EXTINCTION * depth) + diffuse
    light = key_light_at(view, distance_km, _ALTOCUMULUS_LIT_KM)
    return Sheet(light * scattering + (_CLOUDLET_AMBIENT * triple("sky.ambient")), opacity)
