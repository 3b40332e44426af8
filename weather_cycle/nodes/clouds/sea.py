"""The low clouds from above: one sheet, shaded as if it had their relief."""

from ...core.patterns import DEVIATIONS, FOOTPRINT_TILE
from ..builder import (
    Color,
    Float,
    Vector,
    clamp,
    dot,
    exp,
    madd,
    maximum,
    mix,
    node_group,
    smoothstep,
)
from ..channels import number, triple
from ..images import footprint_texels, pattern
from ..sky.air import Direction
from .light import key_light_at

_TOPS_KM = 2.5
_STEP = 0.0016  # tiles toward the light, over which the slope is taken
_CLEAR_AIR_KM = 70.0


def _heaps(tiles: Vector) -> tuple[Float, Float]:
    """The footprint in deviations, and the height of the tops."""
    field = dot(footprint_texels(tiles) - 0.5, triple("clouds.blend")) * DEVIATIONS
    return field, madd(pattern(tiles * 4.0, "fractal"), 0.55, field)


@node_group("Cloud Sea")
def over_cloud_sea(ground: Color, view: Direction, haze: Color) -> Color:
    """What lies below the horizon, for a camera above the clouds."""
    distance_km, key = number("sea.drop_km") / maximum(-view.z, 1e-3), triple("sky.key_direction")
    place = madd(view, distance_km, triple("sky.eye_km")) / number("clouds.size_km")
    tiles = (place + triple("clouds.origin")) / FOOTPRINT_TILE
    (field, height), (_, sunward) = _heaps(tiles), _heaps(madd(key, _STEP, tiles))
    facing = clamp(height - sunward, 0.4, madd(key.z, 0.75, 0.15))
    hollows = madd(smoothstep(-2.5, 1.0, height), 0.45, 0.55)
    light = madd(key_light_at(view, distance_km, _TOPS_KM), facing * 0.25, triple("sky.ambient"))
    tops = mix(haze, light * (hollows * number("sky.seen")), exp(distance_km / -_CLEAR_AIR_KM))
    opacity = smoothstep(-0.25, 0.3, mix(field, height, 0.6) - number("sea.threshold"))
    return mix(ground, tops, opacity * number("sea.share"))
