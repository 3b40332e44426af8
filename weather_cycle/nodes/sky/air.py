"""The air between the camera and the sky, at whatever height the camera is."""

from ...core.needs import Need
from ..blender.channels import number, triple
from ..blender.needs import if_needed
from ..builder import (
    UP,
    Color,
    Float,
    Vector,
    compiled_apart,
    exp,
    gated,
    maximum,
    mix,
    node_group,
    normalize,
)
from ..clouds.shafts import rain_shafts
from .backdrop import graded
from .clear import Direction, clear_sky
from .contrast import Steepening, with_contrast

# Under a deck the low sky must be as hazy as the hills, or they would stand out pale.
_DECK_HORIZON_HAZE = 0.016
_ZENITH_DEPTHS, _LEVEL_SINE = (0.07, 0.13, 0.27), 0.006  # of red, green and blue


def over_horizon(view: Vector) -> Float:
    """The sine of the angle, from a horizon that drops as the camera climbs."""
    return view.z + number("altitude.dip")


@node_group("Sky Above")
@compiled_apart
def sky_above(view: Direction) -> Color:
    """The clear sky. It darkens from the top down, as the air is left below."""
    dip, below = number("altitude.dip"), number("altitude.air_below")
    depth = (-1 / (maximum(over_horizon(view), 0) + _LEVEL_SINE)) * _ZENITH_DEPTHS
    left = (1 - exp(depth * (1 - below))) / (1 - exp(depth))
    lifted = mix(view, normalize(view + dip * UP), dip > 0.0)
    return clear_sky(lifted) * mix((1.0, 1.0, 1.0), left, below > 0.0)


@node_group("Near Air")
def near_air(sky: Color, view: Direction, haze: Color, share: Float) -> Color:
    """Haze, fog and rain between the camera and the sky."""
    air_mass = 1 / maximum(over_horizon(view), 1e-5)
    air_mass *= 1 + air_mass * air_mass * (_DECK_HORIZON_HAZE * number("clouds.closed"))
    return mix(sky, haze, 1 - exp(gated(air_mass, -number("haze.zenith_depth") * share)))


def behind_shafts(color: Vector, view: Vector) -> Vector:
    shafts = if_needed(Need.RAIN, rain_shafts(view))
    return mix(color, triple("sky.shaft_color"), gated(shafts, _grounded()))


@node_group("Seen from Here")
@compiled_apart
def seen_from_here(color: Color, view: Direction, haze: Color, steepening: Steepening) -> Color:
    """With a photograph's contrast, and behind the low air if the camera is still in that."""
    shown = graded(with_contrast(color, steepening))
    return behind_shafts(near_air(shown, view, haze, _grounded()), view)


def _grounded() -> Float:
    return 1 - number("altitude.aloft")
