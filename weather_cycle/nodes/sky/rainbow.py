"""The rainbow, on a ball round the camera, in front of whatever lies behind the rain."""

import math

from ..blender.channels import number, triple
from ..blender.images import footprint_texels
from ..builder import (
    Color,
    Float,
    Geometry,
    Node,
    Shader,
    Vector,
    acos,
    dot,
    exp,
    maximum,
    minimum,
    mix,
    node_group,
    rotate_z,
    smoothstep,
)
from ..builder.geometry import instanced_at, only_if
from ..clouds.camera_rays import in_the_scene, units_per_km
from ..clouds.card import next_surface, see_through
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
_BALL_KM, _BALL_OF_CLIP, _RAIN_DEPTH_KM = 0.25, 0.8, 0.7  # through which the bow builds up


def _bow(angle_deg: Float, peaks_deg: tuple[float, float, float], width_deg: float) -> Vector:
    deviation = (angle_deg * (1.0, 1.0, 1.0) - peaks_deg) / width_deg
    return exp(-(deviation * deviation))


def _band(angle_deg: Float, rise_deg: tuple[float, float], fall_deg: tuple[float, float]) -> Float:
    return smoothstep(*rise_deg, angle_deg) * (1 - smoothstep(*fall_deg, angle_deg))


@node_group("Rainbow")
def bows(view: Direction) -> Color:
    """Both bows, the bright sky inside the first, and the dark band between them."""
    angle_deg = acos(-dot(view, triple("sky.sun_direction"))) * math.degrees(1)
    primary = _PRIMARY_TINT * _bow(angle_deg, _PRIMARY_PEAKS_DEG, _PRIMARY_WIDTH_DEG)
    secondary = _SECONDARY_BRIGHTNESS * _bow(angle_deg, _SECONDARY_PEAKS_DEG, _SECONDARY_WIDTH_DEG)
    inside = _INSIDE_GLOW * _band(angle_deg, _INSIDE_RISE_DEG, _INSIDE_FALL_DEG)
    outside = _OUTSIDE_GLOW * _band(angle_deg, _OUTSIDE_RISE_DEG, _OUTSIDE_FALL_DEG)
    return primary + secondary + (inside + outside)


def rainbow_ball() -> Geometry:
    radius = minimum(_BALL_KM * units_per_km(), number("stage.clip_end") * _BALL_OF_CLIP)
    ball = Node("GeometryNodeMeshIcoSphere", radius, 2).geometry()
    return only_if(
        number("sky.rainbow", 0) > 0.0, instanced_at(ball, in_the_scene(triple("sky.eye_km")))
    )


def rainbow_surface() -> Shader:
    """As bright as there is rain before the ray meets the scene, or the World's ground."""
    view = rotate_z(-Node("ShaderNodeNewGeometry").vector("Incoming"), number("sky.north"))
    is_hit, distance = next_surface(number("stage.clip_end"))
    to_ground_km = maximum(number("sky.eye_km", 2), 0.1) / maximum(-view.z, 1e-4)
    in_rain_km = mix(to_ground_km, distance / units_per_km(), is_hit) - number("sky.rain_from_km")
    drift = triple("clouds.origin") * _SHOWER_DRIFT_TILES
    showers = footprint_texels(view * _SHOWER_TILES_PER_RADIAN + drift).x
    rain = smoothstep(*_SHOWER_EDGE, showers) * maximum(1 - _THINNING_UPWARD * view.z, 0)
    rain *= 1 - exp(maximum(in_rain_km, 0) / -_RAIN_DEPTH_KM)
    rain *= maximum(is_hit, 1 - number("stage.clear_film"))
    return see_through(bows(view) * rain * triple("sky.rainbow"), (1.0, 1.0, 1.0))
