"""Making a scene's shelter map, and keeping it in the file."""

from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array, smoothstep
from ..core.shelter.atlas import WIDTH, build_map, read_map
from ..nodes.images import replace_table
from ..nodes.shelter import IMAGE, shelter_image
from .emitters import store_eaves
from .motion import camera_track, each_frame, shot_frames
from .solids import MOST_TRIANGLES, members, solid_triangles
from .stage import meters_per_unit

_PATH_SAMPLES = 120
_LONG_LENS_MM = 70.0
_FARTHEST_SUBJECT_M = 500.0


def map_shelter(scene: Any) -> list[str]:
    """Survey the scene as it stands at the start of its history. Returns notes for the user."""
    controls, unit_m = scene.weather_cycle, meters_per_unit(scene)
    path = _camera_path(scene)
    origin = np.array([*path[0, :2], controls.site[2]])
    apart = (controls.moving_shelters, controls.splashing_objects, controls.not_shelters)
    for depsgraph in each_frame(scene, [controls.start_frame]):
        ignored = set().union(*map(members, apart))
        triangles, left_out = solid_triangles(depsgraph, ignored, origin, unit_m)
    pixels, eaves = build_map(triangles, (path - origin) * unit_m, origin, unit_m)
    pixels[0, 1, 0] = unit_m
    _store(_stored_maps() | {scene: pixels})
    store_eaves(scene, eaves)
    if not left_out:
        return []
    return [
        f"The shelter map takes {MOST_TRIANGLES:,} triangles, "
        f"so {left_out:,} small or distant objects give no shelter."
    ]


def give_no_shelter(scene: Any, thing: Any) -> bool:
    """Put it among the objects that rain ignores, and say whether it was new there."""
    controls = scene.weather_cycle
    if thing in members(controls.not_shelters):
        return False
    if not (controls.not_shelters and controls.not_shelters.is_editable):
        inner, controls.not_shelters = controls.not_shelters, bpy.data.collections.new("No Shelter")
        if inner:
            controls.not_shelters.children.link(inner)
    controls.not_shelters.objects.link(thing)
    return True


def forget_shelter(scene: Any) -> None:
    maps = _stored_maps()
    if maps.pop(scene, None) is not None:
        _store(maps)
    for record in ("shelter_rows", "shelter_row", "surveyed_frames"):
        scene.weather_cycle.property_unset(record)


def map_of(scene: Any) -> Array | None:
    return _stored_maps().get(scene)


def shelter_at(scene: Any, places: Array) -> Array:
    """From 0 in the open to 1 well under a roof, whatever the wind."""
    if (pixels := map_of(scene)) is None:
        return np.zeros(len(places))
    top, inside_m, _, ground = read_map(pixels, places).T
    unit_m = meters_per_unit(scene)
    depth = np.where(top <= ground + 0.3 / unit_m, 1.0, smoothstep(0.0, 0.8, inside_m))
    return np.asarray(smoothstep(0.0, 0.2, (top - places[:, 2]) * unit_m) * depth)


def _camera_path(scene: Any) -> Array:
    """Where the camera goes and, with a long lens, what it looks at."""
    frames = shot_frames(scene)
    cuts = {m.frame + side for m in scene.timeline_markers if m.camera for side in (-1, 0)}
    track = camera_track(
        scene, sorted({*frames[:: len(frames) // _PATH_SAMPLES + 1], frames[-1]} | cuts)
    )
    track = np.unique(track, axis=0)
    places = [matrix[:3, 3] for matrix in track]
    cameras = {m.camera for m in scene.timeline_markers if m.camera} or {scene.camera}
    if any(getattr(each and each.data, "lens", 0) >= _LONG_LENS_MM for each in cameras):
        depsgraph, reach = (
            scene.view_layers[0].depsgraph,
            _FARTHEST_SUBJECT_M / meters_per_unit(scene),
        )
        for matrix in track:
            hit, spot, *_ = scene.ray_cast(depsgraph, matrix[:3, 3], -matrix[:3, 2], distance=reach)
            places += [np.array(spot)] * hit
    return np.array(places)


def _stored_maps() -> dict[Any, Array]:
    image = shelter_image()
    width, height = image.size
    if width != WIDTH:
        return {}
    pixels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(pixels)
    rows = pixels.reshape(height, width, 4)
    scenes: Any = bpy.data.scenes
    spans = {scene: slice(*scene.weather_cycle.shelter_rows) for scene in scenes}
    return {scene: rows[span] for scene, span in spans.items() if 0 < span.stop <= height}


def _store(maps: dict[Any, Array]) -> None:
    """The first row stays empty, for scenes that have no map."""
    pixels = np.vstack([np.zeros((1, WIDTH, 4), np.float32), *maps.values()])
    start = 1
    for scene, rows in maps.items():
        pixels[start, 0, 3] = 1 / len(pixels)
        scene.weather_cycle.shelter_rows = (start, start + len(rows))
        scene.weather_cycle.shelter_row = (start + 0.5) / len(pixels)
        start += len(rows)
    replace_table(IMAGE, pixels)
