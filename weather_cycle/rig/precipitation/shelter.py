"""Making a scene's shelter map, and keeping it in the file."""

import math
import zlib
from typing import cast

import bpy
import numpy as np
from bpy.types import Depsgraph, Image, Object, Scene

from ...core.arrays import Array, smoothstep
from ...core.channels import SLOTS
from ...core.errors import InputError
from ...core.precipitation.shelter.atlas import LEAST_ROWS, MOST_ROWS, WIDTH, build_map, read_map
from ...nodes.blender.images import pixels_of, replace_table, stored_image
from ...nodes.blender.stamps import REVISION, identity
from ...nodes.precipitation.shelter import IMAGE
from ..blender.motion import camera_track, shot_frames
from ..blender.typed import camera_data
from ..lifecycle.feature import Feature, Update
from ..lifecycle.held import used_by
from ..lifecycle.status import is_baked, is_local, set_up_scenes
from ..scene.needs import GOES_INDOORS, note_finding
from ..scene.stage import meters_per_unit
from ..timeline.keys import action_curves
from .emitters import DRIPS, filled_from, store_eaves
from .solids import MOST_TRIANGLES, at_the_start, members, scenery_digest, solid_triangles

_PATH_SAMPLES = 120
_LONG_LENS_MM = 70.0
_FARTHEST_SUBJECT_M = 500.0
_DIGEST_TEXEL = (0, 2, 0)  # in a map's first row: what it was made from
_surveyed: dict[int, tuple[object, ...]] = {}  # by scene: how all stood when its map was last right


