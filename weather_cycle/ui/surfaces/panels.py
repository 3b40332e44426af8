"""The ground's water, and how the active object and its material take it."""

from bpy.types import Context, Material, Object, UILayout

from ...rig.blender.typed import ControlGroup, Icon
from ..blender import headings
from ..blender.layout import Details, draw_choice, draw_controls, draw_override


class WetGroundPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_wet_ground", "Wet Ground"
    bl_parent_id, page = headings.GROUND, "ground"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_choice(layout, controls, "wetness_mode")
        if controls.wetness_mode == "MANUAL":
            draw_controls(layout, controls, "wetness")
        else:
            draw_controls(layout, controls, "initial_wetness", "initial_puddles")


class SnowPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_snow", "Snow and Seasons"
    bl_parent_id, page = headings.GROUND, "ground"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "snow_depth_cm", "initial_snow")
        draw_controls(layout, controls, "frost", "icicles", "window_mist")
        draw_override(layout, controls, "season_manual", "season")


class MaterialsPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_materials", "Materials"
    bl_parent_id, page = headings.GROUND, "materials"

    def draw(self, context: Context) -> None:
        layout = self.layout
        column = layout.column(align=True)
        column.operator_menu_enum("weather_cycle.wet_materials", "scope", icon="MATERIAL")
        column.operator_menu_enum("weather_cycle.restore_materials", "scope", icon="LOOP_BACK")
        if not (active := context.object):
            return
        _draw_settings(layout, active, "OBJECT_DATA").operator("weather_cycle.add_dry_mask")
        if material := active.active_material:
            box = _draw_settings(layout, material, "MATERIAL")
            box.prop(material.weather_cycle, "foliage")
            box.label(text="Dry Mask")
            box.template_ID(material.weather_cycle, "dry_mask", new="image.new", open="image.open")


def _draw_settings(layout: UILayout, owner: Material | Object, icon: Icon) -> UILayout:
    settings, box = owner.weather_cycle, layout.box()
    box.label(text=owner.name, icon=icon, translate=False)
    box.prop(settings, "exclude")
    column = box.column()
    column.active = not settings.exclude
    column.prop(settings, "porosity_manual")
    if settings.porosity_manual:
        column.prop(settings, "porosity")
    column.prop(settings, "puddles", slider=True)
    return column
