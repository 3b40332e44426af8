"""From options to a scene that is set up, keyed and ready for any of its frames."""

from dataclasses import dataclass, replace

import bpy
from bpy.types import Scene

from .. import register
from ..core.controls import CONTROLS
from ..core.errors import InputError
from ..core.presets.reader import Preset, check_calendar, load_preset
from ..core.sound.controls import SOUND
from ..rig.blender.typed import prefer_view
from ..rig.lifecycle.reconcile import reconcile, rig_problems
from ..rig.lifecycle.setup import set_up
from ..rig.lifecycle.status import check_editable, is_baked, is_set_up
from ..rig.output.scripted_drivers import replay_scripted_values
from ..rig.presets.apply import apply_preset, hold_controls, stretch_keys
from ..rig.records.replay import import_weather
from ..rig.scene.stage import heading_deg
from ..rig.shots.looks import each_look_shown, edit_of, number_of
from ..rig.sky.dusk import find_windows, switch_on_at_dusk
from ..rig.styles import style_of
from ..rig.timeline.bake import bake_covers, bake_is_stale, drop_bake
from ..rig.timeline.keys import is_animated, revive_control_curves
from ..rig.wind.sway.plants import sway_foliage
from . import scenes
from .camera import cameras_of, ensure_camera, use_camera
from .demo.materials import DUSK_LIGHT_TAG
from .demo.water import fill_pond
from .notes import tell
from .options import Options
from .picture import choose_engine
from .values import MAX_FRAMES

DEMO_STORY = "passing-storm"
DEFAULT_STORY = "full-day"
_UNBAKED_COMMANDS = ("sky", "domes", "shadows", "stills")
_LAST_FRAME = 1_048_574  # Blender's own limit


@dataclass(frozen=True)
class Shot:
    scene: Scene
    frames: range
    chosen_frames: tuple[int, ...]  # all of `frames`, or those of --only in their order


def prepare_shot(options: Options, *, use_open_file: bool) -> Shot:
    register()
    is_demo = options.scene is None and not (use_open_file and bpy.data.filepath)
    scene: Scene
    if options.scene:
        scene = scenes.open_scene(options.scene)
    else:
        scene = scenes.demo_scene() if is_demo else scenes.current_scene()
    if options.scene_name is not None:
        scene = scenes.choose_scene(options.scene_name)
    shot = _choose_frames(scene, options)
    check_editable(scene)
    revive_control_curves(scene)
    scenes.tell_what_is_missing(has_driver_values=replay_scripted_values(scene))
    if is_baked(scene):
        tell(_settle_bake(scene, options))

    preset = options.preset
    brings_weather = preset or options.records or options.command in ("shadows", "stills")
    if not brings_weather and _has_no_weather(scene):
        story = DEMO_STORY if is_demo else DEFAULT_STORY
        tell([f"The scene has no weather of its own, so it starts from the preset {story}."])
        preset = load_preset(story)

    # Set Up reads the camera and the engine, so they come first.
    if options.camera is not None:
        use_camera(scene, options.camera)
    tell(ensure_camera(scene, options.resolution_px))
    choose_engine(scene, options.engine)
    notes = reconcile(scene) if is_set_up(scene) else set_up(scene)
    tell(notes)
    if is_demo:
        bring_to_life(scene)
    for _ in each_look_shown(scene, _looks_in(scene, options)):
        _direct(scene, preset, options)
    is_ours = is_demo or (options.scene and options.scene.suffix.lower() != ".blend")
    if is_ours:
        prefer_view(scene, *style_of(scene).views)
    if not is_baked(scene):
        tell(note for note in reconcile(scene) if note not in notes)
        tell(f"{problem}." for problem in rig_problems(scene))
    return shot


def _looks_in(scene: Scene, options: Options) -> list[int]:
    if options.command == "stills":
        return [number_of(scene, camera) for camera in cameras_of(scene).values()]
    return [shot.number for shot in edit_of(scene)]


def _direct(scene: Scene, preset: Preset | None, options: Options) -> None:
    if preset:
        is_aimed = options.facing_deg is not None or "north" in options.controls
        tell(apply_preset(scene, replace(preset, light="") if is_aimed else preset))
    _override(scene, options)
    if options.records:
        moment = {"hour", "cycle"}.intersection(preset.controls if preset else ())
        keep = {*options.controls, *moment}  # a look such as golden-hour holds its time of day
        tell(import_weather(scene, options.records, keep=keep))


def _settle_bake(scene: Scene, options: Options) -> list[str]:
    """A bake is an approved shot, unless the options ask for another. Returns notes."""
    asked = {
        "--preset": options.preset,
        "--weather-file": options.records,
        "the controls that the options set": options.controls.keys() - SOUND,
        "--camera": options.camera is not None,
        "--facing": options.facing_deg is not None,
        "--panorama": options.panorama,
        f"the {options.command} command": options.command in _UNBAKED_COMMANDS,
        "frames that it does not cover": not bake_covers(scene),
    }
    if reasons := [reason for reason, is_asked in asked.items() if is_asked]:
        drop_bake(scene)
        return [f"The scene's bake is left out, for {' and '.join(reasons)}."]
    if bake_is_stale(scene) and options.command != "bake":
        return ["The scene shows its bake, which is out of date. Unbake it to follow the controls."]
    return []


def _choose_frames(scene: Scene, options: Options) -> Shot:
    if options.frame_count:
        last = scene.frame_start + options.frame_count - 1
        if last > _LAST_FRAME:
            raise InputError(f"The shot would end at frame {last}, past Blender's {_LAST_FRAME}.")
        scene.frame_end, scene.frame_step = last, 1
    frames = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    if len(frames) > MAX_FRAMES:
        raise InputError(
            f"The scene has {len(frames):,} frames, past the limit of {MAX_FRAMES:,}. "
            "Shorten it with --frames."
        )
    for frame in options.only or ():
        if not scene.frame_start <= frame <= scene.frame_end:
            raise InputError(
                f"--only names frame {frame}, but the shot runs from {scene.frame_start} to "
                f"{scene.frame_end}. --frames sets its length."
            )
    usual = (scene.frame_current,) if options.command == "stills" else tuple(frames)
    return Shot(scene, frames, options.only or usual)


def _has_no_weather(scene: Scene) -> bool:
    return not is_set_up(scene) and not any(
        scene.weather_cycle.is_property_set(name) or is_animated(scene, name) for name in CONTROLS
    )


def bring_to_life(demo: Scene) -> None:
    """What an artist would click on the demo scene after Set Up."""
    for source in (*bpy.data.lights, *bpy.data.materials):
        if source.get(DUSK_LIGHT_TAG):
            switch_on_at_dusk(source)
    find_windows()
    fill_pond(demo)
    tell(sway_foliage(demo.view_layers[0], [o for o in demo.objects if o.get("demo_sways")]))


def _override(scene: Scene, options: Options) -> None:
    controls = scene.weather_cycle
    if options.controls.get("weather_mode", controls.weather_mode) != controls.weather_mode:
        mode = options.controls["weather_mode"]
        tell([f"weather_mode is now {mode}, so the {controls.weather_mode} controls do nothing."])
    hold_controls(scene, options.controls)
    if options.facing_deg is not None:
        hold_controls(scene, {"north": (heading_deg(scene.camera) - options.facing_deg) % 360})
    if options.hours:
        stretch_keys(scene, "hour", ((0.0, options.hours[0]), (1.0, options.hours[1])))
    if "day" in options.controls:  # only now is its month known
        check_calendar({name: getattr(controls, name) for name in ("year", "month", "day")})
