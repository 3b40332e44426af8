"""The light of a closed deck. It comes down through the cloud, so what is thin is bright."""

from typing import Annotated

from ...core.clouds.cover import FLOOR
from ...core.clouds.scattering import phase
from ..blender.channels import number, triple
from ..builder import (
    Float,
    Port,
    Vector,
    compiled_apart,
    dot,
    exp,
    gated,
    lerp,
    maximum,
    node_group,
    scalar_math,
    smoothstep,
)
from .shape import Inset, Point, cloud_outline, drying_at
from .sheet import DEVIATIONS, changing, texels

Thickness = Annotated[Float, Port("Of the cloud overhead, in deviations")]

_DEVIATIONS_PER_DRYING = 27.0  # a deck is brighter over whole miles where it thins
_BROAD_TILE, _LUMP_TILE, _WISP_TILE = 97.0, 13.3, 1.7  # cloud units
_BROAD, _LUMPS, _WISPS = 1.9, 0.38, 0.18  # deviations
_WISP_RAD_PER_BOIL = 2.0
_FLATTENING, _SCUD_BELOW = 0.65, (0.16, 0.04)
_LOWEST_CLIMB = 0.01
_PATCHINESS = 0.5  # it is rough in some places and smooth in others

# Pairs are for an overcast and a storm. These add to the logarithm of the deck's radiance.
_DECK_LEVEL, _PER_THICKNESS, _PER_RISE = (0.0, 0.0), (-0.17, -0.24), (2.0, 2.2)
_HOLLOW_LIGHT, _HOLLOW_DEPTH = (1.3, 1.6), 0.09  # the depth of roof, in cloud units, that halves it
_TYPICAL_HOLLOWNESS, _BRIGHTEST_LIFT = 0.4, 2.2
_SCUD_RISES = (-0.12, -0.03)  # lower than this, what has no roof is scud and not a hollow
_LIFT_BY_COLOR = (1.06, 1.0, 0.92)  # thick parts are blue, and thin ones warm
_HORIZON_SHARE, _ZENITH_EXTRA = (0.78, 0.62), (0.5, -0.05)
_HALO_ANISOTROPY, _HALO, _BESIDE_HALO = 0.55, 0.7, 0.95
_FLASH_NARROWNESS, _FLASH_FALLOFF, _FLASH_RELIEF = 30.0, 1.3, 1.0
_FLASH_SHARE = 0.65  # or the glow drowns the shadows that the bolt throws


@node_group("Deck Thickness")
@compiled_apart
def deck_thickness(point: Point, heading: Vector, inset: Inset) -> Thickness:
    """With finer and broader changes than a march has time to read."""
    marched = drying_at(point) * -_DEVIATIONS_PER_DRYING + cloud_outline(point, inset).thickness
    # Read near one height along the ray, or its depth would blur them. Scud keeps its own.
    below = number("clouds.sheet_lift") + FLOOR - point.z
    flattening = below * smoothstep(*_SCUD_BELOW, below) * _FLATTENING
    point += heading * (
        flattening / maximum(heading.z, _LOWEST_CLIMB) * (1 - number("altitude.aloft"))
    )
    broad = texels("Wisps", point / _BROAD_TILE) * DEVIATIONS - DEVIATIONS / 2
    lumps = texels("Altocumulus", point / _LUMP_TILE).x * DEVIATIONS - DEVIATIONS / 2
    wisps = changing(texels("Wisps", point / _WISP_TILE), _WISP_RAD_PER_BOIL, _WISPS)
    return (lumps * _LUMPS + wisps) * exp(broad.y * _PATCHINESS) + (broad.x * _BROAD + marched)


def _by_storm(pair: tuple[float, float]) -> Float:
    return lerp(*pair, number("clouds.storm"))


def deck_lift(height: Float, above: Float, thickness: Float) -> Float:
    """The logarithm of its brightness here: thin parts and hollows are bright, and scud is dark."""
    rise = height - (FLOOR + number("clouds.sheet_lift"))
    hollowness = 1 / (above / (number("clouds.density") * _HOLLOW_DEPTH) + 1) - _TYPICAL_HOLLOWNESS
    lift = thickness * _by_storm(_PER_THICKNESS) + _by_storm(_DECK_LEVEL)
    lift = hollowness * smoothstep(*_SCUD_RISES, rise) * _by_storm(_HOLLOW_LIGHT) + lift
    return scalar_math("SMOOTH_MIN", rise * _by_storm(_PER_RISE) + lift, _BRIGHTEST_LIFT, 1.0)


def deck_radiance(view: Vector, lift: Float) -> Vector:
    key = triple("sky.key_direction")
    gradient = view.z * _by_storm(_ZENITH_EXTRA) + _by_storm(_HORIZON_SHARE)
    halo: Float = phase(dot(view, key), _HALO_ANISOTROPY) * (key.z * _HALO) + _BESIDE_HALO
    return triple("sky.deck") * exp(lift * _LIFT_BY_COLOR) * (gradient * halo)


def flash_radiance(view: Vector, lift: Float) -> Vector:
    aside = (1 - dot(view, triple("flash.direction"))) * _FLASH_NARROWNESS + 1
    glow = exp(lift * _FLASH_RELIEF) / aside**_FLASH_FALLOFF
    return gated(glow, _FLASH_SHARE * triple("flash.glow"))
