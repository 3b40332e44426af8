"""The shape of the low clouds, as a distance: cumulus, a sheet, and billows on both.

Lengths are in cloud units. A point's X and Y are in the drifting field, and its Z is the height
in the layer. This runs dozens of times for each ray, so it is written for few nodes.
"""

from typing import Annotated, NamedTuple

from ...core.clouds.atlas import BILLOWS, CUMULUS, DEEPEST, DISTANCE_RANGE, KNEE
from ...core.clouds.cover import FLOOR, SHEET_PER_DEVIATION, SWELL_INSET, SWELL_SINKING, SWELL_WAVES
from ...core.patterns import DEVIATIONS
from ..blender.channels import number, triple
from ..builder import (
    Float,
    Node,
    Port,
    Scalar,
    Vector,
    dot,
    fract,
    linearstep,
    maximum,
    minimum,
    node_group,
    saturate,
    scalar_math,
    vector,
    vector_math,
)
from .voxels import voxel

Point = Annotated[Vector, Port("A place in the layer, in cloud units")]
Inset = Annotated[Float, Port("Shrinks the clouds, which sets the cover")]
Seed = Annotated[Float, Port("Another number gives other billows")]
Fineness = Annotated[Float, Port("How much of the finest billows to draw", 0, 1)]

_FLOOR_SLOPE = 1.15  # so the billows move a base less than a side
_BASE_ROUNDING, _CEILING_MARGIN = 0.06, 0.08
_TOP_LEVEL = CUMULUS.slices - 1.001
_FINE_FREQUENCY, _FINE_SHARE = 3.37, 0.48
# Low in a cloud its billows are drawn out into shreds. Its towers keep theirs round.
_TEARING, _SHEARING, _TORN_HEIGHTS = (0.08, 0.055, 0.03), (-0.2, -0.1, -0.15), (0.85, 0.0)
_MEAN_BULGE, _SEED_STEP = 0.3, (1.137, 2.291, 0.573)
_VIGOUR, _LEAST_WATER = 0.26, 0.02
_VIGOUR_PER_HEIGHT, _VIGOUR_PER_DEVIATION, _VIGOUR_PER_DEPTH = 0.6, 0.14, 3.2


class Probe(NamedTuple):
    distance: Annotated[Float, Port("Negative inside a cloud")]
    vigour: Annotated[Float, Port("0 in a dying wisp, 1 in a growing tower", 0, 1)]


class Outline(NamedTuple):
    distance: Annotated[Float, Port("Negative inside a cloud")]
    thickness: Annotated[Float, Port("Of the sheet, in deviations")]


def drying_at(point: Vector) -> Float:
    """Three long waves, which shrink and lower the clouds here for a while."""
    east, north = (tuple(each) for each in SWELL_WAVES.T.tolist())
    phases = point.x * east + (point.y * north + triple("clouds.swell"))
    return dot(vector_math("SINE", phases).vector(), (SWELL_INSET,) * 3)


@node_group("Cloud Outline")
def cloud_outline(point: Point, inset: Inset) -> Outline:
    """The clouds without their billows."""
    height, depth, relief = point.z, number("clouds.depth"), number("clouds.relief")
    drying = drying_at(point)
    level = saturate((drying * SWELL_SINKING + height) / depth) * _TOP_LEVEL
    stored, blue = voxel(CUMULUS, point / CUMULUS.tile, level)
    thickness = blue * DEVIATIONS - DEVIATIONS / 2
    shrinking = inset + drying
    cumulus = DISTANCE_RANGE**stored * KNEE + (
        height * number("clouds.taper") + (shrinking - (KNEE + DEEPEST))
    )
    floor = (thickness * -relief + FLOOR - height) * _FLOOR_SLOPE
    rounded = scalar_math("SMOOTH_MAX", cumulus, floor, _BASE_ROUNDING)
    lift = number("clouds.sheet_lift")
    sheet_top = thickness * -SHEET_PER_DEVIATION + height
    sheet_top += shrinking + (number("clouds.sheet_inset") - lift - FLOOR)
    sheet = maximum(sheet_top, floor + lift * _FLOOR_SLOPE)
    ceiling = height + (_CEILING_MARGIN - depth)
    return Outline(maximum(minimum(rounded, sheet), ceiling), thickness)


def billows(point: Vector, frequency: float) -> Float:
    """From 0 on a lobe to 1 in a crease. They rise through the cloud as it ages."""
    per_unit = frequency / BILLOWS.tile
    tiles = point * per_unit + vector(0, 0, number("clouds.boil") * -per_unit)
    return voxel(BILLOWS, tiles, fract(tiles.z) * BILLOWS.slices)[0]


def seeded(point: Vector, seed: Float) -> Vector:
    """Another place among the billows."""
    return seed * _SEED_STEP + point


def bulges(point: Vector, cells: float, height: float) -> Float:
    """Round thermals with creases between them, for clouds far larger than their billows."""
    risen = point - vector(0, 0, number("clouds.boil"))
    away = Node("ShaderNodeTexVoronoi", named={"Vector": risen, "Scale": cells}).float("Distance")
    return (away * away - _MEAN_BULGE) * height


def vigour_at(point: Vector, outline: Outline) -> Float:
    """Water gathers as air rises, and a cloud is thin where only its billows reach."""
    vigour = point.z * _VIGOUR_PER_HEIGHT + (outline.thickness * _VIGOUR_PER_DEVIATION + _VIGOUR)
    return saturate(outline.distance * -_VIGOUR_PER_DEPTH + vigour)


def water(vigour: Float) -> Float:
    return vigour * vigour + _LEAST_WATER


@node_group("Cloud Distance")
def cloud_distance(point: Point, inset: Inset) -> Probe:
    """The distance to the clouds, with their billows."""
    lobes, outline = number("clouds.lobes") * DEVIATIONS, cloud_outline(point, inset)
    vigour = vigour_at(point, outline)
    lowness = linearstep(*_TORN_HEIGHTS, point.z)
    point += (_TEARING * outline.thickness + _SHEARING) * (lowness * lowness)
    return Probe(billows(point, 1) * lobes + (outline.distance - lobes / 2), vigour)


@node_group("Fine Cloud Distance")
def fine_cloud_distance(point: Point, inset: Inset, fineness: Fineness) -> Probe:
    """The distance to the clouds, with billows on their billows."""
    lobes = number("clouds.lobes") * (DEVIATIONS * _FINE_SHARE) * fineness
    distance, vigour = cloud_distance(point, inset)
    point *= fineness > 0.0  # reading one texel over and over is far quicker
    return Probe(billows(point, _FINE_FREQUENCY) * lobes + (distance - lobes / 2), vigour)


def firmness(here: Probe, crispness: Scalar) -> Float:
    """The share of the full density."""
    skin = saturate(here.distance * -crispness)
    return skin * skin * water(here.vigour)
