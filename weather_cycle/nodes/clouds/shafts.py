"""Curtains of rain that hang from distant clouds."""

from ..blender.channels import number, triple
from ..blender.images import footprint_texels, pattern
from ..builder import Float, length, node_group, normalize, saturate, smoothstep
from ..sky.clear import Direction

_DISTANCE_KM = 7.0


@node_group("Rain Shafts")
def rain_shafts(view: Direction) -> Float:
    """Their opacity. They stand on a ring round the site, lean, and fade into the cloud base."""
    level = view * (1.0, 1.0, 0.0)
    height = (
        view.z / length(level) * (_DISTANCE_KM / (number("clouds.base") * number("clouds.size_km")))
    )
    foot = normalize(level) + height * (0.05, 0.03, 0.0)
    drift = triple("clouds.origin")
    showers = footprint_texels(foot * 0.08 + drift * 0.004).y
    streaks = pattern(foot * 0.17 + drift * 0.004, "fractal")
    hanging = (1 - smoothstep(0.35, 1.3, height - streaks * 0.12)) * saturate(height * 7.0 + 1.0)
    return (
        saturate((streaks * 0.06 + showers) * 3.6 - 1.45)
        * hanging
        * number("sky.rain_shafts")
        * 0.85
    )
