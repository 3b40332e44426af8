"""The vertex attributes in which a water modifier tells its shader about the surroundings."""

from typing import NamedTuple

from ..builder import Float, Geometry, Node, Scalar, Vector, maximum, mix, vector
from ..builder.geometry import store
from ..precipitation.shelter import meters_per_unit

SHORE = "wc_shore"  # metres: signed distance to the nearest surface, the least it can be, depth
SHEET = "wc_sheet"  # metres to the water's own rim, metres in a unit, the flow's metres a second
FLOW = "wc_flow"  # seconds from the source, metres across, how white
HEADING = "wc_heading"  # downstream, in world space
FAR_M = 10.0
_SMALLEST_UNIT_M = 1e-9


class Shore(NamedTuple):
    distance_m: Float
    depth_m: Float
    rim_m: Float
    unit_m: Float


def marked(geometry: Geometry, name: str, x: Scalar, y: Scalar, z: Scalar) -> Geometry:
    return store(geometry, name, vector(x, y, z), "FLOAT_VECTOR")


def mark(name: str) -> Vector:
    return Node("ShaderNodeAttribute", attribute_name=name).vector("Vector")


def shore() -> Shore:
    """A mesh that has no water modifier is deep all over.

    A signed distance passes through 0 exactly on the waterline, even between vertices. Beside a
    leaf its sign also flips in open water, and there the lower bound overrules it.
    """
    field, sheet = mark(SHORE), mark(SHEET)
    unbaked = sheet.y < _SMALLEST_UNIT_M
    far_m = unbaked * FAR_M
    return Shore(
        maximum(abs(field.x), field.y) + far_m,
        field.z + far_m,
        sheet.x + far_m,
        mix(sheet.y, meters_per_unit(), unbaked),
    )