def map_shelter(update: Update) -> None:
    """Survey the scene as it stands at the start of its history, if anything has changed."""
    scene, controls, unit_m = (
        update.scene,
        update.scene.weather_cycle,
        meters_per_unit(update.scene),
    )
    frames = shot_frames(scene)
    if controls.surveyed_frames[:] != (frames[0], frames[-1]):
        controls.surveyed_frames = (frames[0], frames[-1])
    track, has_long_lens = update.measured(camera_poses), _has_long_lens(scene)
    apart = (controls.moving_shelters, controls.splashing_objects, controls.not_shelters)
    ignored = set().union(*map(members, apart))
    sources: tuple[object, ...] = (
        update.measured(scenery_digest),
        track.tobytes(),
        has_long_lens,
        unit_m,
    )
    sources += (controls.site[2], controls.start_frame, {each.session_uid for each in ignored})
    stored = shelter_digest(scene)
    if not update.is_asked and _surveyed.get(scene.session_uid) == (*sources, stored):
        return

    with at_the_start(scene) as survey:
        subjects = _subjects(survey.depsgraph, track, unit_m) if has_long_lens else []
        path = np.array([*track[:, :3, 3], *subjects])
        origin = np.array([*path[0, :2], controls.site[2]])
        triangles, left_out = solid_triangles(survey, ignored, origin, unit_m)
    rest = repr((REVISION, path.tolist(), origin.tolist(), unit_m)).encode()
    digest = 1 + zlib.crc32(np.ascontiguousarray(triangles), zlib.crc32(rest)) % (2**24 - 1)
    if digest != stored:
        path_m = (path - origin) * unit_m
        pixels, eaves = build_map(triangles, path_m, origin, unit_m, _free_rows(scene) // 2)
        pixels[0, 1, 0], pixels[_DIGEST_TEXEL] = unit_m, digest
        store_map(scene, pixels)
        store_eaves(scene, eaves, str(digest))
    _surveyed[scene.session_uid] = (*sources, digest)
    note_finding(scene, GOES_INDOORS, bool(shelter_at(scene, track[:, :3, 3]).any()))
    if left_out:
        update.notes.append(
            f"The shelter map takes {MOST_TRIANGLES:,} triangles, "
            f"so {left_out:,} small or distant objects give no shelter."
        )


def shelter_digest(scene: Scene) -> int:
    """Of what the map and the drips were made from. 0 if either is missing."""
    pixels = map_of(scene)
    digest = 0 if pixels is None else int(pixels[_DIGEST_TEXEL])
    return digest if filled_from(scene, DRIPS) == str(digest) else 0


def give_no_shelter(scene: Scene, thing: Object) -> bool:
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


def map_of(scene: Scene) -> Array | None:
    return _rows_of(scene, _pixels(_image_of(scene)))


def shelter_at(scene: Scene, places: Array, pixels: Array | None = None) -> Array:
    """From 0 in the open to 1 well under a roof, whatever the wind. `pixels` is its map."""
    if pixels is None and (pixels := map_of(scene)) is None:
        return np.zeros(len(places))
    top, inside_m, _, ground = read_map(pixels, places).T
    unit_m = meters_per_unit(scene)
    depth = np.where(top <= ground + 0.3 / unit_m, 1.0, smoothstep(0.0, 0.8, inside_m))
    return np.asarray(smoothstep(0.0, 0.2, (top - places[:, 2]) * unit_m) * depth)


def camera_poses(scene: Scene) -> Array:
    frames = shot_frames(scene)
    cuts = {m.frame + side for m in scene.timeline_markers if m.camera for side in (-1, 0)}
    sampled = sorted({*frames[:: len(frames) // _PATH_SAMPLES + 1], frames[-1]} | cuts)
    return np.asarray(np.unique(camera_track(scene, sampled), axis=0))


def _has_long_lens(scene: Scene) -> bool:
    cameras = {m.camera for m in scene.timeline_markers if m.camera} or {scene.camera}
    for optics in (camera_data(each) for each in cameras if each and each.type == "CAMERA"):
        curves = [each for each in action_curves(optics.animation_data) if each.data_path == "lens"]
        keyed = [key.co.y for curve in curves for key in curve.keyframe_points]
        if max(keyed, default=optics.lens) >= _LONG_LENS_MM:
            return True
    return False


def _subjects(depsgraph: Depsgraph, track: Array, unit_m: float) -> list[Array]:
    """What the camera looks at."""
    reach, cast = _FARTHEST_SUBJECT_M / unit_m, depsgraph.scene.ray_cast
    rays = (cast(depsgraph, pose[:3, 3], -pose[:3, 2], distance=reach) for pose in track)
    return [np.array(spot) for hit, spot, *_ in rays if hit]


def _image_of(scene: Scene) -> Image | None:
    """A baked scene that was appended goes on reading the image that it came with."""
    if is_baked(scene):
        images = (each for each in used_by([scene]) if identity(each) == IMAGE)
        return cast("Image | None", next(images, None))
    return stored_image(IMAGE)


def _pixels(image: Image | None) -> Array:
    is_a_map = image and image.size[0] == WIDTH
    return pixels_of(image) if is_a_map else np.empty((0, WIDTH, 4), np.float32)


def _rows_of(scene: Scene, pixels: Array) -> Array | None:
    """None, too, if the scene's rows were counted in another file's image."""
    start, stop = scene.weather_cycle.shelter_rows
    is_a_map = 0 < start < stop <= len(pixels) and pixels[start, 0, 3] == np.float32(
        1 / len(pixels)
    )
    return pixels[start:stop] if is_a_map else None


def store_map(scene: Scene, rows: Array | None) -> None:
    """Stack every scene's map. The first row stays empty, for scenes that have none."""
    image = stored_image(IMAGE)
    before, readers = _pixels(image), dict[tuple[int, int], list[Scene]]()
    for other in (each for each in set_up_scenes() if each != scene and is_local(each)):
        if _image_of(other) == image and _rows_of(other, before) is not None:
            readers.setdefault(other.weather_cycle.shelter_rows[:], []).append(other)
    # A baked scene's map keeps its rows, and the image may only double: then its rows' shares
    # of the height halve exactly, and no drop at the edge of a roof changes sides.
    fixed = {span for span, sharing in readers.items() if any(map(is_baked, sharing))}
    placed = [(span[0], before[slice(*span)], readers[span]) for span in fixed]
    movable = [(before[slice(*span)], readers[span]) for span in readers if span not in fixed]
    end = max((stop for _, stop in fixed), default=1)
    for own, sharing in movable + ([] if rows is None else [(rows, [scene])]):
        placed.append((end, own, sharing))
        end += len(own)
    height = len(before) << max(math.ceil(math.log2(end / len(before))), 0) if fixed else end
    pixels = np.zeros((height, WIDTH, 4), np.float32)
    for start, own, sharing in placed:
        pixels[start : start + len(own)] = own
        pixels[start, 0, 3] = 1 / height
        for each in sharing:
            _point_at(each, (start, start + len(own)), (start + 0.5) / height)
    replace_table(IMAGE, pixels)


def _free_rows(scene: Scene) -> int:
    """Of the image that all scenes share. A map takes at most half, to leave room for more."""
    others = [each for each in set_up_scenes() if each != scene and is_local(each)]
    spans = {each.weather_cycle.shelter_rows[:] for each in others}
    most = MOST_ROWS // 2 if any(map(is_baked, others)) else MOST_ROWS  # then it may only double
    return int(most - 1 - sum(stop - start for start, stop in spans))


def _point_at(scene: Scene, rows: tuple[int, int], row: float) -> None:
    """The channel is a share of the image's height, so even a baked one must follow that."""
    controls, slot = scene.weather_cycle, SLOTS["stage.shelter_row"]
    if (controls.shelter_rows[:], controls.shelter_row) == (rows, np.float32(row)):
        return
    controls.shelter_rows, controls.shelter_row = rows, row
    if slot.channel in scene:
        scene[slot.channel][slot.start] = controls.shelter_row
    if is_baked(scene) and (curves := action_curves(scene.animation_data)):
        curve = curves.find(f'["{slot.channel}"]', index=slot.start)
        for key in curve.keyframe_points if curve else ():
            key.co.y = row


def _check(update: Update) -> None:
    if map_of(update.scene) is None and _free_rows(update.scene) < LEAST_ROWS:
        raise InputError(
            f"The other scenes' shelter maps fill the {MOST_ROWS:,} rows that a GPU can read. "
            "Remove the weather from one, or move this scene to another file."
        )
    update.measured(camera_poses)
    update.measured(scenery_digest)


def _forget(scene: Scene) -> None:
    if map_of(scene) is not None:
        store_map(scene, None)
    for record in ("shelter_rows", "shelter_row", "surveyed_frames"):
        scene.weather_cycle.property_unset(record)


FEATURE = Feature(check=_check, fit=map_shelter, remove=_forget)
