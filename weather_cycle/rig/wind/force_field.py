"""A force field that follows the wind, for cloth and hair.

It has keys, and no drivers. Simulations step before the channels are written, so a driver would
give them the last frame's wind, and then outdate their caches. Nor does Blender always work out a
field's drivers before its rigid bodies, as it does its keys.
"""

import math

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...core.arrays import Array
from ...core.timeline.cues import CuedTracks
from ...core.wind.foliage import wind_force
from ...nodes.blender.stamps import stamp
from ..blender.motion import shot_frames
from ..blender.sources import Sources
from ..lifecycle.feature import Feature, RigObject, Update
from ..scene.objects import add_object, rig_objects
from ..timeline.cache import timeline_of
from ..timeline.channel_table import write_keys
from ..timeline.control_tracks import control_tracks, indirect_among
from ..timeline.cues import cues_of
from ..timeline.keys import PREFIX, own_curves

NAME = "WC Wind Force"
_CONTROLS = ("wind_force", "north")
_keyed_from: dict[
    int, object
] = {}  # by scene: what its field's keys came from, or None without one


def force_field(scene: Scene) -> Object | None:
    return rig_objects(scene).get(NAME)


def add_force_field(scene: Scene) -> None:
    if not force_field(scene):
        add_object(scene, _FIELD).location = scene.weather_cycle.site
        _fit(Update(scene))


def remove_force_field(scene: Scene) -> None:
    if found := force_field(scene):
        bpy.data.objects.remove(found)


def follow_wind(scene: Scene) -> None:
    """After an edit. It is quick, so it leaves controls that must be sampled to `reconcile`."""
    if scene.session_uid not in _keyed_from:
        _keyed_from[scene.session_uid] = force_field(scene) and ()
    if (before := _keyed_from[scene.session_uid]) is None or before == _sources(scene):
        return
    is_shared = (field := force_field(scene)) and len(field.users_scene) > 1
    if not (is_shared or indirect_among(scene, _CONTROLS)):
        _fit(Update(scene))


def forget_fields() -> None:
    _keyed_from.clear()


def _build(made: Object) -> None:
    if not made.field or made.field.type == "NONE":
        # Only an operator can give an object its field settings.
        with bpy.context.temp_override(object=made, active_object=made):
            bpy.ops.object.forcefield_toggle()
        made.field.type, made.field.flow = "WIND", 0.0
        made.empty_display_type = "SINGLE_ARROW"
        made.rotation_euler.y = math.pi / 2  # a wind field blows along its own Z


def _sources(scene: Scene) -> object:
    digest = Sources(scene).add_settings(scene, _CONTROLS, PREFIX).digest()
    return timeline_of(scene, scene.weather_cycle), shot_frames(scene), digest


def _fit(update: Update) -> None:
    scene, field = update.scene, force_field(update.scene)
    _keyed_from[scene.session_uid] = field and _sources(scene)
    if not field or not field.is_editable:
        return
    frames = np.array(shot_frames(scene), float)
    tracks, cues = control_tracks(scene, _CONTROLS, frames), cues_of(scene)
    cued = CuedTracks(tracks, cues)
    gains, norths = (cued[name](frames) for name in _CONTROLS)
    wind = timeline_of(scene, scene.weather_cycle).columns(frames, "gust_m_s", "wind_direction")
    push, turn = wind_force(wind[0], wind[1], gains, norths)
    _key(field, "field.strength", 0, frames, push)
    _key(field, "rotation_euler", 2, frames, np.unwrap(turn))


def _key(field: Object, path: str, index: int, frames: Array, values: Array) -> None:
    """Unchanged keys are left alone, since writing them would outdate every cache."""
    curve = own_curves(field) and own_curves(field).find(path, index=index)
    if curve and np.allclose([curve.evaluate(frame) for frame in frames], values, atol=1e-5):
        return
    if not curve:
        field.keyframe_insert(path, index=index if path == "rotation_euler" else -1)
        curve = own_curves(field).find(path, index=index)
        stamp(field.animation_data.action, NAME)
    write_keys(curve, frames, values)
    field.animation_data.action.update_tag()


_FIELD = RigObject(NAME, lambda _: None, _build, is_wanted=lambda scene: bool(force_field(scene)))
FEATURE = Feature(objects=[_FIELD], fit=_fit)
