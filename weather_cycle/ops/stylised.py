"""Operators for the stylised looks."""

from bpy import props
from bpy.types import Context, Object

from ..core.errors import InputError
from ..core.version import OWNER_TAG
from ..rig.blender.typed import light_data
from ..rig.lifecycle.reconcile import reconcile
from ..rig.lifecycle.status import is_live
from ..rig.scene.objects import rig_objects
from ..rig.stylised import dressing
from ..rig.stylised.clouds import shapes_of
from ..rig.stylised.objects import CLOUDS
from .base import SceneOperator

_KINDS = (
    ("LIGHT_CONE", "Light Cone", "A cheap beam on each selected spot lamp, or at the cursor"),
    ("LAVA", "Lava", "Plates of crust on a swelling melt"),
    ("HOLOGRAM", "Hologram", "Turn the selected meshes into holograms, or add a sample"),
    ("CROWD", "Distant Crowd", "A stand of people who leave when it rains"),
    ("PORTAL", "Portal", "A doorway to another time and weather"),
)


def _selected(context: Context, kind: str) -> list[Object]:
    chosen = context.selected_objects
    return [each for each in chosen if each.type == kind and OWNER_TAG not in each]


class AddDressing(SceneOperator):
    """Add stylised set dressing at the 3D cursor"""

    bl_idname = "weather_cycle.add_dressing"
    bl_label = "Add Set Dressing"

    kind: props.EnumProperty(name="Kind", description="What to add", items=_KINDS)
    beyond: props.StringProperty(
        name="Beyond", description="The look on the far side of a portal", default="moonlit"
    )

    def run(self, context: Context) -> list[str]:
        scene, notes = context.scene, list[str]()
        if self.kind == "LIGHT_CONE":
            spots = [
                lamp for lamp in _selected(context, "LIGHT") if light_data(lamp).type == "SPOT"
            ]
            made = [dressing.add_light_cone(scene, spot) for spot in spots or [None]]
        elif self.kind == "HOLOGRAM":
            meshes = _selected(context, "MESH")
            if linked := [m.name for m in meshes if not (m.is_editable and m.data.is_editable)]:
                raise InputError(f"{linked[0]!r} is linked from a library. Make it local first.")
            made = [dressing.add_hologram(scene, mesh) for mesh in meshes or [None]]
        elif self.kind == "PORTAL":
            portal, notes = dressing.add_portal(scene, self.beyond)
            made = [portal]
        else:
            made = [(dressing.add_lava if self.kind == "LAVA" else dressing.add_crowd)(scene)]
        context.view_layer.update()
        for each in context.view_layer.objects:
            each.select_set(each in made)
        context.view_layer.objects.active = made[0]
        return notes


class UseClouds(SceneOperator):
    """Make the stylised clouds from the selected meshes. With none selected, generate puffs"""

    bl_idname = "weather_cycle.use_clouds"
    bl_label = "Use Selected as Clouds"

    def run(self, context: Context) -> None:
        if CLOUDS not in rig_objects(context.scene):
            raise InputError("Only the stylised sky has mesh clouds. Set Up, then choose it.")
        if not is_live(context.scene):
            raise InputError("The scene is baked, so its clouds stay as they are. Unbake it first.")
        meshes = _selected(context, "MESH")
        shapes = shapes_of(meshes, context.evaluated_depsgraph_get()) if meshes else None
        context.scene.weather_cycle.cloud_shapes = shapes
        reconcile(context.scene, control="style")


OPERATORS = (AddDressing, UseClouds)
