"""The panels of the clouds, and the one that places weather."""

import bpy
from bpy.types import Object, UILayout

from ...rig.blender.modifiers import input_holders
from ...rig.blender.typed import ControlGroup
from ...rig.clouds.direction import own_modifier
from ...rig.scene.helpers import AMOUNT, MARK
from ...rig.timeline.keys import is_animated
from ..blender import headings
from ..blender.layout import Details, draw_choice, draw_controls, draw_override, has_real_sky


class CloudsHeading(Details):
    bl_idname, bl_label, page = headings.CLOUDS, "Clouds", "clouds"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "seed")
        if controls.keep_world:
            return
        if has_real_sky(controls):
            draw_override(layout, controls, "cloud_type_manual", "cloud_type")
            draw_controls(layout, controls, "cloud_altitude_m", "cloud_scale")
            draw_controls(layout, controls, "cloud_shadows", "keep_sun_clear")
        draw_controls(layout, controls, "cloud_offset_x_km", "cloud_offset_y_km")
        layout.prop(controls, "cloud_freeze")
        if not controls.cloud_freeze:
            draw_controls(layout, controls, "cloud_speed_limit_m_s")
        row = layout.row(align=True)
        row.operator("weather_cycle.pin_sky", icon="PINNED")
        if is_animated(controls.id_data, "sky_pin"):
            row.operator("weather_cycle.pin_sky", text="Unpin", icon="UNPINNED").pin = False


class HighCloudPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_high_cloud", "High Cloud"
    bl_parent_id, page = headings.CLOUDS, "clouds"

    @classmethod
    def applies(cls, controls: ControlGroup) -> bool:
        return has_real_sky(controls)

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_override(layout, controls, "high_cloud_manual", "cirrus", "altocumulus")
        for layer in ("cirrus", "altocumulus"):
            parts = ("altitude_m", "wind_gain", "wind_veer")
            draw_controls(layout, controls, *(f"{layer}_{part}" for part in parts))
        draw_controls(layout, controls, "halo")


class OwnCloudsPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_own_clouds", "Your Own Clouds"
    bl_parent_id, page = headings.CLOUDS, "clouds"

    @classmethod
    def applies(cls, controls: ControlGroup) -> bool:
        return has_real_sky(controls)

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.template_ID(controls, "cloud_image", open="image.open")
        if controls.cloud_image:
            draw_choice(layout, controls, "cloud_image_mode")


class PlacePanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_place", "Place Weather"
    bl_parent_id, page = headings.CLOUDS, "clouds"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        column.operator_menu_enum("weather_cycle.add_cloud", "type", icon="OUTLINER_OB_VOLUME")
        column.operator("weather_cycle.add_storm_cell", icon="FORCE_VORTEX")
        row = column.row(align=True)
        row.operator("weather_cycle.add_clearing", text="Add Clearing")
        row.operator("weather_cycle.add_clearing", text="Add Bank").cloud = 1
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
