"""Shaders for set dressing that answers to the weather."""

import math
from typing import Annotated

from ..air.haze import hazy
from ..blender.channels import surface_number
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    atan2,
    dot,
    floor,
    fract,
    length,
    maximum,
    mix,
    node_group,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
    white_noise,
)
from .surfaces import by_engine

Strength = Annotated[Float, Port("Multiplies its light", 0, None, 1)]


def _clear() -> Shader:
    return Node("ShaderNodeBsdfTransparent").shader()


def _local() -> Vector:
    return Node("ShaderNodeTexCoord").vector("Object")


_BEAM_RADIANCE = 0.1
_FLARE_GAIN, _FLARE_SHARPNESS = 4.0, 6
_RAIN_GAIN, _FOG_GAIN = 2.0, 3.0
_THICK_FOG_PER_UNIT = 0.02


@node_group("Light Cone")
def light_cone(
    color: Annotated[Color, Port("Of the beam", default=(1, 0.75, 0.4, 1))], strength: Strength
) -> Shader:
    """For a cone that runs from its origin to -1 on Z. It flares head-on, and in fog and rain."""
    geometry = Node("ShaderNodeNewGeometry")
    back, spaces = geometry.vector("Incoming"), {"convert_from": "OBJECT", "convert_to": "WORLD"}
    axis = normalize(Node("ShaderNodeVectorTransform", (0, 0, -1), **spaces).vector())
    flare = _FLARE_GAIN * saturate(dot(axis, back)) ** _FLARE_SHARPNESS
    through = abs(dot(geometry.vector("Normal"), back)) ** 2
    per_unit = surface_number("haze.per_unit") + surface_number("haze.mist_per_unit")
    fog = saturate(per_unit / _THICK_FOG_PER_UNIT) ** 0.5
    air = 1 + _RAIN_GAIN * surface_number("state.rain") + _FOG_GAIN * fog
    falloff = saturate(1 + _local().z) ** 2
    light = falloff * (through + flare) * air * strength * _BEAM_RADIANCE
    return _clear() + Node("ShaderNodeEmission", color, light).shader()


_FLICKERS_IN_RAIN = (0.5, 0.9)
_FLICKERS_PER_S, _FLICKER_DEPTH = 12.0, 0.9
_BEAT_NUDGE = 0.01  # frames fall exactly on beats, where rounding could go either way
_BANDS_PER_UNIT, _BAND_DROPOUT_SHARE = 5.0, 0.2
_SCAN_RAD_PER_UNIT, _SCAN_RAD_PER_S, _SCAN_CONTRAST = 90.0, 5.0, 0.25
_FACE_GLOW, _OUTLINE_GLOW = 0.3, 1.8
_SEEN_THROUGH = (0.8, 0.8, 0.8)


@node_group("Hologram")
def hologram(
    color: Annotated[Color, Port("Of its light", default=(0.05, 0.6, 1, 1))], strength: Strength
) -> Shader:
    """Shows only the outermost surface, and flickers in a storm.

    In EEVEE the material must be Blended, with Transparency Overlap off.
    """
    time_s, height = surface_number("rain.time_s"), Node("ShaderNodeNewGeometry").vector(0).z
    storm = smoothstep(*_FLICKERS_IN_RAIN, surface_number("state.rain"))
    beat, band = floor(_FLICKERS_PER_S * time_s + _BEAT_NUDGE), floor(_BANDS_PER_UNIT * height)
    dropout = maximum(
        white_noise(vector(beat, 0, 0)).x ** 2,
        white_noise(vector(beat, band, 1)).x > 1 - _BAND_DROPOUT_SHARE,
    )
    scan = sin(_SCAN_RAD_PER_UNIT * height + (-_SCAN_RAD_PER_S * time_s))
    lines = 1 - _SCAN_CONTRAST * (1 - scan)
    outline = Node("ShaderNodeLayerWeight", named={"Blend": 0.5}).float("Facing") ** 2
    flicker = 1 - _FLICKER_DEPTH * storm * dropout
    light = (_FACE_GLOW + _OUTLINE_GLOW * outline) * lines * flicker * strength
    glow = Node("ShaderNodeEmission", color, light).shader()
    # A ray that has been refracted, however little, is no longer the camera's.
    barely_bent = {"Color": _SEEN_THROUGH, "Roughness": 0.0, "IOR": 1.001}
    entered = Node("ShaderNodeBsdfRefraction", named=barely_bent).shader() + glow
    traced = mix(_clear(), entered, Node("ShaderNodeLightPath").float("Is Camera Ray"))
    return by_engine(traced, Node("ShaderNodeBsdfTransparent", _SEEN_THROUGH).shader() + glow)


