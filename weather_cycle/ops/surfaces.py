"""Operators on the user's materials and lamps."""

from bpy import props
from bpy.types import Context, Light, Material, Object

from ..core.errors import InputError
from ..nodes.surfaces.wet.water import DRY_MASK
from ..rig.blender.typed import light_data, mesh_data
from ..rig.lifecycle.renewal import delete_unused_parts
from ..rig.sky.dusk import find_windows, glows, leave_on, switch_on_at_dusk
from ..rig.surfaces.materials import restore_objects, scene_objects, treat_materials, with_instanced
from .base import SceneOperator

_SCOPES = (
    ("SCENE", "Scene", "Every material, and those that are added later"),
    ("COLLECTION", "Collection", "The materials of the active collection"),
    ("SELECTION", "Selection", "The materials of the selected objects"),
)


class _OnMaterials(SceneOperator):
    scope: props.EnumProperty(
        name="Scope", description="Whose materials", items=_SCOPES, options={"SKIP_SAVE"}
    )

    def objects(self, context: Context) -> set[Object]:
        if self.scope == "SCENE":
            return scene_objects(context.scene)
        if self.scope == "COLLECTION":
            return with_instanced(context.collection.all_objects)
        if not context.selected_objects:
            raise InputError("Nothing is selected.")
        return with_instanced(context.selected_objects)


class WetMaterials(_OnMaterials):
    """Let materials get wet, gather snow and fade into the haze"""

    bl_idname = "weather_cycle.wet_materials"
    bl_label = "Wet Materials"

    def run(self, context: Context) -> list[str]:
        objects = self.objects(context)
        context.scene.weather_cycle.treats_materials |= self.scope == "SCENE"
        return treat_materials(context.scene, objects)


class RestoreMaterials(_OnMaterials):
    """Take wetness and haze out of materials, keeping your own edits"""

    bl_idname = "weather_cycle.restore_materials"
    bl_label = "Restore Materials"

    def run(self, context: Context) -> None:
        scene, is_all = context.scene, self.scope == "SCENE"
        restore_objects(scene, self.objects(context), for_good=not is_all)
        if is_all:
            scene.weather_cycle.treats_materials = False
            scene.weather_cycle.surface_style = "OWN"
        delete_unused_parts()


class AddDryMask(SceneOperator):
    """Give the active mesh a colour attribute for Vertex Paint: white stays dry"""

    bl_idname = "weather_cycle.add_dry_mask"
    bl_label = "Add Dry Mask"

    def run(self, context: Context) -> None:
        active = context.object
        if not (active and active.type == "MESH" and active.data.is_editable):
            raise InputError("Make a mesh of your own the active object.")
        if active.mode == "EDIT":
            raise InputError("Leave Edit Mode first.")
        colors = mesh_data(active).color_attributes
        if DRY_MASK not in colors:
            black = (0.0, 0.0, 0.0, 1.0) * len(mesh_data(active).vertices)
            colors.new(DRY_MASK, "FLOAT_COLOR", "POINT").data.foreach_set("color", black)
        colors.active_color = colors[DRY_MASK]


class SwitchAtDusk(SceneOperator):
    """Choose whether the selected lamps and glowing materials come on at dusk or are always on"""

    bl_idname = "weather_cycle.switch_at_dusk"
    bl_label = "Switch On at Dusk"

    enable: props.BoolProperty(
        name="At Dusk", description="Off leaves them always on", default=True, options={"SKIP_SAVE"}
    )

    until_bedtime: props.BoolProperty(
        name="Until Bedtime", description="As a home's, not a street's", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> list[str]:
        selected = context.selected_objects
        materials = {slot.material for each in selected for slot in each.material_slots}
        sources: set[Light | Material] = {
            light_data(each) for each in selected if each.type == "LIGHT"
        }
        sources |= {each for each in materials if each and each.node_tree and glows(each)}
        if not sources:
            raise InputError("Select lamps, or objects with glowing materials.")
        notes = []
        for source in sources:
            try:
                if self.enable:
                    switch_on_at_dusk(source, self.until_bedtime)
                else:
                    leave_on(source)
            except InputError as error:
                notes.append(str(error))
        find_windows()
        return notes
