"""Measuring the scene: its scale, its ground and its camera."""

import math
import zlib

import numpy as np
from bpy.types import Depsgraph, Object, Scene
from mathutils import Color, Vector

from ...core.arrays import Array
from ...core.camera.controls import LUT_FILES
from ...core.clouds.patches import MOST_PATCHES
from ...core.controls import check_finite
from ...core.scene.stage import Patch, Stage, to_compass
from ...core.sky.own import OwnSky, own_sky_at
from ..blender.frames import pace_of
from ..blender.motion import camera_in, world_matrix
from ..blender.typed import camera_data
from .helpers import AMOUNT, MARK, PATCH, SHOT, SUN_BREAK, as_shown, helpers, is_scenery

PANORAMA_WIDTH = "weather_cycle_panorama_px"  # on a camera whose views will be stitched
PLAIN_VIEWS = ("Standard", "Un-tone-mapped", "Khronos PBR Neutral")  # the second is ACES's
EXTENT = "weather_cycle_extent"  # on a scene: its summit and its reach, in metres
OWN_SKY = "weather_cycle_own_sky"  # on a scene: its own World, as measured

_SAME_COLOR = 1e-3
_FAR_FROM_ORIGIN_M = 1000.0
_FRAME_CORNER = 0.75  # from its middle, in widths, even for a square frame
_FRAMES_ALL_ROUND = 6
_VIEW_MARGIN = 0.06  # for streaks, stereo and defocus


def meters_per_unit(scene: Scene) -> float:
    units = scene.unit_settings
    return float(
        scene.weather_cycle.meters_per_unit or (units.system == "NONE") or units.scale_length
    )


def with_background(scene: Scene | None) -> list[Scene]:
    """The scene, and the chain of Background Scenes that render with it."""
    return [scene, *with_background(scene.background_set)] if scene else []


def fps_of(scene: Scene) -> float:
    return float(scene.render.fps / scene.render.fps_base)


def lut_names(scene: Scene) -> list[str]:
    """The file for each mood, or an empty name."""
    any_time, *by_mood = (getattr(scene.weather_cycle, control) for control in LUT_FILES)
    return [name or any_time for name in by_mood]


def view_of(scene: Scene) -> tuple[str, str, str]:
    view = scene.view_settings
    return scene.display_settings.display_device, view.view_transform, view.look


def lut_key(scene: Scene) -> int:
    """Small enough for a driver to carry exactly."""
    names = lut_names(scene)
    return zlib.crc32(repr((names, view_of(scene))).encode()) % 2**23 if any(names) else 0


def helper_radius(thing: Object) -> float:
    """In scene units. One that is hidden from renders has none."""
    return float(np.linalg.norm(world_matrix(thing)[:3, :2], axis=0).mean()) * (
        not thing.hide_render
    )


def _patches(scene: Scene, depsgraph: Depsgraph | None) -> tuple[Patch, ...]:
    controls, unit_m, found = scene.weather_cycle, meters_per_unit(scene), []
    for thing in as_shown(helpers(scene, PATCH, SUN_BREAK)[:MOST_PATCHES], depsgraph):
        cloud = thing.get(AMOUNT, 0.0)
        check_finite(
            f"The Cloud of {thing.name!r}", cloud if isinstance(cloud, int | float) else math.nan
        )
        place_m = to_compass((world_matrix(thing)[:3, 3] - controls.site) * unit_m, controls.north)
        if radius_m := helper_radius(thing) * unit_m:
            follows, shot = thing[MARK] == SUN_BREAK, thing.get(SHOT, 0)
            found.append(Patch(place_m, radius_m, min(max(cloud, -1), 1), follows, shot))
    return tuple(found)


def from_rec709() -> Array | None:
    """The matrix to the file's working space, unless that is the same."""
    matrix = np.array(
        [Color(axis).from_rec709_linear_to_scene_linear() for axis in np.eye(3).tolist()]
    ).T
    return None if abs(matrix - np.eye(3)).max() < _SAME_COLOR else matrix


def _own_sky(scene: Scene) -> OwnSky:
    record = scene.get(OWN_SKY)
    if not record:
        return OwnSky()
    return own_sky_at(
        np.array(record["frames"]), np.array(record["skies"]), scene.frame_current_final
    )


