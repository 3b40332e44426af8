"""Icicles, where a roof would drip. Lengths are metres."""

from ..blender.channels import number
from ..builder import Geometry, Node, lerp, minimum, node_group, noise, vector
from ..builder.geometry import index, only_if, placed, stored
from ..precipitation.splashes import LANDING, Emitters
from ..precipitation.view import random_vector
from .depth import at_rest

_LENGTH_M, _LONG_RARITY, _OF_THE_FALL = (0.03, 0.9), 3, 0.4
_CLUSTER_M, _LEAST_M = 0.9, 0.04
_ROOT_M, _ROOT_PER_M = 0.006, 0.028  # its radius
_SCATTER_M, _BELOW_THE_LIP_M = (0.04, 0.04, 0.0), 0.01
_SIDES, _RINGS, _RIPPLE = 7, 14, 0.9


@node_group("Icicles")
def icicles(eaves: Emitters) -> Geometry:
    """Most are short, and the long ones hang in clusters."""
    position, unit_m = Node("GeometryNodeInputPosition").vector(), number("stage.meters_per_unit")
    shape = {
        "Vertices": _SIDES,
        "Side Segments": _RINGS,
        "Radius Top": 1.0,
        "Radius Bottom": 0.0,
        "Depth": 1.0,
    }
    ripple = 1 + _RIPPLE * (noise(position * (0.2, 0.2, 9.0), 1.0) - 0.5)
    spike = placed(
        Node("GeometryNodeMeshCone", named=shape).geometry(),
        position * vector(ripple, ripple, 1) - (0.0, 0.0, 1.0),
    )

    random = random_vector(index(), draw=40)
    cluster = 2 * noise(position * unit_m, 1 / _CLUSTER_M, detail=0.0)
    length_m = lerp(*_LENGTH_M, (random.z * cluster) ** _LONG_RARITY) * number("state.icicles")
    length_m = minimum(length_m, (position.z - stored(LANDING).float()) * unit_m * _OF_THE_FALL)
    root_m = _ROOT_M + _ROOT_PER_M * length_m
    lips = placed(
        eaves, position + ((random - 0.5) * _SCATTER_M - (0.0, 0.0, _BELOW_THE_LIP_M)) / unit_m
    )
    inputs = {
        "Points": lips,
        "Selection": length_m > _LEAST_M,
        "Instance": at_rest(spike),
        "Scale": vector(root_m, root_m, length_m) / unit_m,
    }
    return only_if(
        number("state.icicles") > 0.0, Node("GeometryNodeInstanceOnPoints", named=inputs).geometry()
    )
