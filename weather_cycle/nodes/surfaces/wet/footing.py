"""What the water on a surface is fixed to: the world, or an object that carries it along."""

from typing import NamedTuple

from ....core.precipitation.shelter.atlas import PAGES
from ....core.surfaces.journeys import FIRST, HEADER, IN_A_ROW, RECORD, SAMPLES
from ...blender.channels import surface_number
from ...builder import (
    Float,
    Node,
    Scalar,
    Vector,
    clamp,
    cross,
    dot,
    floor,
    gated,
    length,
    lerp,
    maximum,
    mix,
    normalize,
    smoothstep,
    vector,
)
from ...precipitation.shelter import Cover, faces_in, meters_per_unit, spare_texel, surface_shelter
from .ripples import wind_slant

# A custom property: how dry, porosity + 1 or 0, puddles - 1, and the number of its journey.
OBJECT_SETTINGS = "wc_surface"

_FACING_RAIN, _LEE_WETNESS = (-0.1, 0.6), 0.35
_FACING_DOWN = -0.2
_CARRIED_FACING, _CARRIED_HEIGHT_M = 0.85, 1.0
_BLOWN_AHEAD, _BLOWN_UP = 0.94, 0.34  # where the water comes from, on something fast


class Frame(NamedTuple):
    """Three directions in the world, and the surface as it is measured along them."""

    axes: tuple[Vector, Vector, Vector] | None  # the world's own
    place: Vector  # in metres
    normal: Vector

    def to_world(self, direction: Vector) -> Vector:
        if self.axes is None:
            return direction
        x, y, z = self.axes
        return x * direction.x + y * direction.y + z * direction.z


class Footing(NamedTuple):
    rest: Frame
    flow: Frame  # water runs down its Z
    cover: Cover
    in_rain: Float  # now, whereas the cover is what it remembers
    caught: Float  # less in the lee
    running: Scalar  # 0 as the flow turns from one way to another
    is_behind: Float  # the water is on the far side of this glass


def object_settings() -> Node:
    return Node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=OBJECT_SETTINGS)


def standing(glass: Float) -> Footing:
    geometry, unit_m = Node("ShaderNodeNewGeometry"), meters_per_unit()
    position, normal = geometry.vector("Position"), geometry.vector("Normal")
    is_behind = gated(maximum(faces_in(), normal.z < _FACING_DOWN), glass)
    normal *= 1 - 2 * is_behind
    world = Frame(None, position * unit_m, normal)
    cover = surface_shelter(position, normal, wind_slant(), unit_m)
    facing = smoothstep(*_FACING_RAIN, dot(normal, normalize((0.0, 0.0, 1.0) - wind_slant())))
    caught = lerp(_LEE_WETNESS, 1.0, facing)
    return Footing(world, world, cover, 1 - cover.dry, caught, 1.0, is_behind)


def carried(glass: Float) -> Footing:
    """From the object's journey. One that has none stands."""
    still, number = standing(glass), object_settings().float("Alpha") - FIRST
    row = floor((number + 0.5) / IN_A_ROW)
    start = PAGES + (number - row * IN_A_ROW) * RECORD
    up, heading, rest_size = (spare_texel(start + part, row + 1) for part in range(HEADER))
    samples_a_second = up.float("Alpha")
    is_carried = (number > -0.5) * (samples_a_second > 0.0)
    moment = clamp(surface_number("rain.time_s") * samples_a_second, 0.0, SAMPLES - 1.0)
    now = spare_texel(start + HEADER + moment, row + 1, "Linear").vector()

    rest = _at_rest(still.rest, heading.vector(), up.vector(), rest_size.vector(), is_carried)
    is_blown = (now.y > 0.5) * is_carried
    remembered: tuple[Scalar, ...] = (1 - now.x, 0.0, _CARRIED_HEIGHT_M, 0.0)
    return Footing(
        rest=rest,
        flow=_leaning(rest, is_blown * _BLOWN_AHEAD, lerp(1.0, _BLOWN_UP, is_blown)),
        cover=Cover(
            *(mix(*both, is_carried) for both in zip(still.cover, remembered, strict=True))
        ),
        in_rain=mix(still.in_rain, now.z, is_carried),
        caught=maximum(still.caught * (1 - is_carried), _CARRIED_FACING * is_carried),
        running=mix(1.0, abs(2 * now.y - 1), is_carried),
        is_behind=still.is_behind,
    )


def _at_rest(world: Frame, heading: Vector, up: Vector, size: Vector, is_carried: Float) -> Frame:
    """Upright and heading along X, as the object was at the start."""

    def in_world(direction: Vector | tuple[int, int, int]) -> Vector:
        spaces = {"convert_from": "OBJECT", "convert_to": "WORLD"}
        return Node("ShaderNodeVectorTransform", direction, **spaces).vector()

    units = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    scale, coordinates = (
        vector(*(length(in_world(each)) for each in units)),
        Node("ShaderNodeTexCoord"),
    )
    own = mix(
        coordinates.vector("Object"), coordinates.vector("Generated") * size, length(size) > 0.0
    )
    local = (heading, cross(up, heading), up)
    place = vector(*(dot(own * scale, axis) for axis in local)) * meters_per_unit()
    x, y, z = (
        mix(unit, in_world(axis / scale), is_carried)
        for unit, axis in zip(units, local, strict=True)
    )
    normal = vector(*(dot(world.normal, axis) for axis in (x, y, z)))
    return Frame((x, y, z), mix(world.place, place, is_carried), normal)


def _leaning(frame: Frame, sine: Float, cosine: Float) -> Frame:
    """With its Z tipped toward its X."""
    local = (vector(cosine, 0, -sine), vector(0, 1, 0), vector(sine, 0, cosine))
    x, y, z = map(frame.to_world, local)
    place, normal = (vector(*(dot(each, axis) for axis in local)) for each in frame[1:])
    return Frame((x, y, z), place, normal)
