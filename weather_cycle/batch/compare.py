"""Whether two frames would pass for neighbours in one shot."""

import tempfile
from pathlib import Path

from bpy.types import Scene

from ..core.arrays import Array
from ..rig.blender.pictures import read_pixels
from .edit import edit_scene
from .frames import render_still
from .picture import frame_size_px

_BLOCKS = (12, 8)  # across and down: each is a mean, so that noise does not count
_MOST_DIFFERENCE = 0.02  # of white, in any block as it is displayed


def look_alike(first: Path, second: Path, scene: Scene) -> bool:
    return bool(abs(_blocks(first, scene) - _blocks(second, scene)).max() < _MOST_DIFFERENCE)


def _blocks(frame: Path, scene: Scene) -> Array:
    """Through the sequencer, which reads every format that a frame can have."""
    with tempfile.TemporaryDirectory() as scratch, edit_scene(scene, frame_size_px(scene)) as edit:
        edit.sequence_editor.strips.new_image("Frame", str(frame), channel=1, frame_start=1)
        render_still(edit, shown := Path(scratch, "shown.png"))
        return read_pixels(shown, _BLOCKS)
