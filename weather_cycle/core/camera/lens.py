"""What the lens needs at one frame: glare, and the drops on its glass."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from ..scene.stage import MOMENTS, Look, Stage, to_scene
from ..sky.uniforms import Sky
from ..state import State

_FULL_GLARE_RADIANCE = 250.0  # of the sun's disc, which dims as it sets
_FLASH_BLOOM = 1.5
_DAMP_WETNESS = (0.0, 0.05)
_HITS_EXPONENT = 0.7  # so that light rain leaves a few drops too
_DECORRELATE_TAKES, _SEEDS = 7919, 2**20

LENS_CHANNELS = {
    "wc_camera": {
        "lens.on": (1, "switch"),
        "lens.frame": (1, "frame"),
        "lens.time_s": (1, "s"),
        "stage.lut_key": (1, "number"),
    },
    "wc_moods": {"grade.moods": (4, "share")},
    "wc_highlights": {"grade.highlights": (3, "ratio"), "grade.saturation": (1, "ratio")},
    "wc_shadows": {"grade.shadows": (3, "ratio"), "grade.contrast": (1, "ratio")},
    "wc_grade": {
        "grade.grey": (1, "radiance"),
        "look.lut_strength": (1, "share"),
        "stage.sensor_mm": (1, "mm"),
        "stage.sensor_share": (1, "share"),
    },
    "wc_glare_sun": {"lens.sun_direction": (3, "direction"), "lens.sun_glare": (1, "ratio")},
    "wc_glare_disc": {"lens.sun_disc": (3, "radiance"), "lens.bloom": (1, "ratio")},
    "wc_lens_drops": {
        "lens.wet": (1, "switch"),
        "lens.seed": (1, "number"),
        "look.lens_drop_size": (1, "ratio"),
    },
    **{f"wc_lens_hits_{n}": {f"lens.hits_{n}": (4, "share")} for n in range(MOMENTS // 4)},
}


class Lens(NamedTuple):
    on: bool = False
    frame: float = 0.0  # that these numbers are for
    time_s: float = 0.0
    sun_direction: Array = np.zeros(3)  # in the scene's axes
    sun_disc: Array = np.zeros(3)
    sun_glare: float = 0.0
    bloom: float = 0.0
    wet: bool = False
    seed: int = 0
    # The share of the possible drops that landed in each moment, four to a channel.
    hits_0: Array = np.zeros(4)
    hits_1: Array = np.zeros(4)
    hits_2: Array = np.zeros(4)
    hits_3: Array = np.zeros(4)


def lens(state: State, look: Look, stage: Stage, sky: Sky) -> Lens:
    if not look["camera_effects"]:
        return Lens()
    # Where a cut or a time-lapse has dried the ground, it has dried the lens.
    damp = smoothstep(*_DAMP_WETNESS, max(state.rain, state.wetness))
    hits = np.minimum(stage.lens_hits * look["lens_drops"], 1.0) ** _HITS_EXPONENT * damp
    brightness = min(float(sky.sun_disc.max()) / _FULL_GLARE_RADIANCE, 1.0) ** 0.5
    return Lens(
        True,
        state.frame,
        state.shot_time_s,
        to_scene(sky.sun_direction, stage.north),
        sky.sun_disc,
        look["glare"] * brightness * (stage.sensor_mm > 0),
        look["glare"] * (1 + _FLASH_BLOOM * state.flash),
        bool(hits.any()),
        (look["seed"] + _DECORRELATE_TAKES * stage.take) % _SEEDS,
        *hits.reshape(-1, 4),
    )
