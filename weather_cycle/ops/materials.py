"""Operators on the user's materials and lamps."""

from typing import Any

from bpy import props

from ..core.errors import InputError
from ..rig.bare_meshes import undress
from ..rig.dusk import glows, leave_on, switch_on_at_dusk
from ..rig.materials import restore_materials, scene_materials, scene_objects, treat_materials
from ..rig.setup import delete_unused_parts
from .base import SceneOperator


class WetMaterials(SceneOperator):
    """Let the scene's materials get wet and fade into the haze"""

    bl_idname = "weather_cycle.wet_materials"
    bl_label = "Weather Materials"

    def run(self, context: Any) -> list[str]:
        context.scene.weather_cycle.treats_materials = True
        return treat_materials(context.scene)


class RestoreMaterials(SceneOperator):
    """Take wetness and haze out of the scene's materials, keeping your own edits"""

    bl_idname = "weather_cycle.restore_materials"
    bl_label = "Restore Materials"

    def run(self, context: Any) -> None:
        context.scene.weather_cycle.treats_materials = False
        restore_materials(scene_materials(context.scene))
        undress(scene_objects(context.scene))
        delete_unused_parts()


class SwitchAtDusk(SceneOperator):
    """Choose whether the selected lamps and glowing materials come on at dusk or are always on"""

    bl_idname = "weather_cycle.switch_at_dusk"
    bl_label = "On at Dusk"

    enable: props.BoolProperty(
        name="At Dusk", description="Off leaves them always on", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Any) -> list[str]:
        selected = context.selected_objects
        materials = {slot.material for each in selected for slot in each.material_slots}
        sources = {each.data for each in selected if each.type == "LIGHT"}
        sources |= {each for each in materials if each and each.node_tree and glows(each)}
        if not sources:
            raise InputError("Select lamps, or objects with glowing materials.")
        notes = []
        for source in sources:
            try:
                (switch_on_at_dusk if self.enable else leave_on)(source)
            except InputError as error:
                notes.append(str(error))
        return notes
