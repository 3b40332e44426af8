"""What happens by itself: on a frame, an edit, a render, and when a file is opened or saved."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Scene, ShaderNodeTree

from ...core.errors import InputError
from ...nodes.blender.images import read_tables_as_data
from ..blender.compositing import compositor_trees
from ..blender.main_thread import on_main_thread, start_listening, stop_listening
from ..blender.motion import moves
from ..blender.scope import Scope
from ..blender.splice import adopt_scripted_values
from ..blender.undo import undo_step
from ..camera.compositor import view_has_changed
from ..camera.lookahead import add_lookahead, forget_forecast, remove_lookahead
from ..output.exporters import unwrap_exporters, wrap_exporters
from ..output.farm_keys import add_farm_keys, drop_farm_keys, forget_farm_tables, has_farm_keys
from ..scene.helpers import forget_helpers
from ..scene.needs import NEEDS, needs_more
from ..scene.texture_limits import spare_tables
from ..shots.looks import changing_frame, show_active_look
from ..sky.own import is_unmeasured
from ..sky.stand_ins import permit_stand_ins
from ..surfaces.mirrors import look_for_mirrors
from ..timeline.cache import forget_drags, forget_timelines, has_new_timeline
from ..timeline.keys import revive_control_curves
from ..timeline.linear_keys import forget_time_keys, straighten_new_keys
from ..timeline.live import forecast, is_written, mark_behind, write_channels
from ..timeline.takeover import forget_screens
from ..wind.force_field import follow_wind, forget_fields
from . import format_1
from .reconcile import at_work, control_changed, reconcile, refusals
from .renewal import forget_damage
from .setup import release_unneeded, watch_scenes
from .status import is_live, is_outdated, is_set_up, may_edit

news: dict[int, list[str]] = {}  # by session_uid: what opening did to a scene, until it is saved

_STEP, _PAUSE_S = "Update Weather", 0.6
# Meanwhile, opening, rendering and saving update nothing: the caller sees to that.
updates_suspended = Scope()


def _editable_scenes() -> list[Scene]:
    return [scene for scene in bpy.data.scenes if is_set_up(scene) and may_edit(scene)]


def _say(scene: Scene, text: str) -> None:
    print(f"Weather Cycle, scene {scene.name!r}: {text}", file=sys.stderr)


@contextmanager
def _refusal_shown(scene: Scene) -> Iterator[None]:
    """A handler can stop neither a render nor a save."""
    try:
        yield
    except InputError as error:
        refusals[scene.session_uid] = str(error)
        _say(scene, str(error))


def _follow(scene: Scene, depsgraph: Depsgraph) -> None:
    if has_farm_keys(scene):  # it was appended or linked
        if not may_edit(scene):
            return
        drop_farm_keys(scene)
    if is_live(scene):
        show_active_look(scene)
        with suppress(InputError):  # the panel names it, and the weather stays as it was
            write_channels(scene, depsgraph)
            follow_wind(scene)


def _before_frame(scene: Scene, *_: object) -> None:
    if not is_live(scene) or has_farm_keys(scene):
        return
    straighten_new_keys(scene)
    is_keyed = scene.animation_data or (scene.camera and moves(scene.camera))
    # Between the steps of motion blur, it crashes EEVEE.
    if is_keyed and not (is_written(scene) or scene.render.use_motion_blur):
        mark_behind(scene, True)


def _on_frame(scene: Scene, depsgraph: Depsgraph) -> None:
    mark_behind(scene, False)
    forget_drags(scene)
    with changing_frame:
        _follow(scene, depsgraph)
    # A script may set keys and then the frame, with no word of an edit between.
    if has_new_timeline(scene) and is_live(scene) and may_edit(scene) and not at_work:
        _provide(scene)


def _provide(scene: Scene) -> None:
    if needs_more(scene):
        with undo_step(_STEP), _refusal_shown(scene):
            reconcile(scene, control=NEEDS)


def _on_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    if at_work:
        return
    if watch_scenes() and may_edit(scene):
        with undo_step(_STEP):
            release_unneeded()
    if is_live(scene):
        if show_active_look(scene) and may_edit(scene):
            with undo_step(_STEP), _refusal_shown(scene):
                reconcile(scene)
        changed = [update.id.original for update in depsgraph.updates]
        if may_edit(scene):
            straighten_new_keys(scene)
            look_for_mirrors(scene, changed)
            _provide(scene)
        if scene.weather_cycle.keep_world and not bpy.app.background:
            _measure_sky_soon()
        for tree in [each for each in changed if isinstance(each, ShaderNodeTree)]:
            adopt_scripted_values(tree)
        if view_has_changed(scene):
            with undo_step(_STEP):
                control_changed(scene, "camera_effects")
    _follow(scene, depsgraph)


def _measure_sky_soon() -> None:
    """Once the edits pause, since a render from the window cannot stop to do it."""
    if bpy.app.timers.is_registered(_measure_sky):
        bpy.app.timers.unregister(_measure_sky)
    bpy.app.timers.register(_measure_sky, first_interval=_PAUSE_S)


def _measure_sky() -> None:
    for scene in filter(is_unmeasured, filter(is_live, _editable_scenes())):
        with undo_step(_STEP):
            control_changed(scene, "keep_world")


def _before_data_is_replaced(*_: object) -> None:
    forget_forecast()
    forget_timelines()
    forget_screens()
    forget_damage()
    forget_fields()
    forget_helpers()
    forget_time_keys()


def _after_undo(*_: object) -> None:
    watch_scenes()
    for scene in _editable_scenes():
        straighten_new_keys(scene)


def _on_open(*_: object) -> None:
    news.clear()
    refusals.clear()
    forget_farm_tables()
    watch_scenes()
    read_tables_as_data()
    wrap_exporters()
    for scene in _editable_scenes():
        revive_control_curves(scene)
        straighten_new_keys(scene)
        with at_work:
            format_1.read_scenes()
            drop_farm_keys(scene)
        if is_live(scene) and is_outdated(scene) and not updates_suspended:
            with undo_step(_STEP), _refusal_shown(scene):
                news[scene.session_uid] = reconcile(scene)
                for note in news[scene.session_uid]:
                    _say(scene, note)


def _before_render(scene: Scene, *_: object) -> None:
    on_main_thread(lambda: _prepare(_rendered_with(scene)))


def _prepare(scenes: set[Scene | None]) -> None:
    if not updates_suspended:
        _update(scenes)
    for scene in filter(None, scenes):
        permit_stand_ins(scene)
        for note in spare_tables(scene) if is_set_up(scene) else ():
            _say(scene, note)


def _rendered_with(scene: Scene) -> set[Scene | None]:
    """Its compositor and its sequencer may render other scenes."""
    nodes = [node for tree in compositor_trees(scene) for node in tree.nodes]
    editor = scene.sequence_editor
    readers = [*nodes, *(editor.strips_all if editor else ())]
    return {scene, *(getattr(reader, "scene", None) for reader in readers)}


def _update(scenes: set[Scene | None]) -> None:
    if watch_scenes() and all(map(may_edit, scenes - {None})):
        with undo_step(_STEP):
            release_unneeded()
    for scene in (each for each in _editable_scenes() if each in scenes):
        with undo_step(_STEP), _refusal_shown(scene):
            reconcile(scene)


def _before_save(*_: object) -> None:
    if updates_suspended:
        return
    news.clear()
    _update({scene for scene in bpy.data.scenes if not scene.library})
    for scene in _editable_scenes():
        spare_tables(scene)
    for scene in filter(is_live, _editable_scenes()):
        with at_work, _refusal_shown(scene):
            add_farm_keys(scene)


def _after_save(*_: object) -> None:
    for scene in _editable_scenes():
        drop_farm_keys(scene)


_HANDLERS = {
    "frame_change_pre": _before_frame,
    "frame_change_post": _on_frame,
    "depsgraph_update_post": _on_edit,
    "load_pre": _before_data_is_replaced,
    "undo_pre": _before_data_is_replaced,
    "redo_pre": _before_data_is_replaced,
    "undo_post": _after_undo,
    "redo_post": _after_undo,
    "load_post": _on_open,
    "render_init": _before_render,
    "save_pre": _before_save,
    "save_post": _after_save,
    "save_post_fail": _after_save,
}


def add_handlers() -> None:
    add_lookahead(forecast)
    start_listening()
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(persistent(handler))
    # A file may be open already. While Blender enables an add-on, it hides the file's data.
    if hasattr(bpy.data, "scenes"):
        _on_open()
    else:
        bpy.app.timers.register(_on_open)


def remove_handlers() -> None:
    remove_lookahead()
    unwrap_exporters()
    stop_listening()
    for timer in filter(bpy.app.timers.is_registered, (_on_open, _measure_sky)):
        bpy.app.timers.unregister(timer)
    for event, handler in _HANDLERS.items():
        with suppress(ValueError):
            getattr(bpy.app.handlers, event).remove(handler)
    forget_timelines()
