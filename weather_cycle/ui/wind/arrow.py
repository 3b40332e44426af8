"""The wind as an arrow on a compass, which is turned so that the view looks up it."""

import math

import numpy as np
from bpy.types import Context

from ...core.arrays import Array
from ...core.timeline.readout import wind_text
from ...core.timeline.weather import wind_from
from ...rig.timeline.live import current_state
from ..blender.drawing import PALE, label, line, ring, ui_scale
from ..blender.layout import is_tab_open

_RADIUS_PX, _CENTRE_PX = 34, (120, 80)
_SHORTEST, _HEAD, _HEAD_DEG = 0.35, 0.35, 28.0  # lengths are in radii
_BLUE = (0.45, 0.8, 1.0, 1.0)


def draw_wind(context: Context) -> None:
    scene = context.scene
    if not (scene.weather_cycle.show_wind and is_tab_open(context)):
        return
    state, centre = current_state(scene), np.array(_CENTRE_PX) * ui_scale()
    right = context.region_data.view_matrix[0]
    north = scene.weather_cycle.north + math.degrees(math.atan2(right[1], right[0]))

    def toward(bearing: float) -> Array:
        turn = math.radians(bearing + north)
        return np.multiply([math.sin(turn), math.cos(turn)], _RADIUS_PX * ui_scale())

    ring(centre, _RADIUS_PX, PALE, 1.0)
    label(centre + toward(0) * 1.25 - 10 * ui_scale(), "N")
    label(centre + np.array([-60, -72]) * ui_scale(), wind_text(state), _BLUE)
    if state.wind_m_s:
        upwind, reach = state.wind_direction, min(_SHORTEST + wind_from(state.wind_m_s), 1.0)
        tip = centre - toward(upwind) * reach
        left, other = (tip + toward(upwind + side) * _HEAD for side in (-_HEAD_DEG, _HEAD_DEG))
        line(np.array([2 * centre - tip, tip, left, tip, other]), _BLUE, 3.0)
