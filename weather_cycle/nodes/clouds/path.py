"""A ray's way through the layer of low clouds, over a round Earth."""

from typing import Annotated, NamedTuple

from ...core.clouds.cover import FLOOR, SWELL_HEIGHT, SWELL_INSET, SWELL_WAVES
from ..blender.channels import number, triple
from ..builder import (
    LEVEL,
    UP,
    Float,
    Port,
    Scalar,
    Vector,
    dot,
    length,
    maximum,
    mix,
    node_group,
    normalize,
    smoothstep,
    sqrt,
    vector,
    vector_math,
)
from .shape import Drying, Inset, Point

EARTH_KM = 6371.0
_LOWEST_SINE, _LEAST_CLEARANCE = 0.002, 0.1
_BANK_WAVES = ((0.31, -0.12), (0.07, 0.23), (-0.11, -0.09))  # radians per cloud unit
_BANK_INSET, _BANK_SLOWNESS, _BANKS_REMOTENESS = 0.045, 0.1, (0.3, 0.8)
_OVERHEAD_REACH = 2.9  # in heights of the base: the sky above 20°
_PARTING_COSINES, _PARTED_INSET = (0.8, 0.998), 0.9


class Path(NamedTuple):
    """Each rate is for a unit of height."""

    entry: Point
    heading: Vector
    climb: Annotated[Float, Port("Height gained for each unit of distance")]
    approach: Annotated[Float, Port("The distance to the entry")]
    inset: Inset
    drying: Drying


def reach(rise: Float, height: Scalar, radius: Scalar) -> Float:
    """The distance to a height above the round Earth, along a ray whose Z is `rise`."""
    along, twice = rise * radius, 2 * radius * height
    return twice / (sqrt(along * along + twice) + along)


def _drying(point: Vector) -> Float:
    phases = vector(*(dot(point, (east, north, 0.0)) for east, north in SWELL_WAVES.tolist()))
    return dot(vector_math("SINE", phases + triple("clouds.swell")).vector(), (SWELL_INSET,) * 3)


def _clearing(point: Vector) -> Float:
    """Far away, the field gathers into banks with wide lanes between them."""
    phases = vector(*(dot(point, (east, north, 0.0)) for east, north in _BANK_WAVES))
    waves = vector_math("SINE", phases + triple("clouds.swell") * _BANK_SLOWNESS).vector()
    return (dot(waves, (1, 1, 1)) + 1) * _BANK_INSET


def leaning(direction: Vector) -> Vector:
    """A direction in the field, which stands upright while the clouds lean."""
    return direction - vector(number("clouds.lean", 0), number("clouds.lean", 1), 0) * direction.z


@node_group("Cloud Path")
def cloud_path(start_km: Vector, direction: Vector) -> Path:
    """Where a ray from a place near the site enters the layer, and how it runs in it."""
    size, base, depth = (number(f"clouds.{name}") for name in ("size_km", "base", "depth"))
    start, rise = start_km / size, maximum(direction.z, _LOWEST_SINE)
    clearance = maximum(base - FLOOR - start.z, _LEAST_CLEARANCE)
    approach = reach(rise, clearance, EARTH_KM / size)
    climb = depth / (reach(rise, clearance + depth, EARTH_KM / size) - approach)
    level = direction * LEVEL
    from_site = level * approach + start * LEVEL

    # Over the whole lower sky: a quicker change would smear the clouds sideways.
    remote = 1 - base * _OVERHEAD_REACH / length(from_site)
    inset = mix(number("clouds.inset_overhead"), number("clouds.inset"), remote)
    inset += smoothstep(*_BANKS_REMOTENESS, remote) * _clearing(from_site + triple("clouds.origin"))
    from_eye = normalize(from_site + (vector(0, 0, base - FLOOR) - triple("sky.eye_km") / size))
    parting = smoothstep(*_PARTING_COSINES, dot(from_eye, triple("sky.key_direction"))) ** 3
    inset += parting * (_PARTED_INSET * number("look.keep_sun_clear"))

    entry, heading = from_site + triple("clouds.origin"), leaning(level / climb + UP)
    # The waves are so long that one value serves the whole ray.
    return Path(entry, heading, climb, approach, inset, _drying(heading * SWELL_HEIGHT + entry))
