"""The sky as the camera alone sees it: its grade, and its perspective behind an elevation."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from ..scene.stage import Look, Stage

_VIEW_WIDTH = 36 / 35  # of the lens that an orthographic camera borrows
_LEVEL_SINES = (0.17, 0.0)


class Backdrop(NamedTuple):
    gain: float = 1.0
    saturation: float = 1.0
    is_graded: bool = False
    is_orthographic: bool = False
    corner: Array = np.zeros(3)  # the view through the frame's lower left, in the scene's axes
    across: Array = np.zeros(3)
    up: Array = np.zeros(3)


def backdrop(look: Look, stage: Stage) -> Backdrop:
    grade = look["backdrop_gain"], look["backdrop_saturation"]
    graded = Backdrop(*grade, is_graded=grade != (1, 1))
    if not stage.pixel_m:
        return graded
    (right, top, back), (width, height) = stage.eye_axes, stage.frame_sides
    # A level camera has its horizon on the ground line.
    over_ground = stage.eye_m[2] / (stage.pixel_m * stage.frame_px) + stage.frame_shift[1]
    bottom = over_ground * smoothstep(*_LEVEL_SINES, abs(back[2])) - height / 2
    return graded._replace(
        is_orthographic=True,
        corner=(top * bottom - right * (width / 2)) * _VIEW_WIDTH - back,
        across=right * (width * _VIEW_WIDTH),
        up=top * (height * _VIEW_WIDTH),
    )
