"""Directions in the sky, as places in a 3D view."""

import numpy as np
from bpy.types import Context

from ...core.arrays import Array
from ...core.scene.stage import to_scene

_DOME_IN_VIEW_DISTANCES = 0.35
_JUST_BELOW = -0.02


def on_screen(
    context: Context, compass: Array, turn: float = 0.0, lowest: float = _JUST_BELOW
) -> Array:
    """Pixels, or NaN for what is behind the viewer or under the horizon.

    They lie on the sky in a perspective view, and on a dome in an orthographic one.
    """
    view, region, north = context.region_data, context.region, context.scene.weather_cycle.north
    axes = np.array([to_scene(axis, north + turn) for axis in np.eye(3)])
    points = np.column_stack([compass @ axes, np.zeros(len(compass))])
    if not view.is_perspective:
        points = points * view.view_distance * _DOME_IN_VIEW_DISTANCES + (*view.view_location, 1)
    clip = points @ np.array(view.perspective_matrix).T
    depth = np.where((clip[:, 3] > 0.02) & (compass[:, 2] > lowest), clip[:, 3], np.nan)
    return np.asarray((clip[:, :2] / depth[:, None] + 1) / 2 * (region.width, region.height))
