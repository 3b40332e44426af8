"""The rainbow."""

import math

from ..blender.channels import triple
from ..blender.images import footprint_texels
from ..builder import Color, Float, Vector, acos, dot, exp, node_group, smoothstep
from .clear import Direction

# Angles are from the point opposite the sun. Red, green and blue peak within the true bows, which
# span 40.7° to 42.4° and 50.4° to 53.4° (lightcolourvision.org).
_PRIMARY_PEAKS_DEG, _PRIMARY_WIDTH_DEG = (42.1, 41.45, 40.85), 0.72
_SECONDARY_PEAKS_DEG, _SECONDARY_WIDTH_DEG = (50.6, 51.8, 53.0), 1.1
_PRIMARY_TINT, _SECONDARY_BRIGHTNESS = (1.0, 0.8, 0.8), 0.17

# White light, to either side of the dark band.
_INSIDE_GLOW, _INSIDE_RISE_DEG, _INSIDE_FALL_DEG = 0.42, (20.0, 41.0), (39.8, 41.8)
_OUTSIDE_GLOW, _OUTSIDE_RISE_DEG, _OUTSIDE_FALL_DEG = 0.04, (52.0, 55.0), (55.0, 75.0)

# The bows show only where there is rain.
_SHOWER_TILES_PER_RADIAN, _SHOWER_DRIFT_TILES = 0.025, 0.002  # the drift is for each cloud unit
_SHOWER_EDGE = (0.0, 0.7)
_THINNING_UPWARD = 1.1
_FOOT_FADE_SINES = (-0.04, 0.2)  # or it would stop dead behind the first hill


def _bow(angle_deg: Float, peaks_deg: tuple[float, float, float], width_deg: float) -> Vector:
    deviation = (angle_deg * (1.0, 1.0, 1.0) - peaks_deg) / width_deg
    return exp(-(deviation * deviation))


def _band(angle_deg: Float, rise_deg: tuple[float, float], fall_deg: tuple[float, float]) -> Float:
    return smoothstep(*rise_deg, angle_deg) * (1 - smoothstep(*fall_deg, angle_deg))


@node_group("Rainbow")
def rainbow(view: Direction) -> Color:
    """Both bows, the bright sky inside the first, and the dark band between them."""
    angle_deg = acos(-dot(view, triple("sky.sun_direction"))) * math.degrees(1)
    primary = _PRIMARY_TINT * _bow(angle_deg, _PRIMARY_PEAKS_DEG, _PRIMARY_WIDTH_DEG)
    secondary = _SECONDARY_BRIGHTNESS * _bow(angle_deg, _SECONDARY_PEAKS_DEG, _SECONDARY_WIDTH_DEG)
    inside = _INSIDE_GLOW * _band(angle_deg, _INSIDE_RISE_DEG, _INSIDE_FALL_DEG)
    outside = _OUTSIDE_GLOW * _band(angle_deg, _OUTSIDE_RISE_DEG, _OUTSIDE_FALL_DEG)

    drift = triple("clouds.origin") * _SHOWER_DRIFT_TILES
    showers = footprint_texels(view * _SHOWER_TILES_PER_RADIAN + drift).x
    rain = smoothstep(*_SHOWER_EDGE, showers) * (1 - _THINNING_UPWARD * view.z)
    rain *= smoothstep(*_FOOT_FADE_SINES, view.z)
    return (primary + secondary + (inside + outside)) * rain * triple("sky.rainbow")
