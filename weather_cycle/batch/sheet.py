"""The contact sheet: the shot at a glance, each tile labelled with its clock time."""

import math
from collections.abc import Sequence
from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Scene, StripsTopLevel, TextStrip

from ..rig.blender.frames import pace_of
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


class Tile(NamedTuple):
    path: Path
    caption: str
    marks: Sequence[tuple[str, float, float]] = ()  # text at a place, in shares of the tile


def write_sheet(scene: Scene, frames: Sequence[int], folder: OutputFolder) -> None:
    shown = np.linspace(0, len(frames) - 1, min(len(frames), MAX_TILES)).round().astype(int)
    tiles = [Tile(folder.frame(frames[n]), _caption(scene, frames[n])) for n in shown]
    columns = min(MAX_COLUMNS, math.ceil(math.sqrt(len(shown))))
    write_grid(scene, tiles, frame_size_px(scene), columns, folder.sheet)


def write_grid(
    scene: Scene,
    tiles: Sequence[Tile],
    size_px: tuple[int, int],
    columns: int,
    path: Path,
    long_side_px: int = TILE_LONG_SIDE_PX,
) -> None:
    """Pictures of one size, each over its caption."""
    scale = long_side_px / max(size_px)
    tile_width, tile_height = (round(side * scale) for side in size_px)
    cell_width, cell_height = tile_width + GAP_PX, tile_height + LABEL_HEIGHT_PX
    width, height = columns * cell_width, math.ceil(len(tiles) / columns) * cell_height
    # Above every tile: the sequencer culls any text below a tile that covers the centre.
    text_channels = count(len(tiles) + 1)

    with edit_scene(scene, (width, height)) as edit:
        edit.render.pixel_aspect_x = edit.render.pixel_aspect_y = 1
        strips = edit.sequence_editor.strips
        for index, tile in enumerate(tiles):
            row, column = divmod(index, columns)
            centre_x, bottom_y = (column + 0.5) * cell_width, height - (row + 1) * cell_height
            strip = strips.new_image(tile.path.stem, str(tile.path), index + 1, frame_start=1)
            strip.blend_type = "ALPHA_OVER"
            strip.transform.scale_x = strip.transform.scale_y = scale
            strip.transform.offset_x = centre_x - width / 2
            strip.transform.offset_y = bottom_y + (cell_height + LABEL_HEIGHT_PX - height) / 2
            for text, x, y in [
                (tile.caption, 0.5, -LABEL_HEIGHT_PX / 2 / tile_height),
                *tile.marks,
            ]:
                label = _new_label(strips, text, next(text_channels))
                x_px, y_px = centre_x + (x - 0.5) * tile_width, bottom_y + y * tile_height
                label.location = (x_px / width, (y_px + LABEL_HEIGHT_PX) / height)
        with with_receipt(path) as partial:
            render_still(edit, partial, named=path)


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
    state = keyed_timeline(scene).state(frame * pace_of(scene))
    nearest_minute = state.utc + timedelta(hours=state.utc_offset_h, seconds=30)
    return f"{nearest_minute:%H:%M}    frame {frame}"
