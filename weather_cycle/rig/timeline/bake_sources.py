"""Telling whether keys or a sound track still match what they were made from."""

from collections.abc import Iterable

from bpy.types import Scene

from ...core.controls import CONTROLS
from ..blender.frames import pace_of
from ..blender.sources import Sources
from ..scene.helpers import PATCH, STORM_CELL, SUN_BREAK, helpers
from ..scene.stage import EXTENT, OWN_SKY, from_rec709
from ..shots.looks import edit_of
from .cues import cues_of
from .keys import PREFIX
from .samples import STORE

_RENDER_SETTINGS = (
    "fps", "fps_base", "resolution_x", "resolution_y", "resolution_percentage",
    "use_motion_blur", "motion_blur_shutter", "motion_blur_position", "film_transparent",
)  # fmt: skip
_SCENE_SETTINGS = (
    "unit_settings.system", "unit_settings.scale_length", "view_settings.view_transform",
    "view_settings.look",
)  # fmt: skip


def bake_record(scene: Scene) -> dict[str, str]:
    """It names the controls, so that one added by a later release does not outdate it."""
    return {"of": bake_sources(scene), "controls": " ".join(CONTROLS)}


def bake_sources(scene: Scene, controls: Iterable[str] = CONTROLS) -> str:
    """A digest of all that the channels are worked out from."""
    sources = Sources(scene).add_cameras()
    sources.add_settings(scene, [*controls, "site", "sky_pin", "pinned_sky"], PREFIX)
    sources.add_settings(scene, _RENDER_SETTINGS, "render.").add_settings(scene, _SCENE_SETTINGS)
    sources.add_helpers(helpers(scene, PATCH, SUN_BREAK, STORM_CELL)).add(*scene.get(EXTENT, ()))
    # These four add nothing to a plain scene, so its bake from an earlier release stays fresh.
    sources.add(*[pace_of(scene)] * (pace_of(scene) != 1))
    sources.add(*scene.get(OWN_SKY, {}).get("skies", ()))
    sources.add(*([] if (matrix := from_rec709()) is None else matrix.round(3)))
    sources.add(*[repr(edit_of(scene))] * bool(scene.weather_cycle.shots))
    strikes = tuple((strike.frame, *strike.location) for strike in scene.weather_cycle.strikes)
    return sources.add(cues_of(scene), strikes, scene.get(STORE, {}).get("checksum")).digest()
