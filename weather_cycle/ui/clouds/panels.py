"""The Clouds panel, and the one that places weather."""

import bpy
from bpy.types import Object, UILayout

from ...rig.blender.modifiers import input_holders
from ...rig.blender.typed import ControlGroup
from ...rig.clouds.direction import own_modifier
from ...rig.scene.helpers import AMOUNT, MARK
from ...rig.timeline.keys import is_animated
from ..blender.layout import Details, draw_choice, draw_controls, draw_override


class CloudsPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_clouds"
    bl_label = "Clouds"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "seed", "cloud_offset_x_km", "cloud_offset_y_km")
        draw_controls(layout, controls, "cloud_altitude_m", "cloud_scale")
        draw_controls(layout, controls, "cloud_shadows", "keep_sun_clear")
        draw_override(layout, controls, "cloud_type_manual", "cloud_type")
        draw_override(layout, controls, "high_cloud_manual", "cirrus", "altocumulus")
        for layer in ("cirrus", "altocumulus"):
            layout.label(text=layer.title())
            parts = ("altitude_m", "wind_gain", "wind_veer")
            draw_controls(layout, controls, *(f"{layer}_{part}" for part in parts))
        layout.prop(controls, "cloud_freeze")
        draw_controls(layout, controls, "cloud_speed_limit_m_s")
        row = layout.row(align=True)
        row.operator("weather_cycle.pin_sky", icon="PINNED")
        if is_animated(controls.id_data, "sky_pin"):
            row.operator("weather_cycle.pin_sky", text="Unpin", icon="UNPINNED").pin = False
        layout.label(text="Your Own Picture")
        layout.template_ID(controls, "cloud_image", open="image.open")
        if controls.cloud_image:
            draw_choice(layout, controls, "cloud_image_mode")


class PlacePanel(Details):
    bl_idname = "WEATHERCYCLE_PT_place"
    bl_label = "Place Weather"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        column.operator_menu_enum("weather_cycle.add_cloud", "type", icon="OUTLINER_OB_VOLUME")
        column.operator("weather_cycle.add_storm_cell", icon="FORCE_VORTEX")
        row = column.row(align=True)
        row.operator("weather_cycle.add_clearing", text="Clearing")
        row.operator("weather_cycle.add_clearing", text="Bank").cloud = 1
        column.operator("weather_cycle.sun_on_object", icon="LIGHT_SUN")
        if (active := bpy.context.object) and MARK in active:
            _draw_helper(layout.column(align=True), active)
        layout.operator("weather_cycle.export_clouds", icon="EXPORT")


def _draw_helper(layout: UILayout, thing: Object) -> None:
    if AMOUNT in thing:
        layout.prop(thing, f'["{AMOUNT}"]', text=AMOUNT, slider=True)
    if modifier := own_modifier(thing):
        for label, holder in input_holders(modifier).items():
            if isinstance(holder.value, float):
                layout.prop(holder, "value", text=label)
