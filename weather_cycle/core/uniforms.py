"""The uniforms: every number that the shaders and lamps need at one frame, from each subject."""

from types import SimpleNamespace
from typing import NamedTuple

from .air.haze import Haze, haze
from .camera.grade import Grade, grade
from .camera.lens import Lens, lens
from .clouds.sea import CloudSea, at_the_camera
from .clouds.uniforms import Clouds, clouds
from .lightning.flash import Flash, flash
from .precipitation.rainfall import Rainfall, rainfall
from .scene.stage import Look, Stage
from .sky.lamps import Lamps, lamps
from .sky.light import light
from .sky.uniforms import Sky, sky
from .state import State
from .wind.foliage import Foliage, foliage
from .wind.gusts import Wind, wind


class Uniforms(NamedTuple):
    """Everything that a channel's slot can name as its source."""

    state: State
    stage: Stage
    lamps: Lamps
    sky: Sky
    clouds: Clouds
    haze: Haze
    rain: Rainfall
    flash: Flash
    wind: Wind
    foliage: Foliage
    grade: Grade
    lens: Lens
    look: SimpleNamespace  # the controls
    sea: CloudSea


def physical_uniforms(on_the_ground: State, look: Look, stage: Stage, sea: CloudSea) -> Uniforms:
    state = at_the_camera(on_the_ground, sea)
    lit = light(state, look)
    cloudscape = clouds(state, look, stage)
    flashing = flash(state, look, stage, lit, cloudscape)
    heavens = sky(state, look, stage, lit)
    return Uniforms(
        on_the_ground,
        stage,
        lamps(state, look, stage, lit),
        heavens,
        cloudscape,
        haze(state, look, stage, lit, cloudscape, flashing),
        rainfall(state, look, stage),
        flashing,
        wind(state, look, stage),
        foliage(state, look, stage),
        grade(state, look, lit),
        lens(state, look, stage, heavens),
        SimpleNamespace(**look),
        sea,
    )
