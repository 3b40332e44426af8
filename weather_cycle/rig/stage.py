"""Measuring the scene: its scale, its ground and its camera."""

from typing import Any

import numpy as np
from mathutils import Vector

from ..core.stage import Stage
from ..core.version import OWNER_TAG

_FAR_FROM_ORIGIN_M = 1000.0


def meters_per_unit(scene: Any) -> float:
    units = scene.unit_settings
    return float(
        scene.weather_cycle.meters_per_unit or (units.system == "NONE") or units.scale_length
    )


def stage_of(scene: Any) -> Stage:
    """`scene` may be an evaluated one."""
    controls, render, camera = scene.weather_cycle, scene.render, scene.camera
    site, unit_m = np.array(controls.site), meters_per_unit(scene)
    eye, view_width = site + (0.0, 0.0, 1.7 / unit_m), 1.0
    clip_end = Stage().clip_end
    if camera:
        eye = np.array(camera.matrix_world.translation)
    if camera and camera.type == "CAMERA":
        clip_end = camera.data.clip_end
        if camera.data.type == "PERSP":
            view_width = camera.data.sensor_width / camera.data.lens
    pixels = max(render.resolution_x, render.resolution_y) * render.resolution_percentage / 100
    shutter_s = render.motion_blur_shutter * render.fps_base / render.fps
    return Stage(controls.north, unit_m, site, eye, view_width / pixels, shutter_s, clip_end)


def find_site(scene: Any) -> tuple[float, float, float]:
    """The origin, unless the scene lies far from it, at the height of the lowest surface there."""
    layer = scene.view_layers[0]
    layer.update()
    meshes = [each for each in scene.objects if each.type == "MESH" and OWNER_TAG not in each]
    if not meshes:
        return (0.0, 0.0, 0.0)
    corners = np.array([[m.matrix_world @ Vector(c) for c in m.bound_box] for m in meshes])
    x, y, _ = np.median(corners.mean(axis=1), axis=0).tolist()
    under = scene.camera.matrix_world.translation if scene.camera else Vector((x, y, 0))
    lowest = float(corners[..., 2].min())
    hit, ground, *_ = scene.ray_cast(layer.depsgraph, (under.x, under.y, lowest - 1), (0, 0, 1))
    far = np.hypot(x, y) * meters_per_unit(scene) > _FAR_FROM_ORIGIN_M
    return (x if far else 0.0, y if far else 0.0, ground.z if hit else lowest)
