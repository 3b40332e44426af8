"""Lines, words and patches over an editor, in pixels."""

from collections.abc import Sequence

import blf
import bpy
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from ...core.arrays import Array

Rgba = tuple[float, float, float, float]

WHITE, GOLD, PALE = (1.0, 1.0, 1.0, 1.0), (1.0, 0.72, 0.15, 1.0), (1.0, 1.0, 1.0, 0.5)
_TURNS_RAD = np.linspace(0, 2 * np.pi, 41)
_CIRCLE = np.column_stack([np.cos(_TURNS_RAD), np.sin(_TURNS_RAD)])


def ui_scale() -> float:
    return float(bpy.context.preferences.system.ui_scale)


def line(points: Array, color: Rgba, width_px: float) -> None:
    """It breaks at a NaN."""
    pairs = np.stack([points[:-1], points[1:]], axis=1)
    ends = pairs[np.isfinite(pairs).all(axis=(1, 2))].reshape(-1, 2)
    if not len(ends):
        return
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width_px * ui_scale())
    shader.uniform_float("color", color)
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, "LINES", {"pos": [(x, y, 0) for x, y in ends]}).draw(shader)
    gpu.state.blend_set("NONE")


def ring(centre: Array, radius_px: float, color: Rgba, width_px: float = 2.0) -> None:
    line(centre + _CIRCLE * radius_px * ui_scale(), color, width_px)


def band(x: Array, low: Array | float, high: Array | float, colors: Sequence[Rgba] | Array) -> None:
    """Between two heights, with a colour at each X."""
    heights = np.column_stack([low + x * 0.0, high + x * 0.0]).ravel()
    corners = np.column_stack([np.repeat(x, 2), heights, heights * 0.0]).tolist()
    shader = gpu.shader.from_builtin("SMOOTH_COLOR")
    gpu.state.blend_set("ALPHA")
    vertices = {"pos": corners, "color": np.repeat(colors, 2, axis=0).tolist()}
    batch_for_shader(shader, "TRI_STRIP", vertices).draw(shader)
    gpu.state.blend_set("NONE")


def label(place: Array, text: str, color: Rgba = WHITE) -> None:
    if np.isfinite(place).all():
        x, y = place + 6 * ui_scale()
        blf.size(0, 12 * ui_scale())
        blf.color(0, *color)
        blf.enable(0, blf.SHADOW)
        blf.shadow(0, 6, 0, 0, 0, 0.7)
        blf.position(0, x, y, 0)
        blf.draw(0, text)
        blf.disable(0, blf.SHADOW)
