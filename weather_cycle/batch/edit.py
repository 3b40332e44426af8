"""A scratch scene in which Blender's sequencer assembles finished frames."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Scene

from ..rig.blender.scratch import scratch_scene
from ..rig.blender.typed import prefer_view
from ..rig.scene.stage import PLAIN_VIEWS

_VIEW_SETTINGS = (
    "view_transform",
    "look",
    "exposure",
    "gamma",
    "use_white_balance",
    "white_balance_temperature",
    "white_balance_tint",
)


@contextmanager
def edit_scene(source: Scene, size_px: tuple[int, int]) -> Iterator[Scene]:
    """An empty edit, in which frames of `source` look as they do in `source`."""
    sounds = bpy.data.sounds
    before = set(sounds)
    with scratch_scene("Weather Cycle Edit") as edit:
        edit.sequence_editor_create()
        edit.render.resolution_x, edit.render.resolution_y = size_px
        edit.render.resolution_percentage = 100
        edit.render.fps, edit.render.fps_base = source.render.fps, source.render.fps_base
        edit.render.dither_intensity = 0
        edit.render.image_settings.color_mode = "RGB"
        edit.render.pixel_aspect_x = source.render.pixel_aspect_x
        edit.render.pixel_aspect_y = source.render.pixel_aspect_y
        _match_colors(edit, source)
        yield edit
    bpy.data.batch_remove(list(set(sounds) - before))


def _match_colors(edit: Scene, source: Scene) -> None:
    output = source.render.image_settings
    owner = output if output.color_management == "OVERRIDE" else source
    edit.display_settings.display_device = owner.display_settings.display_device
    if output.has_linear_colorspace:
        for setting in _VIEW_SETTINGS:
            setattr(edit.view_settings, setting, getattr(owner.view_settings, setting))
    else:
        prefer_view(edit, *PLAIN_VIEWS)  # a PNG has been through the view already
