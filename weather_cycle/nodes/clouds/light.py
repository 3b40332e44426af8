"""The light of the low clouds, worked out once for each ray."""

from ...core.clouds.altitude import EARTH_KM
from ...core.clouds.cover import FLOOR
from ...core.clouds.scattering import FITTED, Surroundings, direct_light, sky_light
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Scalar,
    Vector,
    compiled_apart,
    dot,
    exp,
    gated,
    minimum,
    mix,
    node_group,
    saturate,
    smoothstep,
    sqrt,
)
from ..sky.clear import Direction, beam
from ..sky.contrast import Steepening
from .deck import Thickness, deck_lift, deck_radiance, flash_radiance
from .surroundings import Depths

_REFRACTION_SINE, _RIM_DEPTH = 0.01, 14.0
_HALF_ROOFED_DEPTH, _BASE_MOTTLE = 14.0, 0.12  # the taps see too little to give a wide base relief
# A cloud throws back far more of a town's light than clear air does, most of it from its base.
_TOWN_LIGHT, _TOWN_FADING_PER_HEIGHT, _TOWN_RELIEF = 4.0, 2.5, 0.08
# A level beam has come through many clouds that the taps do not reach.
_LEVEL_BEAM_LOSS, _LEVEL_BEAM_PATCHINESS, _LEVEL_SINES = 0.4, 0.16, (0.0, 0.2)
# The eye is adapted to the dusk, and a base sees the glow all along the horizon.
_LEVEL_BEAM_GAIN, _GLOWING_HORIZON = 1.4, 0.35
# The direct light that contrast leaves alone: a photographer opens up with the sun behind them.
_FRONT_LIT_PIVOT, _BACK_LIT_PIVOT, _BRIGHTEST_OF_PIVOT = 0.048, 0.22, 6.0
_EXTRA_STEEPENING = 1.7
_FROM_ABOVE_GAIN = 0.85  # and stops down for a frame that is full of sunlit cloud


def key_light_at(view: Vector, distance_km: Float, height_km: Scalar) -> Vector:
    """The Earth curves, so far clouds toward a set sun still see it."""
    key = triple("sky.key_direction")
    sine = dot(view, key) * (distance_km / EARTH_KM) + (key.z + _REFRACTION_SINE)
    return beam(sine, height_km) * triple("sky.key_light")


def lit_apart(
    view: Vector,
    distance_km: Float,
    height_km: Float,
    depths: Depths,
    steepening: Float,
    thickness: Scalar,
) -> Vector:
    """A cloud that stands in the open."""
    around = Surroundings(*depths)
    key = triple("sky.key_direction")
    cosine = dot(view, key)
    direct: Float = direct_light(cosine, saturate(key.z), around)
    pivot = saturate(cosine) ** 4 * _BACK_LIT_PIVOT + _FRONT_LIT_PIVOT
    direct *= minimum(direct / pivot, _BRIGHTEST_OF_PIVOT) ** (steepening * _EXTRA_STEEPENING)
    crowding = sqrt(number("clouds.cover")) * (1 - number("altitude.above"))
    hidden = crowding * (thickness * _LEVEL_BEAM_PATCHINESS + _LEVEL_BEAM_LOSS)
    lowness = 1 - smoothstep(*_LEVEL_SINES, key.z)
    direct *= mix(1.0, saturate(1 - hidden) * _LEVEL_BEAM_GAIN, lowness)
    direct *= mix(1.0, _FROM_ABOVE_GAIN, number("altitude.above"))
    light = key_light_at(view, distance_km, height_km) * direct
    light = triple("sky.ground") * (FITTED.ground * (1 - number("altitude.above"))) + light
    of_sky: Float = sky_light(around) + _GLOWING_HORIZON * lowness
    roofed: Float = around.above / (around.above + _HALF_ROOFED_DEPTH)
    return (triple("sky.ambient") * of_sky + light) * exp(roofed * (thickness * -_BASE_MOTTLE))


@node_group("Cloud Radiance")
@compiled_apart
def cloud_radiance(
    view: Direction,
    distance_km: Float,
    height: Float,
    steepening: Steepening,
    around: Depths,
    thickness: Thickness,
    sealed: Float,
) -> Color:
    """Of separate clouds in the sun, of a closed deck, and of a town or lightning on either."""
    height_km = (height + (number("clouds.base") - FLOOR)) * number("clouds.size_km")
    apart = lit_apart(view, distance_km, height_km, around, steepening, thickness)
    lift = deck_lift(height, around.above, thickness)
    rise = height - (FLOOR + number("clouds.sheet_lift"))
    facing_town = exp(rise * -_TOWN_FADING_PER_HEIGHT + thickness * _TOWN_RELIEF)
    from_below = gated(facing_town, _TOWN_LIGHT * triple("sky.town_glow"))
    # The sun still gilds the rim of a gap.
    is_deep = saturate((around.near + around.far) / _RIM_DEPTH + sealed)
    from_above = mix(apart, deck_radiance(view, lift), number("clouds.closed") * is_deep)
    return from_above + from_below + flash_radiance(view, lift)
