"""The land below the horizon, so that a small scene does not float in a void."""

from ..air.haze import transmittance
from ..blender.channels import number, triple
from ..blender.images import pattern
from ..builder import Color, compiled_apart, maximum, mix, node_group, smoothstep
from .air import over_horizon
from .clear import Direction

# From lower down the whole landscape would lie within a pixel of the horizon.
_LOWEST_EYE_KM = 0.15
_LAND_TILE_KM = 9.0
_WOODS_TINT, _FIELDS_TINT = (0.72, 0.85, 0.72), (1.25, 1.2, 1.1)
_WOODS_TO_FIELDS = (-0.9, 0.7)  # deviations of the pattern


@node_group("Distant Ground")
@compiled_apart
def distant_ground(view: Direction, haze: Color) -> Color:
    """Fields and woods on a plain, fading into the haze."""
    eye = triple("sky.eye_km")
    height_km = maximum(eye.z, _LOWEST_EYE_KM)
    distance_km = height_km / maximum(-over_horizon(view), 1e-6)
    patches = pattern((eye + view * distance_km) / _LAND_TILE_KM, "fractal")
    tint = mix(_WOODS_TINT, _FIELDS_TINT, smoothstep(*_WOODS_TO_FIELDS, patches))
    units_per_km = 1000 / number("stage.meters_per_unit")
    ground_level = number("haze.ground_level")
    eye_level = ground_level + maximum(eye.z, 0) * units_per_km
    through = transmittance(distance_km * units_per_km, eye_level, ground_level)
    return mix(haze, tint * triple("sky.ground"), through)
