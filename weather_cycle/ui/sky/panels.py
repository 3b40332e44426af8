"""The panels of the sun, its light and the night."""

from bpy.types import UILayout

from ...ops.timeline import EVENTS
from ...rig.blender.typed import ControlGroup
from ..blender import headings
from ..blender.layout import Details, draw_controls, draw_override, has_real_sky


class SunPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_sun", "Find the Light"
    bl_parent_id, page = headings.TIME, "time"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        for first in range(0, len(EVENTS), 2):
            row = column.row(align=True)
            for event, label, _ in EVENTS[first : first + 2]:
                row.operator("weather_cycle.jump", text=label).event = event
        layout.operator_menu_enum("weather_cycle.put_sun", "by", icon="LIGHT_SUN")
        layout.operator("weather_cycle.match_plate", icon="IMAGE_DATA")


class SkyHeading(Details):
    bl_idname, bl_label, page = headings.SKY, "Sun and Sky", "sky"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.prop(controls, "keep_world")
        layout.prop(controls.id_data.view_settings, "exposure")
        if not controls.keep_world:
            draw_controls(layout, controls, "sun_temperature_k", "sun_turn")
        if has_real_sky(controls):
            draw_controls(layout, controls, "backdrop_gain", "backdrop_saturation")


class LightPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_light", "Light"
    bl_parent_id, page = headings.SKY, "sky"

    @classmethod
    def applies(cls, controls: ControlGroup) -> bool:
        return not controls.keep_world

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        for light in ("sun", "moon", "sky"):
            _draw_gain_and_tint(column, controls, light)
        draw_controls(layout, controls, "shadow_softness", "adaptation")
        layout.prop(controls, "light_mode")
        if controls.light_mode in ("HOLD", "CIRCLE"):
            draw_controls(layout, controls, "minimum_elevation")
        draw_override(layout, controls, "sun_manual", "sun_azimuth", "sun_elevation")


class NightPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_night", "Night"
    bl_parent_id, page = headings.SKY, "sky"

    @classmethod
    def applies(cls, controls: ControlGroup) -> bool:
        return not controls.keep_world

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "night_stops", "moon_size", "star_gain")
        if has_real_sky(controls):
            draw_controls(layout, controls, "light_pollution", "aurora")
            draw_controls(layout, controls, "long_exposure_s", "trails_build_up")
        draw_override(layout, controls, "moon_manual", "moon_azimuth", "moon_elevation")
        draw_override(layout, controls, "moon_phase_manual", "moon_phase")


class DuskPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_dusk", "Lamps at Dusk"
    bl_parent_id, page = headings.SKY, "sky"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.label(text="The selected lamps and glows")
        column, switch = layout.column(align=True), "weather_cycle.switch_at_dusk"
        column.operator(switch)
        column.operator(switch, text="On from Dusk till Bedtime").until_bedtime = True
        column.operator(switch, text="Always On").enable = False
        draw_controls(layout, controls, "dusk_elevation", "bedtime")


def _draw_gain_and_tint(layout: UILayout, controls: ControlGroup, light: str) -> None:
    row = layout.split(factor=0.72, align=True)
    row.prop(controls, f"{light}_gain")
    row.prop(controls, f"{light}_tint", text="")
