"""The looks that cameras own. The sliders hold one of them, and the scene stores the others."""

from collections.abc import Iterator
from typing import Any

from bpy.types import Object, Scene

from ...core.controls import CONTROLS
from ...core.errors import InputError
from ...core.shots.edit import OF_A_SHOT, Shot, place_in_edit, shot_at
from ..blender.scope import Scope
from ..blender.typed import ShotGroup
from ..scene.helpers import SHOT
from ..timeline.keys import PREFIX, all_curves

EXPOSURE = "view_settings.exposure"

_LOOK = "look"
_PLAIN = (Shot(0.0),)
_visiting = Scope()
changing_frame = Scope()  # `frame_set` obeys the markers only after its handlers have run


def give_own_look(scene: Scene) -> None:
    """To the active camera, as a copy of what it shows."""
    controls = scene.weather_cycle
    if not scene.camera:
        raise InputError("The scene has no active camera to give a look to.")
    if number_of(scene, scene.camera):
        raise InputError(f"{scene.camera.name!r} has a look of its own already.")
    show_active_look(scene)
    if not controls.shots:
        _store(scene, controls.shots.add())
    number = max(each.number for each in controls.shots) + 1
    shot = controls.shots.add()
    shot.camera, shot.number, controls.shown_shot = scene.camera, number, number
    _store(scene, shot)


def drop_own_look(scene: Scene) -> None:
    """The active camera goes back to the scene's look, and its placed weather joins every shot."""
    controls = scene.weather_cycle
    if not (number := number_of(scene, scene.camera)):
        raise InputError("The active camera has no look of its own.")
    show_look(scene, 0)
    controls.shots.remove([each.number for each in controls.shots].index(number))
    if len(controls.shots) == 1:
        controls.shots.clear()
    for thing in (each for each in scene.objects if each.get(SHOT) == number):
        del thing[SHOT]


def number_of(scene: Scene, camera: Object | None) -> int:
    shots = scene.weather_cycle.shots
    return next((each.number for each in shots if camera and each.camera == camera), 0)


def show_active_look(scene: Scene) -> bool:
    """Returns whether the sliders held another."""
    return not _visiting and show_look(scene, _active_number(scene))


def follow_camera(scene: Scene, edited: str) -> None:
    """A script may choose a camera and move a slider before any handler has heard of the first."""
    controls, number = scene.weather_cycle, number_of(scene, scene.camera)
    if controls.shots and number != controls.shown_shot and not _visiting:
        stored, left = controls.bl_system_properties_get(), _group(scene, controls.shown_shot)
        typed, before = _values(scene, controls.shown_shot), left[_LOOK].to_dict()
        show_look(scene, number)
        if edited in typed:
            left[_LOOK][edited] = before.get(edited, CONTROLS[edited].default)
            stored[edited] = _as_stored(edited, typed[edited])
    if controls.shots:
        _store(scene, _group(scene, controls.shown_shot))


def show_look(scene: Scene, number: int) -> bool:
    controls = scene.weather_cycle
    if number == controls.shown_shot or not controls.shots:
        return False
    _store(scene, _group(scene, controls.shown_shot))
    # Not through the properties, which would outdate the scene's rigid body cache at each cut.
    stored = controls.bl_system_properties_get()
    for name, value in _values(scene, number).items():
        stored[name] = _as_stored(name, value)
    stored["shown_shot"] = number
    scene.view_settings.exposure = _group(scene, number).exposure
    return True


def each_look_shown(scene: Scene, shots: list[int]) -> Iterator[int]:
    """The sliders hold each of these in turn, and then the active camera's again."""
    with _visiting:
        for number in dict.fromkeys(shots):
            show_look(scene, number)
            yield number
    show_active_look(scene)


def edit_of(scene: Scene) -> tuple[Shot, ...]:
    """As the markers cut it."""
    if not scene.weather_cycle.shots:
        return _PLAIN
    cuts = _cuts(scene)
    return tuple(_shot(scene, frame, cuts[frame]) for frame in sorted(cuts))


def edit_on_screen(scene: Scene) -> tuple[Shot, ...]:
    """Until the frame changes, the artist may look through another camera than the markers'."""
    edit = edit_of(scene)
    is_as_cut = shot_at(edit, scene.frame_current_final).number == _active_number(scene)
    return edit if is_as_cut else (_shot(scene, 0, scene.camera),)


def stored_values(scene: Scene, control: str) -> list[Any]:
    """In the looks that the sliders do not hold."""
    controls = scene.weather_cycle
    others = (each[_LOOK] for each in controls.shots if each.number != controls.shown_shot)
    return [look[control] for look in others if control in look]


def exposure_of(scene: Scene, number: int) -> float:
    is_shown = number == scene.weather_cycle.shown_shot
    return float((scene.view_settings if is_shown else _group(scene, number)).exposure)


def _cuts(scene: Scene) -> dict[int, Object | None]:
    markers = (each for each in scene.timeline_markers if each.camera)
    return {m.frame: m.camera for m in markers if not m.camera.hide_render} or {0: scene.camera}


def _active_number(scene: Scene) -> int:
    if not (changing_frame and scene.weather_cycle.shots):
        return number_of(scene, scene.camera)
    frames = sorted(cuts := _cuts(scene))
    return number_of(scene, cuts[frames[place_in_edit(frames, scene.frame_current_final)]])


def _shot(scene: Scene, frame: float, camera: Object | None) -> Shot:
    """Keys and drivers belong to the scene, and move a control in every shot."""
    number, animated = number_of(scene, camera), {each.data_path for each in all_curves(scene)}
    values = _values(scene, number)
    return Shot(frame, number, {n: v for n, v in values.items() if PREFIX + n not in animated})


def _values(scene: Scene, number: int) -> dict[str, Any]:
    controls = scene.weather_cycle
    if number == controls.shown_shot:
        values = {name: getattr(controls, name) for name in OF_A_SHOT}
    else:
        look = _group(scene, number)[_LOOK].to_dict()
        values = {name: look.get(name, CONTROLS[name].default) for name in OF_A_SHOT}
    return {n: tuple(v) if isinstance(CONTROLS[n].default, tuple) else v for n, v in values.items()}


def _as_stored(name: str, value: Any) -> Any:
    return {choice[0]: choice[3] for choice in CONTROLS[name].choices}.get(value, value)


def _group(scene: Scene, number: int) -> ShotGroup:
    return next(each for each in scene.weather_cycle.shots if each.number == number)


def _store(scene: Scene, shot: ShotGroup) -> None:
    shot[_LOOK] = _values(scene, scene.weather_cycle.shown_shot)
    shot.bl_system_properties_get()["exposure"] = scene.view_settings.exposure
