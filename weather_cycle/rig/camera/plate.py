"""Matching the sun, north and the camera to a photograph."""

import math
from pathlib import Path

import bpy
from bpy.types import Image, Scene

from ...core.camera.exif import FULL_FRAME_DIAGONAL_MM, Shot, read_exif
from ...core.control import Value
from ...core.controls import check_control
from ...core.errors import InputError
from ...core.timeline.clock import utc_offset_h
from ..blender.typed import camera_data
from ..presets.apply import hold_controls
from ..scene.stage import heading_deg
from ..timeline.keys import all_curves


def match_plate(scene: Scene, path: Path) -> list[str]:
    """Every refusal comes before the first change."""
    if not (scene.camera and scene.camera.type == "CAMERA" and scene.camera.data.is_editable):
        raise InputError("Give the scene a camera of its own, pointing as the photograph does.")
    shot = read_exif(path)
    scene.view_layers[0].update()
    controls = {name: check_control(name, v) for name, v in _controls(scene, shot).items()}
    if shot.time_zone and shot.local_time:
        utc_offset_h(shot.time_zone, shot.local_time.date(), 0.0)
    image = bpy.data.images.load(str(path), check_existing=True)
    if not all(image.size):
        bpy.data.images.remove(image)
        raise InputError(f"Blender cannot show {path}. Convert it to JPEG or TIFF, with its EXIF.")
    hold_controls(scene, controls)
    return [*_match_camera(scene, shot, image), *_notes(shot)]


def _controls(scene: Scene, shot: Shot) -> dict[str, Value]:
    controls: dict[str, Value] = {}
    if shot.place:
        controls |= {"latitude": shot.place[0], "longitude": shot.place[1], "time_zone": ""}
    if at := shot.local_time:
        controls |= {"year": at.year, "month": at.month, "day": at.day, "time_mode": "CLOCK"}
        controls |= {"hour": at.hour + at.minute / 60 + at.second / 3600, "sun_manual": False}
        controls["sun_turn"] = 0.0
        controls |= {"time_zone": shot.time_zone} if shot.time_zone else {}
    if shot.heading_deg is not None:
        controls["north"] = (heading_deg(scene.camera) - shot.heading_deg) % 360
    return controls


def _match_camera(scene: Scene, shot: Shot, image: Image) -> list[str]:
    optics, render = camera_data(scene.camera), scene.render
    width, height = list(image.size)[:: -1 if shot.quarter_turns % 2 else 1]
    if (width > height) == (render.resolution_x > render.resolution_y):
        render.resolution_y = round(render.resolution_x * height / width)
    else:
        render.resolution_y = render.resolution_x
        render.resolution_x = round(render.resolution_y * width / height)
    backgrounds = optics.background_images
    shown = next((each for each in backgrounds if each.image == image), None) or backgrounds.new()
    shown.image, shown.rotation = image, shot.quarter_turns * math.pi / 2
    shown.scale = max(width, height) / width if shot.quarter_turns % 2 else 1.0
    optics.show_background_images = True
    if not shot.equivalent_mm:
        return []
    if any(curve.data_path == "lens" for curve in all_curves(optics)):
        return [
            f"The lens is animated, so it stays. The photograph's is {shot.equivalent_mm:.0f} mm."
        ]
    long_side_mm = FULL_FRAME_DIAGONAL_MM * max(width, height) / math.hypot(width, height)
    optics.type, optics.sensor_fit = "PERSP", "AUTO"
    optics.lens = shot.equivalent_mm * optics.sensor_width / long_side_mm
    return []


def _notes(shot: Shot) -> list[str]:
    said = {"time": shot.local_time, "place": shot.place, "heading": shot.heading_deg}
    lacking = [
        name for name, value in (said | {"lens": shot.equivalent_mm}).items() if value is None
    ]
    notes = {
        f"The photograph has no {' or '.join(lacking)}, so the scene's stays.": lacking,
        "It names no time zone. Give one, or the sun may be an hour off.": shot.local_time
        and not shot.time_zone,
        "Its heading is magnetic. Turn North by the declination there.": shot.is_magnetic,
    }
    return [note for note, holds in notes.items() if holds]
