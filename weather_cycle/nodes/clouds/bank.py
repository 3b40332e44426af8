"""A storm seen from outside: a dark wall of cloud and rain over one side of the sky."""

from ..blender.channels import number, triple
from ..blender.images import pattern
from ..builder import (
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

_LEVEL = (1.0, 1.0, 0.0)
_CLOUDS_SHOWING = 0.085  # of their light, so that the wall has their shapes in it


def _wall(view: Vector, toward: Vector, amount: Float, ragged: Float, highest: float) -> Float:
    """It climbs and widens as it nears."""
    top = (dot(view, toward) * 0.65 + 0.35) * (amount * highest)
    under_top = smoothstep(-0.13, 0.13, ragged * 0.04 + (top - view.z))
    return gated(under_top, smoothstep(0.0, 0.6, amount))


@node_group("Storm Bank")
def behind_bank(sky: Color, view: Direction) -> Color:
    """It comes from upwind, and leaves opposite the sun, where the rainbow stands against it."""
    drift = triple("clouds.origin") * 0.004
    ragged = pattern(view * (0.16 / (view.z + 0.25)) + drift, "fractal")
    curtains = pattern(
        (normalize(view * _LEVEL) + view.z * (0.16, 0.1, 0.0)) * 0.2 + drift, "fractal"
    )
    upwind = vector(number("sky.upwind", 0), number("sky.upwind", 1), 0)
    coming = _wall(view, upwind, number("sky.coming_bank"), ragged, highest=0.5)
    antisolar = -normalize(triple("sky.sun_direction") * _LEVEL)
    going = _wall(view, antisolar, number("sky.going_bank"), ragged, highest=0.62)
    # Under the cloud base, light from beyond the storm shows between its curtains of rain.
    beneath = smoothstep(0.2, 0.0, ragged * 0.012 + view.z)
    slate = triple("sky.bank_color") * (
        beneath * (exp(curtains * 0.42) * 0.7) + exp(ragged * 0.24) * 0.75
    )
    shapes = luminance(sky) * (beneath * (-0.8 * _CLOUDS_SHOWING) + _CLOUDS_SHOWING)
    return mix(sky, shapes * (0.8, 0.9, 1.1) + slate, coming + going - coming * going)
