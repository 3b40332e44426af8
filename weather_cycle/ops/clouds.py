"""Operators that place weather: hero clouds, clearings, banks, sun breaks and storm cells."""

import math
from pathlib import Path

import bpy
from bpy import props
from bpy.types import Context, Event, Object, Scene
from mathutils import Vector

from ..core.clouds.hero_shapes import HERO_TYPES
from ..core.errors import InputError
from ..rig.blender.frames import keyed_range
from ..rig.clouds.direction import (
    check_room_for_patch,
    cloud_mesh,
    key_track,
    make_cloud,
    new_patch,
    new_storm_cell,
    own_modifier,
)
from ..rig.clouds.volume import export_clouds, new_volume
from ..rig.lifecycle.reconcile import check_scene, reconcile
from ..rig.lifecycle.status import is_baked, is_set_up
from ..rig.scene.helpers import SHOT, is_scenery
from ..rig.scene.stage import meters_per_unit
from ..rig.shots.looks import number_of
from .base import Outcome, SceneOperator

_AHEAD_IN_WIDTHS, _CLOUD_BASE_M = 2.8, 1000.0
_CLEARED_RADII = 0.4  # a clearing thins the clouds much farther out than its radius
_TRACK_RADII = (5.0, 0.0)  # ahead of the camera, at the first frame and the last


def _meters(name: str, description: str, default: float) -> object:
    return props.FloatProperty(
        name=f"{name} (m)", description=description, default=default, min=1, max=100_000
    )


def _view_from(scene: Scene) -> tuple[Vector, Vector]:
    """The ground under the camera, and the level way that it faces."""
    site = Vector(scene.weather_cycle.site)
    if not scene.camera:
        return site, Vector((0, 1, 0))
    pose = scene.camera.matrix_world
    ahead = Vector((-pose[1][0], pose[0][0], 0)).normalized()  # its right side stays level
    return Vector((*pose.translation.xy, site.z)), ahead


class _AddHelper(SceneOperator):
    def made(self, context: Context, unit_m: float) -> Object | None:
        """The new object, if there is one."""
        raise NotImplementedError

    def run(self, context: Context) -> list[str]:
        scene = context.scene
        if not is_set_up(scene):
            raise InputError("The scene has no weather to direct. Run Set Up Weather first.")
        if is_baked(scene):
            raise InputError("The scene is baked. Unbake it to change its weather.")
        if context.mode != "OBJECT":
            raise InputError("Weather can be placed only in Object Mode.")
        context.view_layer.update()
        check_scene(scene)
        if made := self.made(context, meters_per_unit(scene)):
            context.collection.objects.link(made)
            if shot := number_of(scene, scene.camera):
                made[SHOT] = shot
            for each in context.selected_objects:
                each.select_set(False)
            made.select_set(True)
            context.view_layer.objects.active = made
        return reconcile(scene)


class AddCloud(_AddHelper):
    """Add a cloud before the camera, or turn the selected meshes into clouds"""

    bl_idname = "weather_cycle.add_cloud"
    bl_label = "Add Cloud"

    type: props.EnumProperty(
        name="Type",
        description="Its shape",
        items=[
            *((name, each.label, each.tooltip) for name, each in HERO_TYPES.items()),
            ("MESH", "Selected Meshes", "Any closed mesh, at its own size and place"),
        ],
    )
    width_m: _meters("Width", "Of a new cloud", 1600.0)
    seed: props.IntProperty(name="Seed", description="Another number gives another shape", min=0)

    def made(self, context: Context, unit_m: float) -> Object | None:
        if self.type == "MESH":
            chosen = [
                e
                for e in context.selected_objects
                if e.type == "MESH" and is_scenery(e) and e.is_editable
            ]
            if not chosen:
                raise InputError("Select a mesh of your own to turn into a cloud.")
            for each in chosen:
                make_cloud(each)
            return None
        cloud = bpy.data.objects.new("Cloud", cloud_mesh(self.type, self.seed))
        under, ahead = _view_from(context.scene)
        rise = Vector((0, 0, min(_CLOUD_BASE_M, self.width_m * 0.6)))
        cloud.location = under + (ahead * (_AHEAD_IN_WIDTHS * self.width_m) + rise) / unit_m
        cloud.scale = [self.width_m / 2 / unit_m] * 3
        cloud.rotation_euler.z = math.atan2(-ahead.x, ahead.y)
        make_cloud(cloud, self.type)
        return cloud


