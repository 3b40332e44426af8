"""A storm seen from outside: a dark wall of cloud and rain over one side of the sky."""

from ..blender.channels import number, triple
from ..blender.images import pattern
from ..builder import (
    LEVEL,
    Color,
    Float,
    Vector,
    dot,
    exp,
    gated,
    luminance,
    mix,
    node_group,
    normalize,
    smoothstep,
    vector,
)
from ..sky.clear import Direction

# Heights are sines of elevation. The patterns move them by so much for each deviation.
_COMING_HEIGHT, _GOING_HEIGHT = 0.5, 0.62
_FLANK_SHARE = 0.35  # of that height, a quarter turn from the wall's middle
_TOP_EDGE, _TOP_RAGGEDNESS = (-0.13, 0.13), 0.04
_BASE_EDGE, _BASE_RAGGEDNESS = (0.2, 0.0), 0.012
_OPAQUE_WITH_AMOUNT = (0.0, 0.6)

_DRIFT_TILES = 0.004  # for each cloud unit
_CEILING_TILES, _CEILING_CURVE = 0.16, 0.25  # the curve keeps the horizon at a finite distance
_CURTAIN_TILES_PER_RADIAN, _CURTAIN_LEAN = 0.2, (0.16, 0.1, 0.0)

_CLOUD_BRIGHTNESS, _CLOUD_CONTRAST = 0.75, 0.24
_CURTAIN_BRIGHTNESS, _CURTAIN_CONTRAST = 0.7, 0.42
_CLOUDS_SHOWING = 0.085  # of their light, so that the wall has their shapes in it
_SHOWING_TINT, _HIDDEN_BY_RAIN = (0.8, 0.9, 1.1), 0.8


def _wall(view: Vector, toward: Vector, amount: Float, ragged: Float, highest: float) -> Float:
    """It climbs and widens as it nears."""
    top = (_FLANK_SHARE + (1 - _FLANK_SHARE) * dot(view, toward)) * (amount * highest)
    under_top = smoothstep(*_TOP_EDGE, top - view.z + _TOP_RAGGEDNESS * ragged)
    return gated(under_top, smoothstep(*_OPAQUE_WITH_AMOUNT, amount))


@node_group("Storm Bank")
def behind_bank(sky: Color, view: Direction) -> Color:
    """It comes from upwind, and leaves opposite the sun, where the rainbow stands against it."""
    drift = triple("clouds.origin") * _DRIFT_TILES
    ragged = pattern(view * (_CEILING_TILES / (view.z + _CEILING_CURVE)) + drift, "fractal")
    foot = normalize(view * LEVEL) + _CURTAIN_LEAN * view.z
    curtains = pattern(foot * _CURTAIN_TILES_PER_RADIAN + drift, "fractal")
    upwind = vector(number("sky.upwind", 0), number("sky.upwind", 1), 0)
    coming = _wall(view, upwind, number("sky.coming_bank"), ragged, _COMING_HEIGHT)
    antisolar = -normalize(triple("sky.sun_direction") * LEVEL)
    going = _wall(view, antisolar, number("sky.going_bank"), ragged, _GOING_HEIGHT)

    # Under the cloud base, light from beyond the storm shows between its curtains of rain.
    beneath = smoothstep(*_BASE_EDGE, view.z + _BASE_RAGGEDNESS * ragged)
    rain = _CURTAIN_BRIGHTNESS * exp(_CURTAIN_CONTRAST * curtains)
    cloud = _CLOUD_BRIGHTNESS * exp(_CLOUD_CONTRAST * ragged)
    slate = triple("sky.bank_color") * (beneath * rain + cloud)
    showing = _CLOUDS_SHOWING * (1 - _HIDDEN_BY_RAIN * beneath)
    shapes = _SHOWING_TINT * (luminance(sky) * showing)
    return mix(sky, shapes + slate, coming + going - coming * going)
