"""A ray's way through the layer of low clouds, over a round Earth, from any height."""

from typing import Annotated, NamedTuple

from ...core.clouds.altitude import EARTH_KM
from ...core.clouds.cover import FLOOR
from ...core.clouds.patches import PATCH_HEIGHT, PATCH_NAMES
from ...core.needs import Need
from ..blender.channels import number, pair, triple
from ..blender.images import pattern
from ..blender.needs import if_needed
from ..builder import (
    LEVEL,
    Float,
    Port,
    Scalar,
    Vector,
    clamp,
    compiled_apart,
    dot,
    exp,
    gated,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    smoothstep,
    sqrt,
    vector,
    vector_math,
)
from .shape import Inset, Point

Lapped = Annotated[Float, Port("1 for the clouds as they were a lap, or an exposure, ago", 0, 1)]

_LOWEST_SINE, _LONGEST_SPAN, _TINY = 0.002, 40.0, 1e-6
_BANK_WAVES = ((0.31, -0.12), (0.07, 0.23), (-0.11, -0.09))  # radians per cloud unit
_BANK_INSET, _BANK_SLOWNESS, _BANKS_REMOTENESS = 0.045, 0.1, (0.3, 0.8)
_FAR_ABOVE_AIR, _BANKS_FROM_ABOVE = (0.35, 0.7), 1.3  # shares of the air that are left below
_OVERHEAD_REACH = 2.9  # in heights of the base: the sky above 20°
_PARTING_COSINES, _PARTED_INSET = (0.8, 0.998), 0.9
_PATCH_EDGE_RADII, _CROWDED_INSET, _BARE_INSET, _TAKES_HOLD = (3.4, 0.3), -0.42, 0.25, 8.0
_EDGE_POWERS, _RAGGED_TILE, _RAGGEDNESS = (2.0, 1.0), 9.0, 0.3


class Path(NamedTuple):
    entry: Point
    heading: Annotated[Vector, Port("For each unit of distance")]
    span: Annotated[Float, Port("From the entry to the way out")]
    approach: Annotated[Float, Port("The distance to the entry")]
    inset: Inset
    sealed: Annotated[Float, Port("1 if it must find no gap", 0, 1)]

    def at(self, along: Scalar) -> Vector:
        return self.heading * along + self.entry

    def crossing(self, height: Scalar) -> Float:
        """How far along it comes nearest to a height in the layer."""
        return clamp((-self.entry.z + height) / self.heading.z, 0, self.span)


def reach(rise: Float, height: Scalar, radius: Scalar) -> Float:
    """The distance to a height above the round Earth, along a ray whose Z is `rise`."""
    along, twice = rise * radius, 2 * radius * height
    return twice / (sqrt(along * along + twice) + along)


def _descent(rise: Float, drop: Float, radius: Float) -> tuple[Float, Float]:
    """The distance down to a height, and whether the Earth lets the ray get there."""
    along, twice = rise * -radius, 2 * radius * drop
    square = along * along - twice
    return twice / (sqrt(square) + along), (square > 0.0) * (rise < 0.0)


def _clearing(point: Vector) -> Float:
    """Far away, the field gathers into banks with wide lanes between them."""
    phases = vector(*(dot(point, (east, north, 0.0)) for east, north in _BANK_WAVES))
    waves = vector_math("SINE", phases + triple("clouds.swell") * _BANK_SLOWNESS).vector()
    return (dot(waves, (1, 1, 1)) + 1) * _BANK_INSET


def leaning(direction: Vector) -> Vector:
    """A direction in the field, which stands upright while the clouds lean."""
    return direction - pair("clouds.lean") * direction.z


class _Stretch(NamedTuple):
    approach: Float
    span: Float
    entry_height: Float
    exit_height: Float


