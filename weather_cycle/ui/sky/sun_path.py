"""The sun-path overlay: on the sky in a perspective view, and as a dome in an orthographic one."""

from contextlib import suppress

import blf
import bpy
import gpu
import numpy as np
from bpy.types import Context, SpaceView3D
from gpu_extras.batch import batch_for_shader

from ...core.arrays import Array
from ...core.errors import InputError
from ...core.scene.stage import to_scene
from ...core.sky.ephemeris import direction
from ...core.sky.sun_path import sun_paths
from ...rig.lifecycle.status import is_set_up
from ...rig.timeline.jumps import here_and_now
from ...rig.timeline.live import current_state

_GOLD, _PALE = (1.0, 0.72, 0.15, 1.0), (1.0, 1.0, 1.0, 0.5)
_HORIZON = np.array([direction(azimuth, 0) for azimuth in range(0, 361, 3)])
_DOME_IN_VIEW_DISTANCES = 0.35
_handles: list[object] = []


def add_overlay() -> None:
    _handles.append(SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))


def remove_overlay() -> None:
    SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")


def _draw() -> None:
    context = bpy.context
    scene = context.scene
    shown = scene.weather_cycle.show_sun_path and context.space_data.overlay.show_overlays
    if shown and is_set_up(scene):
        with suppress(InputError):  # a mistyped time zone, which the panel names
            _draw_paths(context)


def _draw_paths(context: Context) -> None:
    paths, state = sun_paths(*here_and_now(context.scene)[:2]), current_state(context.scene)
    for path in (_HORIZON, *paths.solstices):
        _line(_on_screen(context, path), _PALE, 1.0)
    _line(_on_screen(context, paths.today), _GOLD, 2.0)
    for hour, place in enumerate(_on_screen(context, paths.hours)):
        _ring(place, 2.5)
        _label(place, f"{hour:02}:00", _GOLD)
    for letter, place in zip("NESW", _on_screen(context, _HORIZON[:-1:30]), strict=True):
        _label(place, letter, (1, 1, 1, 1))
    sun = direction(state.sun_azimuth, state.sun_elevation)
    _ring(_on_screen(context, sun[None])[0], 10)


def _on_screen(context: Context, compass: Array) -> Array:
    """Pixels, or NaN for what is behind the viewer or under the horizon."""
    view, region, north = context.region_data, context.region, context.scene.weather_cycle.north
    points = np.array([[*to_scene(each, north), 0.0] for each in compass])
    if not view.is_perspective:
        points = points * view.view_distance * _DOME_IN_VIEW_DISTANCES + (*view.view_location, 1)
    clip = points @ np.array(view.perspective_matrix).T
    depth = np.where((clip[:, 3] > 0.02) & (compass[:, 2] > -0.02), clip[:, 3], np.nan)
    return np.asarray((clip[:, :2] / depth[:, None] + 1) / 2 * (region.width, region.height))


def _line(points: Array, color: tuple[float, ...], width_px: float) -> None:
    pairs = np.stack([points[:-1], points[1:]], axis=1)
    ends = pairs[np.isfinite(pairs).all(axis=(1, 2))].reshape(-1, 2)
    if not len(ends):
        return
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width_px * _ui_scale())
    shader.uniform_float("color", color)
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, "LINES", {"pos": [(x, y, 0) for x, y in ends]}).draw(shader)
    gpu.state.blend_set("NONE")


def _ring(centre: Array, radius_px: float) -> None:
    _line(centre + _HORIZON[::6, :2] * radius_px * _ui_scale(), _GOLD, 2.0)


def _label(place: Array, text: str, color: tuple[float, float, float, float]) -> None:
    if np.isfinite(place).all():
        x, y = place + 6 * _ui_scale()
        blf.size(0, 12 * _ui_scale())
        blf.color(0, *color)
        blf.enable(0, blf.SHADOW)
        blf.shadow(0, 6, 0, 0, 0, 0.7)
        blf.position(0, x, y, 0)
        blf.draw(0, text)
        blf.disable(0, blf.SHADOW)


def _ui_scale() -> float:
    return float(bpy.context.preferences.system.ui_scale)
