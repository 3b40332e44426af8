"""The shot's weather along the top of the timeline: the sky's colour, and what falls from it."""

import numpy as np
from bpy.types import Context

from ...core.arrays import Array
from ...core.timeline.strip import weather_strip
from ...rig.blender.frames import keyed_range
from ...rig.lifecycle.status import is_live
from ...rig.timeline.cache import timeline_of
from ..blender.drawing import band, ui_scale

_RULER_PX, _HEIGHT_PX = 23, 10


def draw_weather_strip(context: Context) -> None:
    scene, region = context.scene, context.region
    if not (scene.weather_cycle.show_weather_strip and is_live(scene)):
        return
    strip = weather_strip(timeline_of(scene, scene.weather_cycle), *keyed_range(scene))
    left, right = (region.view2d.region_to_view(x, 0)[0] for x in (0, region.width))
    x = (strip.frames - left) / (right - left) * region.width
    top, height = region.height - _RULER_PX * ui_scale(), _HEIGHT_PX * ui_scale()
    band(x, top - height, top, _opaque(strip.sky))
    band(
        x, top - height, top - height * (1 - 0.6 * strip.falling**0.5), _opaque(strip.falling_color)
    )


def _opaque(colors: Array) -> Array:
    return np.column_stack([colors, np.ones(len(colors))])
