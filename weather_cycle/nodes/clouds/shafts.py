"""Curtains of rain that hang from distant clouds."""

from ..blender.channels import number, triple
from ..blender.images import footprint_texels, pattern
from ..builder import Float, length, node_group, normalize, saturate, smoothstep
from ..sky.clear import Direction

_DISTANCE_KM = 7.0
_SHOWER_TILES_PER_RADIAN, _STREAK_TILES_PER_RADIAN = 0.08, 0.17
_DRIFT_TILES = 0.004  # for each cloud unit
_SHOWER_CONTRAST, _SHOWER_THRESHOLD, _STREAKINESS = 3.6, 1.45, 0.06
_GREATEST_OPACITY = 0.85

# Heights are shares of the cloud base's.
_LEAN_RAD = (0.05, 0.03, 0.0)  # over that height
_TOP_FADE, _TOP_RAGGEDNESS = (0.35, 1.3), 0.12
_FOOT_FADE = 1 / 7  # below the horizon


@node_group("Rain Shafts")
def rain_shafts(view: Direction) -> Float:
    """Their opacity. They stand on a ring round the site, lean, and fade into the cloud base."""
    level = view * (1.0, 1.0, 0.0)
    base_km = number("clouds.base") * number("clouds.size_km")
    height = view.z / length(level) * (_DISTANCE_KM / base_km)
    foot = normalize(level) + _LEAN_RAD * height
    drift = triple("clouds.origin") * _DRIFT_TILES
    showers = footprint_texels(foot * _SHOWER_TILES_PER_RADIAN + drift).y
    streaks = pattern(foot * _STREAK_TILES_PER_RADIAN + drift, "fractal")
    rain = saturate(_SHOWER_CONTRAST * (showers + _STREAKINESS * streaks) - _SHOWER_THRESHOLD)
    under_cloud = 1 - smoothstep(*_TOP_FADE, height - _TOP_RAGGEDNESS * streaks)
    hanging = under_cloud * saturate(1 + height / _FOOT_FADE)
    return rain * hanging * number("sky.rain_shafts") * _GREATEST_OPACITY