@node_group("Through the Layer")
def _through_layer(height: Annotated[Float, Port("In the layer")], rise: Float) -> _Stretch:
    """The part of a ray that lies between the layer's bottom and its top."""
    depth, radius = number("clouds.depth"), EARTH_KM / number("clouds.size_km")
    is_below, is_above = height < 0.0, height > depth
    upward = mix(rise, maximum(rise, _LOWEST_SINE), is_below)
    from_above, comes_down = _descent(rise, height - depth, radius)
    approach = reach(upward, maximum(-height, 0), radius) + from_above * is_above * comes_down
    to_bottom, falls_out = _descent(upward, height, radius)
    along = upward * radius
    to_top = sqrt(along * along + (depth - height) * radius * 2) - along
    to_top = mix(to_top, reach(upward, depth - height, radius), upward > 0.0)
    span = (mix(to_top, to_bottom, falls_out) - approach) * mix(1.0, comes_down, is_above)
    span = clamp(span, _TINY, _LONGEST_SPAN)
    end = approach + span
    exit_height = (end / (radius * 2) + upward) * end + height
    return _Stretch(approach, span, clamp(height, 0, depth), exit_height)


class _Patched(NamedTuple):
    inset: Inset
    kept: Annotated[Float, Port("0 in a clearing", 0, 1)]


@node_group("Clearings and Banks")
def _patched(inset: Inset, place_km: Vector, in_field: Point) -> _Patched:
    """The artist's own, over the weather's cover. Their edges are ragged, and drift."""
    ragged = exp(pattern(in_field / _RAGGED_TILE, "fractal") * _RAGGEDNESS)
    kept: Float = inset * 0.0 + 1
    for source in (f"patches.{name}" for name in PATCH_NAMES):
        radii, cloud = length(place_km - pair(source)) / number(source, 2), number(source, 3)
        weight = gated(
            smoothstep(*_PATCH_EDGE_RADII, radii * ragged) ** mix(*_EDGE_POWERS, cloud > 0.0),
            abs(cloud),
        )
        near = mix(inset, minimum(inset, _BARE_INSET), weight * _TAKES_HOLD)
        inset = mix(near, mix(_PARTED_INSET, _CROWDED_INSET, cloud > 0.0), weight)
        kept = mix(kept, 0.0, gated(weight * _TAKES_HOLD, cloud < 0.0))
    return _Patched(inset, kept)


@node_group("Cloud Path")
@compiled_apart
def cloud_path(start_km: Vector, direction: Vector, lapped: Lapped) -> Path:
    """Where a ray from a place near the site enters the layer, and how it runs in it."""
    size, base = number("clouds.size_km"), number("clouds.base")
    start, level = start_km / size, direction * LEVEL
    approach, span, bottom, top = _through_layer(start.z - (base - FLOOR), direction.z)
    from_site = level * approach + start * LEVEL
    origin = triple("clouds.origin") + gated(lapped, pair("clouds.lap"))

    # Over the whole lower sky: a quicker change would smear the clouds sideways.
    remote = 1 - base * _OVERHEAD_REACH / length(from_site)
    inset = mix(number("clouds.inset_overhead"), number("clouds.inset"), remote)
    far_above = smoothstep(*_FAR_ABOVE_AIR, number("altitude.air_below")) * _BANKS_FROM_ABOVE
    banked = smoothstep(*_BANKS_REMOTENESS, remote) * (1 - number("altitude.aloft") + far_above)
    inset += banked * _clearing(from_site + origin)
    from_eye = normalize(from_site + (vector(0, 0, base - FLOOR) - triple("sky.eye_km") / size))
    parting = smoothstep(*_PARTING_COSINES, dot(from_eye, triple("sky.key_direction"))) ** 3
    inset += parting * (_PARTED_INSET * number("look.keep_sun_clear"))

    upright = Path(
        from_site + vector(0, 0, bottom),
        level + vector(0, 0, (top - bottom) / span),
        *(span, approach, inset, inset),
    )
    deck = number("clouds.sheet_lift") + (FLOOR + PATCH_HEIGHT)
    at_deck = upright.at(upright.crossing(deck)) * LEVEL
    patched = _patched(inset, at_deck * size, at_deck + origin)
    inset = if_needed(Need.PATCHES, patched.inset, otherwise=inset)
    kept = if_needed(Need.PATCHES, patched.kept, otherwise=1.0)
    crosses = maximum((bottom - deck) * (top - deck) < 0.0, 1 - number("altitude.aloft"))
    entry = from_site + origin + leaning(vector(0, 0, bottom))
    sealed = gated(kept * crosses, number("clouds.sealed"))
    return Path(entry, leaning(upright.heading), span, approach, inset, sealed)
