"""The land below the horizon, so that a small scene does not float in a void."""

from ..air.haze import transmittance
from ..blender.channels import number, triple
from ..blender.images import pattern
from ..builder import Color, maximum, mix, node_group, smoothstep
from .clear import Direction

# From lower down the whole landscape would lie within a pixel of the horizon.
_LOWEST_EYE_KM = 0.15


@node_group("Distant Ground")
def distant_ground(view: Direction, haze: Color) -> Color:
    """Fields and woods on a plain, fading into the haze."""
    eye = triple("sky.eye_km")
    height_km = maximum(eye.z, _LOWEST_EYE_KM)
    distance_km = height_km / maximum(-view.z, 1e-6)
    patches = pattern((view * distance_km + eye) / 9, "fractal")
    land = mix((0.72, 0.85, 0.72), (1.25, 1.2, 1.1), smoothstep(-0.9, 0.7, patches))
    per_km = 1000 / number("stage.meters_per_unit")
    level = number("haze.ground_level")
    eye_level = maximum(eye.z, 0) * per_km + level
    through = transmittance(distance_km * per_km, eye_level, level)
    lit = land * triple("sky.ground")
    return mix(haze, lit, through)
