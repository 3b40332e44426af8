"""What swaying plants, blown leaves and the force field need at one frame."""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from ..arrays import Array, smoothstep
from ..scene.stage import Look, Stage
from ..state import State

FOLIAGE_CHANNELS: dict[str, dict[str, tuple[int, str]]] = {
    "wc_sway": {
        "foliage.sway": (1, "ratio"),
        "foliage.detail_heights": (1, "ratio"),
        "foliage.most_bent": (1, "number"),
        "foliage.leaves": (1, "number"),
    },
    "wc_leaves": {"foliage.leaf_color": (3, "ratio")},
    "wc_force": {"foliage.force": (1, "strength"), "foliage.force_turn": (1, "radian")},
}

LEAVES_LIFT_M_S, LEAVES_ALL_FLY_M_S = 7.0, 18.0  # Beaufort 4 to 8
_FORCE_PER_M2_S2 = 30.0  # suits Blender's default cloth at 400 vertices a square metre
_WEST_DEG = 270  # a wind from there blows along +X
_LEAVES_STUCK_WETNESS, _LEAVES_BURIED_SNOW_COVER = (0.7, 0.1), (0.5, 0.0)

_Numbers = TypeVar("_Numbers", float, Array)


class Detail(NamedTuple):
    heights: float  # a plant bends within this many of its own heights from the camera
    most_bent: int  # of one object's instances
    leaves: int  # in a gale


DETAIL = {
    "DRAFT": Detail(2, 4, 600),
    "STANDARD": Detail(3, 16, 1500),
    "HIGH": Detail(6, 64, 3000),
}


class Foliage(NamedTuple):
    sway: float  # 0 in calm air, so that the nodes can skip their work
    detail_heights: float
    most_bent: int
    leaves: float  # the fraction is a leaf that is still growing into view
    leaf_color: Array
    force: float
    force_turn: float  # anticlockwise about Z, from blowing along +X


def wind_force(
    gust_m_s: _Numbers, wind_from: _Numbers, gain: _Numbers, north: _Numbers
) -> tuple[_Numbers, _Numbers]:
    """A force field's strength, which grows as drag does, and its turn about Z from +X."""
    turn_deg = _WEST_DEG - wind_from - north
    return _FORCE_PER_M2_S2 * gain * gust_m_s**2, turn_deg * (math.pi / 180)


def foliage(state: State, look: Look, stage: Stage) -> Foliage:
    detail = DETAIL[look["quality"]]
    sway = look["sway"] * (state.wind_m_s > 0)
    lifted = smoothstep(LEAVES_LIFT_M_S, LEAVES_ALL_FLY_M_S, float(state.wind_m_s))
    unburied = smoothstep(*_LEAVES_BURIED_SNOW_COVER, float(state.snow_cover))
    loose = smoothstep(*_LEAVES_STUCK_WETNESS, float(state.wetness)) * unburied
    loose *= not stage.clear_film  # they would punch holes in the plate
    force, turn = wind_force(state.gust_m_s, state.wind_direction, look["wind_force"], stage.north)
    return Foliage(
        sway=sway,
        detail_heights=detail.heights * look["sway_detail"] * (sway > 0),
        most_bent=detail.most_bent,
        leaves=detail.leaves * look["blown_leaves"] * lifted * loose,
        leaf_color=np.array(look["leaf_color"]),
        force=force,
        force_turn=turn,
    )
