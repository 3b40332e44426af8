"""Shaders for set dressing that answers to the weather."""

from typing import Annotated

from ..air.haze import hazy
from ..blender.channels import surface_number
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Scalar,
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
)
from .surfaces import by_engine

Strength = Annotated[Float, Port("Multiplies its light", 0, None, 1)]


def _clear() -> Shader:
    return Node("ShaderNodeBsdfTransparent").shader()


def _local() -> Vector:
    return Node("ShaderNodeTexCoord").vector("Object")


def _dice(x: Scalar, y: Scalar, z: Scalar) -> Vector:
    return Node("ShaderNodeTexWhiteNoise", vector(x, y, z)).vector("Color")


@node_group("Light Cone")
def light_cone(
    color: Annotated[Color, Port("Of the beam", default=(1, 0.75, 0.4, 1))], strength: Strength
) -> Shader:
    """For a cone that runs from its origin to -1 on Z. It flares head-on, and in fog and rain."""
    geometry = Node("ShaderNodeNewGeometry")
    back, spaces = geometry.vector("Incoming"), {"convert_from": "OBJECT", "convert_to": "WORLD"}
    axis = normalize(Node("ShaderNodeVectorTransform", (0, 0, -1), **spaces).vector())
    flare = saturate(dot(axis, back)) ** 6
    through = abs(dot(geometry.vector("Normal"), back)) ** 2
    per_unit = surface_number("haze.per_unit") + surface_number("haze.mist_per_unit")
    air = 1 + 2 * surface_number("state.rain") + 3 * saturate(per_unit * 50.0) ** 0.5
    light = saturate(_local().z + 1) ** 2 * (flare * 4.0 + through) * air * strength * 0.1
    return _clear() + Node("ShaderNodeEmission", color, light).shader()


@node_group("Hologram")
def hologram(
    color: Annotated[Color, Port("Of its light", default=(0.05, 0.6, 1, 1))], strength: Strength
) -> Shader:
    """Shows only the outermost surface, and flickers in a storm.

    In EEVEE the material must be Blended, with Transparency Overlap off.
    """
    time_s, height = surface_number("rain.time_s"), Node("ShaderNodeNewGeometry").vector(0).z
    storm = smoothstep(0.5, 0.9, surface_number("state.rain"))
    beat = floor(time_s * 12.0 + 0.01)
    dropout = maximum(_dice(beat, 0, 0).x ** 2, _dice(beat, floor(height * 5), 1).x > 0.8)
    lines = sin(height * 90.0 + time_s * -5) * 0.25 + 0.75
    outline = Node("ShaderNodeLayerWeight", 0.5).float("Facing") ** 2
    light = (outline * 1.8 + 0.3) * lines * (1 - 0.9 * storm * dropout) * strength
    glow = Node("ShaderNodeEmission", color, light).shader()
    # A ray that has been refracted, however little, is no longer the camera's.
    entered = Node("ShaderNodeBsdfRefraction", (0.8, 0.8, 0.8), 0.0, 1.001).shader() + glow
    traced = mix(_clear(), entered, Node("ShaderNodeLightPath").float("Is Camera Ray"))
    return by_engine(traced, Node("ShaderNodeBsdfTransparent", (0.8, 0.8, 0.8)).shader() + glow)


@node_group("Distant Crowd")
def distant_crowd(
    seat_width: Annotated[Float, Port("In the object's own units", 0.01, None, 0.55)],
    excitement: Annotated[Float, Port("The share who jump up with raised arms", 0, 1, 0.25)],
    seats: Annotated[Color, Port("Behind the people", default=(0.03, 0.04, 0.07, 1))],
) -> Shader:
    """Rows of people on the object's XY plane. Most of them leave when it rains."""
    time_s, place = surface_number("rain.time_s"), _local() / seat_width
    present = 1 - 0.85 * smoothstep(0.0, 0.7, surface_number("state.rain"))
    color: Vector = seats * ((fract(place.y) > 0.8) + 1.0)
    for ahead in range(3):  # each row hides a part of those behind
        row = floor(place.y) - ahead
        along = row * 0.37 + place.x
        who, habits = _dice(floor(along), row, 0), _dice(floor(along), row, 1)
        beat = time_s * 0.5 + habits.x
        is_up = _dice(floor(along), row, floor(beat) + 2).x < excitement
        jump = is_up * saturate(sin(fract(beat) * 3.1416) * 2.0)
        x = abs(fract(along) - 0.5 + sin(time_s * 2.0 + habits.y * 20) * 0.05)
        y = place.y - row - (jump * 0.55 + habits.z * 0.15)
        body = (length(vector(x, maximum(y - 0.55, 0), 0)) < 0.36) * (place.y > row)
        head = length(vector(x, y - 1.1, 0)) < 0.22
        arms = (abs(x - 0.35) < 0.07) * (y > 0.6) * (y < jump + 0.6)
        shirt = Node("ShaderNodeCombineColor", who.x, 0.75, who.y**2 * 0.55 + 0.05, mode="HSV")
        skin = mix((0.16, 0.07, 0.035), (0.8, 0.5, 0.35), habits.y)
        person = mix(shirt.vector(), skin, head + arms)
        color = mix(color, person, saturate(body + head + arms) * (who.z < present * 0.95))
    return hazy(Node("ShaderNodeBsdfDiffuse", color).shader())


@node_group("Portal Swirl")
def portal_swirl(
    inner: Annotated[Color, Port("A glimpse of the sky beyond", default=(0.01, 0.02, 0.15, 1))],
    outer: Annotated[Color, Port("Of the rim and the swirl", default=(0.3, 0.7, 1.6, 1))],
) -> Shader:
    """For a disc of radius 1 on the object's XY plane."""
    place = _local() * (1.0, 1.0, 0.0)
    radius = length(place)
    turn = atan2(place.y, place.x) * 3.0 + (radius * 9.0 + surface_number("rain.time_s") * 2)
    arms = smoothstep(0.0, 0.1, sin(turn) + (radius * 1.5 - 1.2)) * radius * 0.6
    return Node("ShaderNodeEmission", mix(inner, outer, maximum(arms, radius > 0.93))).shader()
