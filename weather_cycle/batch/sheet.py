"""The contact sheet: the shot at a glance, each tile labelled with its clock time."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import cast

import numpy as np
from bpy.types import Scene, StripsTopLevel, TextStrip

from ..rig.timeline.cache import keyed_timeline
from .edit import edit_scene
from .frames import render_still
from .output import OutputFolder
from .picture import frame_size_px
from .receipts import with_receipt

MAX_TILES = 24
MAX_COLUMNS = 4
TILE_LONG_SIDE_PX = 480
GAP_PX = 4
LABEL_HEIGHT_PX = 24


def write_sheet(scene: Scene, frames: Sequence[int], folder: OutputFolder) -> None:
    shown = np.linspace(0, len(frames) - 1, min(len(frames), MAX_TILES)).round().astype(int)
    columns = min(MAX_COLUMNS, math.ceil(math.sqrt(len(shown))))
    rows = math.ceil(len(shown) / columns)
    frame_width, frame_height = frame_size_px(scene)
    scale = TILE_LONG_SIDE_PX / max(frame_width, frame_height)
    cell_width = round(frame_width * scale) + GAP_PX
    cell_height = round(frame_height * scale) + LABEL_HEIGHT_PX
    width, height = columns * cell_width, rows * cell_height

    with edit_scene(scene, (width, height)) as edit:
        strips = edit.sequence_editor.strips
        for index, place in enumerate(shown):
            frame = frames[place]
            row, column = divmod(index, columns)
            centre_x, bottom_y = (column + 0.5) * cell_width, height - (row + 1) * cell_height
            tile = strips.new_image(
                str(frame), str(folder.frame(frame)), channel=index + 1, frame_start=1
            )
            tile.blend_type = "ALPHA_OVER"
            tile.transform.scale_x = tile.transform.scale_y = scale
            tile.transform.offset_x = centre_x - width / 2
            tile.transform.offset_y = bottom_y + (cell_height + LABEL_HEIGHT_PX - height) / 2
            # Above every tile: the sequencer culls any text below a tile that covers the centre.
            label = _new_label(strips, _caption(scene, frame), channel=MAX_TILES + index + 1)
            label.location = (centre_x / width, (bottom_y + LABEL_HEIGHT_PX / 2) / height)
        with with_receipt(folder.sheet) as partial:
            render_still(edit, partial, named=folder.sheet)


def _new_label(strips: StripsTopLevel, text: str, channel: int) -> TextStrip:
    label = cast(
        TextStrip, strips.new_effect(text, "TEXT", channel=channel, frame_start=1, length=1)
    )
    label.text = text
    label.font_size = LABEL_HEIGHT_PX * 0.65
    label.anchor_x = label.anchor_y = "CENTER"
    label.blend_type = "ALPHA_OVER"
    return label


def _caption(scene: Scene, frame: int) -> str:
    state = keyed_timeline(scene).state(frame)
    nearest_minute = state.utc + timedelta(hours=state.utc_offset_h, seconds=30)
    return f"{nearest_minute:%H:%M}    frame {frame}"
