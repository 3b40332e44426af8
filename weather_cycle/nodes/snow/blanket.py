"""The snow on the ground at this frame's depth, with the tracks that have been made so far."""

from typing import Annotated

from ...core.snow.caps import MOULDED_AT_M
from ..blender.channels import number
from ..builder import (
    LEVEL,
    Float,
    Geometry,
    Node,
    Port,
    Vector,
    length,
    minimum,
    node_group,
    noise,
    saturate,
    smoothstep,
    sqrt,
    vector,
)
from ..builder.geometry import capture, joined, only_if, placed, store, stored
from .depth import HOLLOW, IS_LOOSE, at_rest, depth_m

SHARE, ROUNDING = "wc_share", "wc_rounding"
MADE_AT, SNOW_THEN = "wc_time", "wc_snow_then"

_TUCKED_IN_M = 0.01  # where it ends, it dips under the ground
_PRESSED, _DEEPEST_TRACK_M = 0.85, 0.22
_TRACK_EDGE_M, _RIM_M, _RIM_HEIGHT = (0.085, 0.04), (0.24, 0.09), 0.14
_SOFTENING_M = 0.05  # its edge widens by this as it fills
_CRUMB_M, _CRUMB_SIZE_M = 0.06, 0.07
_SUBDIVISIONS = 2


def _position() -> Vector:
    return Node("GeometryNodeInputPosition").vector()


def _freshness() -> Float:
    """Of a mark: 0 before it is made, and once snow has filled it."""
    since_m = (number("state.snow_added_cm") - stored(SNOW_THEN).float()) / 100
    is_made = stored(MADE_AT).float() < number("state.shot_time_s") + 1e-3
    return is_made * saturate(1 - since_m / _DEEPEST_TRACK_M)


def _trodden(snow: Geometry, marks: Geometry, thickness_m: Float) -> Geometry:
    """Only the faces near a mark are made fine enough to show it."""
    unit_m = number("stage.meters_per_unit")
    nearest = Node("GeometryNodeSampleNearest", marks, _position() * LEVEL).float()
    mark = Node(
        "GeometryNodeSampleIndex",
        marks,
        _position() * LEVEL + vector(0, 0, _freshness()),
        nearest,
        data_type="FLOAT_VECTOR",
    ).vector()
    distance_m = length((mark - _position()) * LEVEL) * unit_m
    face_m = sqrt(Node("GeometryNodeInputMeshFaceArea").float()) * unit_m
    parts = Node(
        "GeometryNodeSeparateGeometry", snow, distance_m < _RIM_M[0] + face_m, domain="FACE"
    )
    fine = Node("GeometryNodeSubdivideMesh", parts.geometry(), _SUBDIVISIONS).geometry()

    crumbs = noise(_position() * unit_m, 1 / _CRUMB_SIZE_M) - 0.5
    ragged_m = distance_m + _CRUMB_M * crumbs - _SOFTENING_M * (1 - mark.z)
    pit = smoothstep(*_TRACK_EDGE_M, ragged_m) * mark.z
    rim = smoothstep(*_RIM_M, distance_m) * mark.z * (_RIM_HEIGHT * (1 + 7 * crumbs))
    sunk_m = minimum(_PRESSED * thickness_m, _DEEPEST_TRACK_M) * (pit - rim * (1 - pit))
    fine, (pit, sunk_m) = capture(fine, (pit, sunk_m))
    fine = placed(store(fine, HOLLOW, pit), _position() - vector(0, 0, sunk_m / unit_m))
    return joined(fine, parts.geometry("Inverted"))


@node_group("Snow Blanket")
def snow_blanket(
    ground: Annotated[Geometry, Port("The bare ground, and a vertex for each mark")],
) -> Geometry:
    """Deep snow rounds what it lies on."""
    parts = Node("GeometryNodeSeparateGeometry", ground, stored(IS_LOOSE).float())
    thickness_m = depth_m() * stored(SHARE).float()
    rounding = stored(ROUNDING).float() * saturate(thickness_m / MOULDED_AT_M)
    tuck_m = _TUCKED_IN_M * (stored(SHARE).float() < 1e-3)
    rise = (thickness_m - tuck_m) / number("stage.meters_per_unit") + rounding
    snow = placed(parts.geometry("Inverted"), _position() + vector(0, 0, rise))

    marks = Node("GeometryNodeMeshToPoints", parts.geometry(), _freshness() > 0.0).geometry()
    is_trodden = Node("GeometryNodeAttributeDomainSize", marks, component="POINTCLOUD").float() > 0
    shown = only_if(is_trodden, _trodden(snow, marks, thickness_m), otherwise=snow)
    return only_if(depth_m() > 0.0, at_rest(shown))
