"""The light of the low clouds, worked out once for each ray."""

from ...core.clouds.cover import FLOOR
from ...core.clouds.scattering import FITTED, Surroundings, direct_light, phase, sky_light
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Scalar,
    Vector,
    blend,
    dot,
    exp,
    gated,
    lerp,
    minimum,
    node_group,
    saturate,
    smoothstep,
)
from ..sky.clear import Direction, beam
from ..sky.contrast import Steepening
from .path import EARTH_KM

_REFRACTION_SINE = 0.01
# A level beam has come through many clouds that the taps do not reach.
_LEVEL_BEAM_SHARE, _LEVEL_SINES = 0.5, (0.0, 0.12)
# The direct light that contrast leaves alone: a photographer opens up with the sun behind them.
_FRONT_LIT_PIVOT, _BACK_LIT_PIVOT, _BRIGHTEST_OF_PIVOT = 0.008, 0.7, 24.0


def key_light_at(view: Vector, distance_km: Float, height_km: Scalar) -> Vector:
    """The Earth curves, so far clouds toward a set sun still see it."""
    key = triple("sky.key_direction")
    sine = dot(view, key) * (distance_km / EARTH_KM) + (key.z + _REFRACTION_SINE)
    return beam(sine, height_km) * triple("sky.key_light")


def _lit_apart(
    view: Vector, distance_km: Float, height: Float, around: Surroundings, steepening: Float
) -> Vector:
    key = triple("sky.key_direction")
    cosine = dot(view, key)
    direct: Float = direct_light(cosine, around)
    pivot = saturate(cosine) ** 4 * _BACK_LIT_PIVOT + _FRONT_LIT_PIVOT
    direct *= minimum(direct / pivot, _BRIGHTEST_OF_PIVOT) ** steepening
    direct *= lerp(_LEVEL_BEAM_SHARE, 1, smoothstep(*_LEVEL_SINES, key.z))
    height_km = (height + (number("clouds.base") - FLOOR)) * number("clouds.size_km")
    light = key_light_at(view, distance_km, height_km) * direct
    light = triple("sky.ground") * FITTED.ground + light
    of_sky: Float = sky_light(around)
    return triple("sky.ambient") * of_sky + light


# Pairs are for an overcast and a storm. These add to the logarithm of the deck's radiance.
_DECK_LEVEL, _PER_THICKNESS, _PER_RISE = (0.0, 0.0), (-0.17, -0.25), (0.8, 1.0)
_HOLLOW_LIGHT, _HOLLOW_DEPTH = (0.8, 1.3), 0.09  # the depth of roof, in cloud units, that halves it
_TYPICAL_HOLLOWNESS, _BRIGHTEST_LIFT = 0.4, 1.2
_LIFT_BY_COLOR = (1.1, 1.0, 0.88)  # thick parts are blue, and thin ones warm
_HORIZON_SHARE, _ZENITH_EXTRA = (0.78, 0.62), (0.5, -0.05)
_HALO_ANISOTROPY, _HALO, _BESIDE_HALO = 0.55, 0.7, 0.95
_FLASH_NARROWNESS, _FLASH_FALLOFF, _FLASH_RELIEF = 30.0, 1.3, 1.5
_FLASH_SHARE = 0.65  # or the glow drowns the shadows that the bolt throws


def _by_storm(pair: tuple[float, float]) -> Float:
    return lerp(*pair, number("clouds.storm"))


def _deck_lift(height: Float, above: Float, thickness: Float) -> Float:
    """Light comes down through a deck, so thin parts and hollows are bright, and scud is dark."""
    hollowness = 1 / (above / (number("clouds.density") * _HOLLOW_DEPTH) + 1)
    rise = height - (FLOOR + number("clouds.sheet_lift"))
    lift = thickness * _by_storm(_PER_THICKNESS) + _by_storm(_DECK_LEVEL)
    lift = (hollowness - _TYPICAL_HOLLOWNESS) * _by_storm(_HOLLOW_LIGHT) + lift
    return minimum(rise * _by_storm(_PER_RISE) + lift, _BRIGHTEST_LIFT)


@node_group("Cloud Radiance")
def cloud_radiance(
    view: Direction,
    distance_km: Float,
    height: Float,
    steepening: Steepening,
    near: Float,
    far: Float,
    behind: Float,
    above: Float,
    thickness: Float,
) -> Color:
    """Of separate clouds in the sun, of a closed deck, and of lightning in either."""
    apart = _lit_apart(
        view, distance_km, height, Surroundings(near, far, behind, above), steepening
    )
    key, lift = triple("sky.key_direction"), _deck_lift(height, above, thickness)
    gradient = view.z * _by_storm(_ZENITH_EXTRA) + _by_storm(_HORIZON_SHARE)
    halo = phase(dot(view, key), _HALO_ANISOTROPY) * (key.z * _HALO) + _BESIDE_HALO
    deck = triple("sky.deck") * exp(lift * _LIFT_BY_COLOR) * (gradient * halo)
    aside = (1 - dot(view, triple("flash.direction"))) * _FLASH_NARROWNESS + 1
    flash = gated(
        exp(lift * _FLASH_RELIEF) / aside**_FLASH_FALLOFF, _FLASH_SHARE * triple("flash.glow")
    )
    return blend(apart, deck, number("clouds.closed") ** 2) + flash
