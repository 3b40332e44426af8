"""Seeing all round from where the scene's camera stands, with a level horizon."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ...core.arrays import Array
from ...core.output.panorama import POLES, View, level_views, stitched
from ..blender.frames import pace_of
from ..blender.motion import camera_track
from ..blender.pictures import render_pixels
from ..blender.settings import borrowed
from ..blender.simulations import Playhead
from ..blender.typed import BlenderStruct, camera_data, engine_of
from ..scene.stage import PANORAMA_WIDTH, meters_per_unit

EYES_APART_M = 0.064
_AHEAD = View(0.0, 0.0)


class Panorama:
    """Use it through `all_round`."""

    def __init__(self, scene: Scene, poses: dict[int, Array], width_px: int, stereo: bool) -> None:
        self._scene, self._poses, self._width_px, self._stereo = scene, poses, width_px, stereo
        self._pose, self._heading, self._playhead = np.eye(4), 0.0, Playhead(scene)

    @property
    def is_one_render(self) -> bool:
        """Then the scene's own render is the frame, with its passes and its compositor."""
        return engine_of(self._scene) == "CYCLES" and not self._stereo

    def go_to(self, frame: int, facing_x: bool = False) -> None:
        """The middle of the picture is the camera's heading, or else +X."""
        self._pose = pose = self._poses[frame]
        # By the camera's right-hand side, which stays level even when it looks down.
        self._heading = math.pi / 2 if facing_x else math.atan2(-pose[1, 0], pose[0, 0])
        self._turn(_AHEAD)
        self._playhead.go_to(frame)

    def pixels(self) -> Array:
        """The left eye's picture lies above the right's."""
        if engine_of(self._scene) == "CYCLES":
            return render_pixels(self._scene)
        sides = (1, -1) if self._stereo else (0,)
        poles = [(view, self._view(view, 0)) for view in POLES]
        eyes = (
            [*poles, *((view, self._view(view, side)) for view in level_views(self._stereo))]
            for side in sides
        )
        return np.vstack([stitched(eye, self._width_px, self._width_px // 2) for eye in eyes])

    def _view(self, view: View, side: int) -> Array:
        render, optics = self._scene.render, camera_data(self._scene.camera)
        render.resolution_x, render.resolution_y = view.size_px(self._width_px)
        optics.lens = optics.sensor_height / 2 / view.half_height
        self._turn(view, side)
        return render_pixels(self._scene)

    def _turn(self, view: View, side: int = 0) -> None:
        right, up, ahead = view._replace(yaw=view.yaw + self._heading).axes
        pose = self._pose.copy()
        pose[:3, :3] = np.column_stack([right, up, -ahead])
        pose[:3, 3] += right * (side * EYES_APART_M / 2 / meters_per_unit(self._scene))
        self._scene.camera.matrix_world = Matrix(pose.tolist())


@contextmanager
def all_round(
    scene: Scene, frames: Sequence[int], width_px: int, stereo: bool
) -> Iterator[Panorama]:
    keyed = [frame * pace_of(scene) for frame in frames]
    poses = dict(zip(frames, camera_track(scene, keyed), strict=True))
    panorama, render = Panorama(scene, poses, width_px, stereo), scene.render
    is_traced = engine_of(scene) == "CYCLES"
    with ExitStack() as undo:

        def borrow(owner: BlenderStruct, **settings: object) -> None:
            undo.enter_context(borrowed(owner, **settings))

        camera = undo.enter_context(panorama_camera(scene, width_px))
        optics, own = camera_data(camera), camera_data(scene.camera)
        optics.clip_start, optics.clip_end = own.clip_start, own.clip_end
        optics.type = "PANO" if is_traced else "PERSP"
        for marker in scene.timeline_markers:
            borrow(marker, camera=None)
        borrow(scene, camera=camera)
        borrow(render, resolution_x=width_px, resolution_y=width_px // 2, resolution_percentage=100)
        borrow(render, use_border=False, pixel_aspect_x=1, pixel_aspect_y=1)
        borrow(render, use_compositing=render.use_compositing and panorama.is_one_render)
        if stereo and is_traced:
            borrow(render, use_multiview=True, views_format="STEREO_3D")
            for view, suffix in zip(render.views, ("_L", "_R"), strict=False):
                borrow(view, use=True, file_suffix=suffix)
        yield panorama


@contextmanager
def panorama_camera(scene: Scene, width_px: int) -> Iterator[Object]:
    """At the origin, with +Y in the middle of its picture."""
    optics = bpy.data.cameras.new("WC Panorama")
    try:
        optics.type, optics.panorama_type, optics.sensor_fit = "PANO", "EQUIRECTANGULAR", "VERTICAL"
        eyes = optics.stereo
        eyes.use_spherical_stereo = eyes.use_pole_merge = True
        eyes.convergence_mode, eyes.pivot = "PARALLEL", "CENTER"
        eyes.interocular_distance = EYES_APART_M / meters_per_unit(scene)
        camera = bpy.data.objects.new(optics.name, optics)
        camera.rotation_euler.x, camera[PANORAMA_WIDTH] = math.pi / 2, width_px
        scene.collection.objects.link(camera)
        yield camera
    finally:
        bpy.data.cameras.remove(optics)
