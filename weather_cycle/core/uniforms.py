"""The uniforms: every number that the shaders and lamps need at one frame, from each subject."""

from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from .air.haze import Haze, Surroundings, haze
from .air.murk import DustWall, dust_wall, murk
from .air.valley import Valley, valley
from .camera.grade import Grade, grade
from .camera.lens import Lens, lens
from .clouds.altitude import Altitude, at_the_camera
from .clouds.fronts import Fronts, fronts
from .clouds.patches import PATCH_HEIGHT, opening, patches
from .clouds.uniforms import Clouds, clouds
from .lightning.flash import Flash, flash
from .precipitation.rainfall import Rainfall, rainfall
from .scene.stage import CARD_RAYS_AND_STEPS, Look, Stage
from .scene.working_space import Shift
from .sky.aurora import Aurora, aurora
from .sky.backdrop import Backdrop, backdrop
from .sky.lamps import Lamps, Overhead, lamps
from .sky.light import light
from .sky.uniforms import Sky, sky
from .state import State
from .surfaces.season import Season, season
from .timeline.loop import Lap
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
    altitude: Altitude
    patches: SimpleNamespace
    fronts: Fronts
    valley: Valley
    dust: DustWall
    aurora: Aurora
    lap: Lap
    season: Season
    backdrop: Backdrop
    shift: Shift = Shift()
    air: Haze | None = None  # as `haze`, but still in Rec.709, for the rig's own shaders


def physical_uniforms(on_the_ground: State, look: Look, stage: Stage, height: Altitude) -> Uniforms:
    state, (rays, steps) = (
        at_the_camera(on_the_ground, height),
        CARD_RAYS_AND_STEPS[look["quality"]],
    )
    lit, cloudscape = light(state, look), clouds(on_the_ground, look, stage, height)
    fog = valley(state, look, stage)
    thick_air = murk(look, stage, fog)
    has_cloud = cloudscape.cover > 0 or cloudscape.banked
    gap = max(opening(stage), height.summit_clear)
    shining = lamps(
        state, look, stage, lit, Overhead(cloudscape.cover, has_cloud, gap, height.aloft, thick_air)
    )
    flashing = flash(state, look, stage, lit, cloudscape)
    heavens = sky(state, look, stage, lit, thick_air, opening(stage))
    around = Surroundings(lit, cloudscape, flashing, shining, heavens.contrast, height, thick_air)
    deck_km = (cloudscape.base + cloudscape.sheet_lift + PATCH_HEIGHT) * cloudscape.size_km
    return Uniforms(
        state=on_the_ground,
        stage=stage._replace(card_rays=rays, card_steps=steps),
        lamps=shining,
        sky=heavens,
        clouds=cloudscape,
        haze=haze(state, look, stage, around),
        rain=rainfall(state, look, stage),
        flash=flashing,
        wind=wind(state, look, stage),
        foliage=foliage(state, look, stage),
        grade=grade(state, look, lit),
        lens=lens(state, look, stage, heavens),
        look=SimpleNamespace(**look),
        altitude=height,
        patches=patches(stage, shining.shadow_direction, deck_km),
        fronts=fronts(state, stage),
        valley=fog,
        dust=dust_wall(state, look, stage),
        aurora=aurora(state, look, lit),
        lap=state.lap,
        season=season(state, look),
        backdrop=backdrop(look, stage),
    )


def in_working_space(frame: Uniforms) -> Uniforms:
    """What lamps and users' materials read. The rig's own shaders shift what they give out."""
    if frame.stage.from_rec709 is None:
        return frame._replace(air=frame.haze)
    shift, shining = Shift(*(frame.stage.from_rec709 - np.eye(3))), frame.lamps
    return frame._replace(
        shift=shift,
        air=frame.haze,
        haze=shift.haze(frame.haze),
        lamps=shining._replace(sun=shift.lamp(shining.sun), moon=shift.lamp(shining.moon)),
        flash=frame.flash._replace(lamp=shift.lamp(frame.flash.lamp)),
        foliage=frame.foliage._replace(leaf_color=shift.of(frame.foliage.leaf_color)),
    )