def stage_of(scene: Scene, depsgraph: Depsgraph | None = None) -> Stage:
    """With a depsgraph, `scene` is its evaluated one."""
    controls, render = scene.weather_cycle, scene.render
    camera = camera_in(depsgraph) if depsgraph else scene.camera
    site, unit_m = np.array(controls.site), meters_per_unit(scene)
    eye = world_matrix(camera)[:3, 3] if camera else site + (0, 0, 1.7 / unit_m)
    pixels = max(render.resolution_x, render.resolution_y) * render.resolution_percentage / 100
    summit_m, reach_m = scene.get(EXTENT, (0.0, 0.0))
    stage = Stage(
        controls.north,
        unit_m,
        site,
        eye,
        pixel_angle=1 / pixels,
        frame_px=pixels,
        shutter_s=render.motion_blur_shutter * pace_of(scene) / fps_of(scene),
        shelter_row=controls.shelter_row,
        lut_key=lut_key(scene),
        clear_film=render.film_transparent,
        fps=fps_of(scene),
        is_view_plain=scene.view_settings.view_transform in PLAIN_VIEWS,
        summit_m=summit_m,
        reach_m=reach_m,
        patches=_patches(scene, depsgraph),
        from_rec709=from_rec709(),
        own_sky=_own_sky(scene),
    )
    if not camera or camera.type != "CAMERA":
        return stage
    optics = camera_data(camera)
    if optics.type == "PANO" or PANORAMA_WIDTH in camera:
        around_px = camera.get(PANORAMA_WIDTH, pixels)
        return stage._replace(
            clip_end=optics.clip_end,
            pixel_angle=math.tau / around_px,
            frame_px=around_px / _FRAMES_ALL_ROUND,
        )
    if optics.type != "PERSP":
        pixel_m = (optics.type == "ORTHO") * optics.ortho_scale * unit_m / pixels
        sides = np.array([render.resolution_x, render.resolution_y])
        return stage._replace(
            clip_end=optics.clip_end,
            pixel_m=pixel_m,
            eye_axes=np.array(camera.matrix_world.to_3x3().normalized()).T,
            frame_sides=sides / sides.max(),
            frame_shift=np.array([optics.shift_x, optics.shift_y]),
        )
    sensor = optics.sensor_height if optics.sensor_fit == "VERTICAL" else optics.sensor_width
    width, shift = sensor / optics.lens, abs(optics.shift_x) + abs(optics.shift_y)
    corner = optics.sensor_width / optics.lens * (_FRAME_CORNER + shift) + _VIEW_MARGIN
    sides_px = {"HORIZONTAL": render.resolution_x, "VERTICAL": render.resolution_y}
    longer_px = max(sides_px.values())
    return stage._replace(
        sensor_mm=sensor,
        sensor_share=sides_px.get(optics.sensor_fit, longer_px) / longer_px,
        pixel_angle=width / pixels,
        clip_end=optics.clip_end,
        view_width=width,
        view_cosine=1 / math.hypot(1, corner),
    )


def heading_deg(camera: Object) -> float:
    """Where it looks, clockwise from +Y. If straight down, where its frame's top is."""
    _, top, back = np.array(camera.matrix_world.to_3x3().normalized()).T
    x, y, _ = -back if abs(back[2]) < 0.9999 else top
    return math.degrees(math.atan2(x, y))


def find_site(scene: Scene) -> tuple[float, float, float]:
    """The origin, unless the scene lies far from it, at the height of the lowest surface there."""
    layer = scene.view_layers[0]
    layer.update()
    meshes = [each for each in scene.objects if each.type == "MESH" and is_scenery(each)]
    if not meshes:
        return (0.0, 0.0, 0.0)
    corners = np.array([[m.matrix_world @ Vector(c) for c in m.bound_box] for m in meshes])
    x, y, _ = np.median(corners.mean(axis=1), axis=0).tolist()
    under = scene.camera.matrix_world.translation if scene.camera else Vector((x, y, 0))
    lowest = float(corners[..., 2].min())
    hit, ground, *_ = scene.ray_cast(layer.depsgraph, (under.x, under.y, lowest - 1), (0, 0, 1))
    far = np.hypot(x, y) * meters_per_unit(scene) > _FAR_FROM_ORIGIN_M
    return (x if far else 0.0, y if far else 0.0, ground.z if hit else lowest)
