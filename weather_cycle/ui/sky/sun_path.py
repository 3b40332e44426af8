"""The sun's path over the 3D view, and the handle that drags the sun along it."""

from contextlib import suppress
from functools import partial

import numpy as np
from bpy.types import Context, GizmoGroup
from mathutils import Matrix

from ...core.arrays import Array
from ...core.errors import InputError
from ...core.sky.ephemeris import direction
from ...core.sky.sun_path import sun_paths
from ...rig.blender.viewport import on_screen
from ...rig.timeline.jumps import here_and_now
from ...rig.timeline.live import current_state
from ..blender.drawing import GOLD, PALE, label, line, ring
from ..blender.layout import is_tab_open

_HORIZON = np.array([direction(azimuth, 0) for azimuth in range(0, 361, 3)])
_HANDLE_PX, _LOWEST_HANDLE_SINE = 13, -0.2


def draw_sun_path(context: Context) -> None:
    if not _is_shown(context):
        return
    paths = sun_paths(*here_and_now(context.scene)[:2])
    turned = partial(on_screen, context, turn=context.scene.weather_cycle.sun_turn)
    for path in (_HORIZON, *paths.solstices):
        line(turned(path), PALE, 1.0)
    line(turned(paths.today), GOLD, 2.0)
    for hour, place in enumerate(turned(paths.hours)):
        ring(place, 2.5, GOLD)
        label(place, f"{hour:02}:00", GOLD)
    for letter, place in zip("NESW", on_screen(context, _HORIZON[:-1:30]), strict=True):
        label(place, letter)
    ring(_sun_on_screen(context), _HANDLE_PX, GOLD)


class SunHandle(GizmoGroup):
    bl_idname, bl_label = "WEATHERCYCLE_GGT_sun", "Sun"
    bl_space_type, bl_region_type = "VIEW_3D", "WINDOW"
    bl_options = {"PERSISTENT", "SCALE"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _is_shown(context)

    def setup(self, _context: Context) -> None:
        handle = self.gizmos.new("GIZMO_GT_button_2d")
        handle.target_set_operator("weather_cycle.drag_sun")
        handle.icon, handle.draw_options = "LIGHT_SUN", {"BACKDROP"}
        handle.color, handle.alpha, handle.scale_basis = GOLD[:3], 0.35, _HANDLE_PX
        handle.color_highlight, handle.alpha_highlight = GOLD[:3], 0.9

    def draw_prepare(self, context: Context) -> None:
        handle, place = self.gizmos[0], _sun_on_screen(context)
        handle.hide = not np.isfinite(place).all()
        if not handle.hide:
            handle.matrix_basis = Matrix.Translation((*place, 0))


def _is_shown(context: Context) -> bool:
    controls = context.scene.weather_cycle
    return controls.show_sun_path and not controls.keep_world and is_tab_open(context)


def _sun_on_screen(context: Context) -> Array:
    """In twilight too, so that it can be dragged back up."""
    with suppress(InputError):
        state = current_state(context.scene)
        sun = direction(state.sun_azimuth, state.sun_elevation)
        return np.asarray(on_screen(context, sun[None], lowest=_LOWEST_HANDLE_SINE)[0])
    return np.full(2, np.nan)
