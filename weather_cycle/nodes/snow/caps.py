"""Caps of snow: moulded once from balls, then scaled to each frame's depth and put in place."""

from typing import Annotated

from ...core.snow.caps import MOULDED_AT_M
from ..blender.channels import number
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Socket,
    Vector,
    lerp,
    minimum,
    node_group,
    noise,
    smoothstep,
    sqrt,
    vector,
)
from ..builder.geometry import capture, keep, only_if, placed, store, stored
from .depth import IS_LOOSE, at_rest, depth_m

RADIUS, LIFT = "wc_radius", "wc_lift"
FOOT, HEIGHT, KIND, SHEDS = "wc_foot", "wc_height", "wc_kind", "wc_sheds"
AXES, DRIFT, SHOWN_S = ("wc_x", "wc_y", "wc_z"), "wc_drift", "wc_shown"

_SMOOTHING_PASSES, _SWELL_VOXELS = 5, 0.15
# Its edges break away, in the layers that it fell in.
_LUMP_M, _STRATA, _RAGGED_M, _RAGGED_UP = 0.2, (1.0, 1.0, 1.8), (0.025, 0.2), (0.8, 0.25)
_HIDDEN_UP, _BROAD_HEIGHT = -0.4, 0.6
_HIDDEN_RISE_M = 0.01
_SHEDDING_WIND_M_S, _LEFT_IN_A_GALE = (5.0, 11.0), 0.02


def _position() -> Vector:
    return Node("GeometryNodeInputPosition").vector()


def _blurred(value: Vector) -> Vector:
    return Node(
        "GeometryNodeBlurAttribute", value, _SMOOTHING_PASSES, data_type="FLOAT_VECTOR"
    ).vector()


@node_group("Snow Mould")
def mould(
    feet: Annotated[Geometry, Port("A vertex under each ball, in metres")], voxel_m: Float
) -> Geometry:
    """The smooth skin of the balls. Each vertex knows its foot, and the cap's height there."""
    radius = stored(RADIUS).float()
    centre = _position() + vector(0, 0, stored(LIFT).float())
    balls = Node("GeometryNodeMeshToPoints", feet, None, centre).geometry()
    grid = Node("GeometryNodePointsToSDFGrid", balls, radius, voxel_m).socket()
    skin = Node("GeometryNodeGridToMesh", grid, voxel_m * _SWELL_VOXELS, 0.0).geometry()
    nearest = Node("GeometryNodeSampleNearest", balls).float()
    skin, (nearest,) = capture(skin, [nearest])
    foot, size = (
        _blurred(
            Node("GeometryNodeSampleIndex", feet, each, nearest, data_type="FLOAT_VECTOR").vector()
        )
        for each in (_position(), vector((radius + stored(LIFT).float()) / 2, 0, 0))
    )
    skin = store(store(skin, FOOT, foot, "FLOAT_VECTOR"), HEIGHT, size.x * (2 / MOULDED_AT_M))
    skin = placed(skin, _blurred(_position()))
    outward = Node("GeometryNodeInputNormal").vector()
    lumps = noise(_position() * _STRATA, 1 / _LUMP_M, detail=2.0, roughness=0.65) - 0.5
    raggedness_m = lerp(*_RAGGED_M, smoothstep(*_RAGGED_UP, outward.z))
    skin = placed(
        skin, _position() + outward * (lumps * raggedness_m * sqrt(stored(HEIGHT).float()))
    )
    height, rise = stored(HEIGHT).float(), (_position() - stored(FOOT, "FLOAT_VECTOR").vector()).z
    is_under = Node("GeometryNodeInputNormal").vector().z < _HIDDEN_UP
    is_hidden = is_under * (height > _BROAD_HEIGHT) * (rise < _HIDDEN_RISE_M)
    return keep(skin, 1 - is_hidden, "FACE")


def _placing() -> Socket:
    """The matrix that a loose vertex holds, carried on through the frame for motion blur."""
    since_s = number("state.shot_time_s") - stored(SHOWN_S, "FLOAT_VECTOR").vector().z
    place = _position() + stored(DRIFT, "FLOAT_VECTOR").vector() * since_s
    columns = [*(stored(axis, "FLOAT_VECTOR").vector() for axis in AXES), place]
    return Node(
        "FunctionNodeCombineMatrix", *(n for c in columns for n in (c.x, c.y, c.z, None))
    ).socket()


@node_group("Snow Caps")
def snow_caps(
    moulded: Annotated[Geometry, Port("Each kind of cap, and a vertex for each copy")],
) -> Geometry:
    """A narrow cap soon stops growing. A gale shakes the snow from trees."""
    parts = Node("GeometryNodeSeparateGeometry", moulded, stored(IS_LOOSE).float())
    foot, height = stored(FOOT, "FLOAT_VECTOR").vector(), minimum(stored(HEIGHT).float(), 1.0)
    shaken = stored(SHEDS).float() * smoothstep(*_SHEDDING_WIND_M_S, number("wind.mean_m_s"))
    depth = depth_m() / MOULDED_AT_M * lerp(1.0, _LEFT_IN_A_GALE, shaken)
    scale = depth / (height + depth * (1 - height))
    spread = minimum(scale, sqrt(scale))
    grown = placed(
        parts.geometry("Inverted"), foot + (_position() - foot) * vector(spread, spread, scale)
    )
    kind = stored(KIND).float()
    kinds = Node("GeometryNodeSplitToInstances", at_rest(grown), None, kind).geometry()

    shown_s, now_s = stored(SHOWN_S, "FLOAT_VECTOR").vector(), number("state.shot_time_s")
    is_now = (now_s > shown_s.x) * (1 - (now_s > shown_s.y))
    copies = Node(
        "GeometryNodeInstanceOnPoints", parts.geometry(), is_now, kinds, True, kind
    ).geometry()
    return only_if(
        depth_m() > 0.0,
        Node("GeometryNodeSetInstanceTransform", copies, None, _placing()).geometry(),
    )