# A figure, in seat widths from the middle of its seat.
_CHEST_Y, _BODY_RADIUS = 0.55, 0.36
_HEAD_Y, _HEAD_RADIUS = 1.1, 0.22
_ARM_X, _SHOULDER_Y, _ARM_RADIUS = 0.35, 0.6, 0.07
_JUMP_HEIGHT, _STATURE_RANGE, _SWAY = 0.55, 0.15, 0.05
_SEAT_BACK_Y = 0.8

_ROWS_OVERLAPPING = 3
_DECORRELATE_ROWS, _DECORRELATE_SWAY = 0.37, 20.0
_JUMPS_PER_S, _JUMP_SNAP, _SWAY_RAD_PER_S = 0.5, 2.0, 2.0
_SEATS_TAKEN, _LEAVING_SHARE, _LEAVES_IN_RAIN = 0.95, 0.85, (0.0, 0.7)
_SHIRT_SATURATION, _DARKEST_SHIRT, _SHIRT_VALUE_RANGE = 0.75, 0.05, 0.55
_SKIN_TONES = ((0.16, 0.07, 0.035), (0.8, 0.5, 0.35))


@node_group("Distant Crowd")
def distant_crowd(
    seat_width: Annotated[Float, Port("In the object's own units", 0.01, None, 0.55)],
    excitement: Annotated[Float, Port("The share who jump up with raised arms", 0, 1, 0.25)],
    seats: Annotated[Color, Port("Behind the people", default=(0.03, 0.04, 0.07, 1))],
) -> Shader:
    """Rows of people on the object's XY plane. Most of them leave when it rains."""
    time_s, place = surface_number("rain.time_s"), _local() / seat_width
    present = 1 - _LEAVING_SHARE * smoothstep(*_LEAVES_IN_RAIN, surface_number("state.rain"))
    color: Vector = seats * (1 + (fract(place.y) > _SEAT_BACK_Y))
    for ahead in range(_ROWS_OVERLAPPING):  # each row hides a part of those behind
        row = floor(place.y) - ahead
        along = place.x + _DECORRELATE_ROWS * row
        who, habits = (
            white_noise(vector(floor(along), row, 0)),
            white_noise(vector(floor(along), row, 1)),
        )
        beat = habits.x + _JUMPS_PER_S * time_s
        is_up = white_noise(vector(floor(along), row, floor(beat) + 2)).x < excitement
        jump = is_up * saturate(_JUMP_SNAP * sin(math.pi * fract(beat)))
        sway = _SWAY * sin(_SWAY_RAD_PER_S * time_s + _DECORRELATE_SWAY * habits.y)
        x = abs(fract(along) - 0.5 + sway)
        y = place.y - row - (_JUMP_HEIGHT * jump + _STATURE_RANGE * habits.z)
        body = (length(vector(x, maximum(y - _CHEST_Y, 0), 0)) < _BODY_RADIUS) * (place.y > row)
        head = length(vector(x, y - _HEAD_Y, 0)) < _HEAD_RADIUS
        arms = (abs(x - _ARM_X) < _ARM_RADIUS) * (y > _SHOULDER_Y) * (y < _SHOULDER_Y + jump)
        value = _DARKEST_SHIRT + _SHIRT_VALUE_RANGE * who.y**2
        shirt = Node("ShaderNodeCombineColor", who.x, _SHIRT_SATURATION, value, mode="HSV")
        person = mix(shirt.vector(), mix(*_SKIN_TONES, habits.y), head + arms)
        color = mix(color, person, saturate(body + head + arms) * (who.z < _SEATS_TAKEN * present))
    return hazy(Node("ShaderNodeBsdfDiffuse", color).shader())


_SWIRL_ARMS, _SWIRL_TWIST_RAD, _SWIRL_RAD_PER_S = 3, 9.0, 2.0
_HALF_FILLED_RADIUS, _ARM_WIDENING = 0.8, 1.5
_ARM_SOFTNESS, _ARM_OPACITY = 0.1, 0.6
_RIM_RADIUS = 0.93


@node_group("Portal Swirl")
def portal_swirl(
    inner: Annotated[Color, Port("A glimpse of the sky beyond", default=(0.01, 0.02, 0.15, 1))],
    outer: Annotated[Color, Port("Of the rim and the swirl", default=(0.3, 0.7, 1.6, 1))],
) -> Shader:
    """For a disc of radius 1 on the object's XY plane."""
    place = _local() * (1.0, 1.0, 0.0)
    radius = length(place)
    twist = _SWIRL_TWIST_RAD * radius + (_SWIRL_RAD_PER_S * surface_number("rain.time_s"))
    spiral = sin(_SWIRL_ARMS * atan2(place.y, place.x) + twist)
    width = _ARM_WIDENING * radius - _ARM_WIDENING * _HALF_FILLED_RADIUS
    arms = smoothstep(0.0, _ARM_SOFTNESS, spiral + width) * radius * _ARM_OPACITY
    color = mix(inner, outer, maximum(arms, radius > _RIM_RADIUS))
    return Node("ShaderNodeEmission", color).shader()
