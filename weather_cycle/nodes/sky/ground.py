"""The land below the horizon, so that a small scene does not float in a void."""

from ..builder import Color, Vector, madd, maximum, mix, node_group, noise, smoothstep
from ..channels import number, triple
from ..haze import haze_color, transmittance
from .air import Direction

_LOWEST_EYE_KM = (
    0.012  # from lower down the whole landscape would lie within a pixel of the horizon
)


@node_group("Distant Ground")
def distant_ground(view: Direction, scene_view: Vector) -> Color:
    """Fields and woods on a plain, fading into the haze."""
    eye = triple("sky.eye_km")
    height_km = maximum(eye.z, _LOWEST_EYE_KM)
    distance_km = height_km / maximum(-view.z, 1e-6)
    patches = noise(madd(view, distance_km, eye), 2.2, 5.0, 0.62, dimensions=2)
    land = mix((0.55, 0.68, 0.6), (1.35, 1.2, 1.2), smoothstep(0.35, 0.65, patches))
    per_km = 1000 / number("stage.meters_per_unit")
    level = number("haze.ground_level")
    eye_level = madd(maximum(eye.z, 0), per_km, level)
    through = transmittance(distance_km * per_km, eye_level, level)
    lit = land * triple("sky.ground")
    return mix(haze_color(scene_view), lit, through)