class AddClearing(_AddHelper):
    """Take the low cloud away over the 3D cursor, or add more there"""

    bl_idname = "weather_cycle.add_clearing"
    bl_label = "Add Clearing"

    radius_m: _meters("Radius", "Its edge is soft, and reaches about three times as far", 1500.0)
    cloud: props.FloatProperty(
        name="Cloud",
        description="-1 is a clearing, and 1 a bank",
        default=-1,
        min=-1,
        max=1,
        options={"SKIP_SAVE"},
    )

    def made(self, context: Context, unit_m: float) -> Object:
        patch = new_patch(context.scene, self.cloud)
        patch.location, patch.scale = context.scene.cursor.location, [self.radius_m / unit_m] * 3
        return patch


class SunOnObject(_AddHelper):
    """Open the gap that lights the active object, and hold it as that and the clouds move"""

    bl_idname = "weather_cycle.sun_on_object"
    bl_label = "Sun on This Object"

    radius_m: _meters("Radius", "Of the pool of light", 200.0)

    def made(self, context: Context, unit_m: float) -> Object:
        if not (lit := context.view_layer.objects.active) or not is_scenery(lit):
            raise InputError("Make the object that the sun should light the active one.")
        gap = new_patch(context.scene, -1.0, lit)
        gap.scale = [self.radius_m / unit_m] * 3
        return gap


class AddStormCell(_AddHelper):
    """Add a thunderstorm that comes to the camera over the frame range"""

    bl_idname = "weather_cycle.add_storm_cell"
    bl_label = "Add Storm Cell"

    radius_m: _meters("Radius", "Of its rain. It is nearly three times as tall", 4000.0)
    with_track: props.BoolProperty(
        name="Track",
        description="Key its way to the camera. Otherwise it stands ahead",
        default=True,
    )

    def made(self, context: Context, unit_m: float) -> Object:
        scene, cell, radius = context.scene, new_storm_cell(), self.radius_m / unit_m
        under, ahead = _view_from(scene)
        places = [under + ahead * (radii * radius) for radii in _TRACK_RADII]
        cell.location, cell.scale = places[0], [radius] * 3
        cell.rotation_euler.z = math.atan2(ahead.x, -ahead.y)
        if self.with_track and scene.frame_end > scene.frame_start:
            key_track(cell, keyed_range(scene), places)
        return cell


class ExportClouds(_AddHelper):
    """Save the active hero cloud or storm cell as OpenVDB, or else the nearby low clouds"""

    bl_idname = "weather_cycle.export_clouds"
    bl_label = "Export Clouds"

    filepath: props.StringProperty(
        name="File",
        description="The .vdb to write",
        subtype="FILE_PATH",
        options={"HIDDEN", "PATH_SUPPORTS_BLEND_RELATIVE"},
    )
    check_existing: props.BoolProperty(
        description="Warn before replacing a file", default=True, options={"HIDDEN"}
    )
    voxels: props.IntProperty(
        name="Voxels", description="Along its longest side", default=256, min=16, max=1024
    )
    radius_m: _meters("Radius", "Of the low clouds to save", 4000.0)
    path_trace: props.BoolProperty(
        name="Path-trace It",
        description="Put the file in the scene as a volume, in place of those clouds",
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        self.filepath = self.filepath or "clouds.vdb"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def made(self, context: Context, unit_m: float) -> Object | None:
        scene, path = context.scene, Path(bpy.path.abspath(self.filepath)).absolute()
        active = context.view_layer.objects.active
        source = active if active and own_modifier(active) else None
        if self.path_trace and not source:
            check_room_for_patch(scene)
        export_clouds(scene, source, path, self.voxels, self.radius_m / 1000)
        if not self.path_trace:
            return None
        if source:
            source.hide_render = source.hide_viewport = True
        else:
            room = new_patch(scene, -1.0)
            room.location, room.scale = (
                _view_from(scene)[0],
                [_CLEARED_RADII * self.radius_m / unit_m] * 3,
            )
            context.collection.objects.link(room)
        return new_volume(scene, path)


OPERATORS = (AddCloud, AddClearing, SunOnObject, AddStormCell, ExportClouds)
