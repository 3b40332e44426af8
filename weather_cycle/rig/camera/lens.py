"""Following the camera through the rain, for the drops on its lens."""

from functools import lru_cache

import numpy as np
from bpy.types import Scene
from idprop.types import IDPropertyGroup

from ...core.arrays import Array
from ...core.camera.lens_rain import Pose, Take, hits_by_moment
from ...core.scene.stage import Stage
from ...core.timeline.timeline import Timeline
from ...nodes.blender.images import stored_image
from ...nodes.precipitation.shelter import IMAGE
from ..blender.frames import keyed_frame
from ..blender.motion import camera_cuts, camera_track, camera_travels, shot_frames
from ..blender.sources import Sources
from ..precipitation.shelter import shelter_at, shelter_digest
from ..scene.stage import fps_of, meters_per_unit

TRACK = "weather_cycle_lens_track"
_COLUMNS = 10  # forward, place, velocity and shelter


def follow_lens(scene: Scene, *, even_if_fresh: bool = False) -> None:
    """Store a moving camera's pose at every frame. A still one is read as it stands."""
    if not (scene.weather_cycle.camera_effects and camera_travels(scene)):
        scene.pop(TRACK, None)
        return
    frames, unit_m, fps = shot_frames(scene), meters_per_unit(scene), fps_of(scene)
    sources = Sources(scene).add(frames[0], frames[-1], unit_m, fps, shelter_digest(scene))
    digest = sources.add_cameras().digest()
    if scene.get(TRACK, {}).get("sources") == digest and not even_if_fresh:
        return
    matrices = camera_track(scene, frames)
    places = matrices[:, :3, 3]
    steps = np.diff(places, axis=0, append=places[-1:])
    for cut in camera_cuts(scene):
        if frames.start < cut < frames.stop:
            steps[cut - frames.start - 1] = 0
    velocity_m_s = steps * (unit_m * fps)
    poses = np.column_stack([_forward(matrices), places, velocity_m_s, shelter_at(scene, places)])
    scene[TRACK] = {"start": frames.start, "poses": poses.ravel().tolist(), "sources": digest}


def lens_is_stale(scene: Scene) -> bool:
    """Whether the camera has left the stored track, as far as this frame shows."""
    controls = scene.weather_cycle
    if not (controls.camera_effects and controls.lens_drops and camera_travels(scene)):
        return False
    if TRACK not in scene:
        return True
    matrix, stored = np.array(scene.camera.matrix_world), _row(scene[TRACK], keyed_frame(scene))
    return not np.allclose(stored[:6], [*_forward(matrix), *matrix[:3, 3]], atol=0.01)


def with_lens_rain(stage: Stage, scene: Scene, timeline: Timeline, frame: float) -> Stage:
    """`scene` is the original: in a render, a moving camera is known only by its track."""
    if scene.camera is None:
        return stage
    track = scene.get(TRACK) if camera_travels(scene) else None
    matrix = np.array(scene.camera.matrix_world)

    def pose_at(then: float) -> Pose:
        if track:
            row = _row(track, then)
            return Pose(row[:3], row[6:9], float(row[9]))
        map_id = getattr(stored_image(IMAGE), "session_uid", 0)
        shelter = _shelter(scene, map_id, tuple(matrix[:3, 3]))
        return Pose(_forward(matrix), np.zeros(3), shelter)

    first = scene.weather_cycle.start_frame
    starts = [first, *(cut for cut in camera_cuts(scene) if cut > first)]
    take = Take(pose_at, starts, fps_of(scene), stage.north)
    return stage._replace(lens_hits=hits_by_moment(timeline, take, frame), take=take.number(frame))


@lru_cache(maxsize=4)
def _shelter(scene: Scene, _map_id: int, place: tuple[float, ...]) -> float:
    """Reading the map is slow, and every new map is a new image."""
    return float(shelter_at(scene, np.array([place]))[0])


def _row(track: IDPropertyGroup, frame: float) -> Array:
    poses = track["poses"]
    index = min(max(int(frame) - track["start"], 0), len(poses) // _COLUMNS - 1)
    return np.array(poses[index * _COLUMNS : (index + 1) * _COLUMNS])


def _forward(matrices: Array) -> Array:
    back = matrices[..., :3, 2]
    return np.asarray(-back / np.maximum(np.linalg.norm(back, axis=-1, keepdims=True), 1e-12))
