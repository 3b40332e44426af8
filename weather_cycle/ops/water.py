"""Operators that add water: from the selected objects, or at the 3D cursor."""

import bpy
import numpy as np
from bpy import props
from bpy.types import Context, Curve, Mesh, Object, Scene

from ..core.errors import InputError
from ..rig.lifecycle.reconcile import check_scene, reconcile
from ..rig.lifecycle.status import is_baked
from ..rig.scene.helpers import is_scenery
from ..rig.scene.stage import meters_per_unit
from ..rig.water import shapes
from ..rig.water.bake import bake_water
from ..rig.water.bodies import BLOB, POND, STREAM, WATERFALL, body_of, make_glass, make_water
from ..rig.water.selection import check_shape, check_source
from .base import SceneOperator


def _meters(name: str, description: str, default: float) -> object:
    return props.FloatProperty(
        name=f"{name} (m)", description=description, default=default, min=0.001, max=10_000
    )


class _AddWater(SceneOperator):
    kind = POND

    at_cursor: props.BoolProperty(
        name="At Cursor",
        description="Add a new object at the 3D cursor, whatever is selected",
        options={"SKIP_SAVE"},
    )

    def new_shape(self, scene: Scene, unit_m: float) -> Mesh | Curve:
        """A mesh or curve, with the cursor as its origin."""
        raise NotImplementedError

    def vet(self, thing: Object) -> None:
        check_shape(thing, self.kind)

    def convert(self, scene: Scene, thing: Object) -> None:
        make_water(scene, thing, self.kind)

    def run(self, context: Context) -> list[str]:
        if context.mode != "OBJECT":
            raise InputError("Water can be added only in Object Mode.")
        context.view_layer.update()
        selected = [] if self.at_cursor else context.selected_objects
        sources = [each for each in selected if is_scenery(each) and not body_of(each)]
        for each in sources:
            self.vet(each)
        scene = context.scene
        check_scene(scene)
        for each in (sources := sources or [self._new_object(context)]):
            self.convert(scene, each)
        return bake_water(scene, sources) if is_baked(scene) else reconcile(scene)

    def _new_object(self, context: Context) -> Object:
        shape = self.new_shape(context.scene, meters_per_unit(context.scene))
        made = bpy.data.objects.new(shape.name, shape)
        made.location = context.scene.cursor.location
        context.collection.objects.link(made)
        for each in context.selected_objects:
            each.select_set(False)
        made.select_set(True)
        context.view_layer.objects.active = made
        return made


class AddPond(_AddWater):
    """Turn the selected flat meshes into ponds, or fill the hollow at the 3D cursor"""

    bl_idname = "weather_cycle.add_pond"
    bl_label = "Add Pond"

    depth_m: _meters("Depth", "Of a new pond, over the cursor", 0.4)
    reach_m: _meters("Reach", "How far a new pond looks for its banks", 20.0)

    def new_shape(self, scene: Scene, unit_m: float) -> Mesh:
        ground = shapes.Ground(scene, scene.cursor.location, self.reach_m)
        outline_m = shapes.pond_outline(ground, self.depth_m, self.reach_m)
        return shapes.polygon("Pond", outline_m / unit_m)


class AddStream(_AddWater):
    """Run water along the selected curves, or downhill from the 3D cursor"""

    bl_idname = "weather_cycle.add_stream"
    bl_label = "Add Stream"
    kind = STREAM

    length_m: _meters("Length", "Of a new stream", 20.0)

    def new_shape(self, scene: Scene, unit_m: float) -> Curve:
        ground = shapes.Ground(scene, scene.cursor.location, self.length_m)
        return shapes.smooth_curve("Stream", shapes.stream_course(ground, self.length_m) / unit_m)


class AddWaterfall(_AddWater):
    """Pour water over the selected curves, or over the edge at the 3D cursor"""

    bl_idname = "weather_cycle.add_waterfall"
    bl_label = "Add Waterfall"
    kind = WATERFALL

    width_m: _meters("Width", "Of a new waterfall", 2.0)

    def new_shape(self, scene: Scene, unit_m: float) -> Curve:
        ground = shapes.Ground(scene, scene.cursor.location, 5.0)
        return shapes.smooth_curve("Waterfall", shapes.waterfall_lip(ground, self.width_m) / unit_m)


class AddBlob(_AddWater):
    """Make the selected meshes cling to what is near them, or add a drop at the 3D cursor"""

    bl_idname = "weather_cycle.add_blob"
    bl_label = "Add Blob"
    kind = BLOB

    radius_m: _meters("Radius", "Of a new blob", 0.1)

    def new_shape(self, scene: Scene, unit_m: float) -> Mesh:
        return shapes.ball("Blob", self.radius_m / unit_m)


class AddGlass(_AddWater):
    """Give the selected meshes a cheap, dithered glass, or stand a pane at the 3D cursor"""

    bl_idname = "weather_cycle.add_glass"
    bl_label = "Add Glass"

    def new_shape(self, scene: Scene, unit_m: float) -> Mesh:
        corners_m = np.array([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 0, 1), (-0.5, 0, 1)])
        return shapes.polygon("Pane", corners_m / unit_m)

    def vet(self, thing: Object) -> None:
        check_source(thing, "MESH", "Glass")

    def convert(self, scene: Scene, thing: Object) -> None:
        make_glass(thing)


OPERATORS = (AddPond, AddStream, AddWaterfall, AddBlob, AddGlass)
