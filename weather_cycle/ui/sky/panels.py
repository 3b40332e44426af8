"""The panels of the sun, its light and the night."""

from bpy.types import UILayout

from ...ops.timeline import EVENTS
from ...rig.blender.typed import ControlGroup
from ..blender.layout import Details, draw_controls, draw_override


class SunPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_sun"
    bl_label = "Find the Light"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        for first in range(0, len(EVENTS), 2):
            row = column.row(align=True)
            for event, label, _ in EVENTS[first : first + 2]:
                row.operator("weather_cycle.jump", text=label).event = event
        layout.operator_menu_enum("weather_cycle.put_sun", "by", icon="LIGHT_SUN")
        layout.operator("weather_cycle.match_plate", icon="IMAGE_DATA")
        layout.prop(controls, "show_sun_path")


class LightPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_light"
    bl_label = "Light"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.prop(controls, "keep_sky")
        draw_controls(layout, controls, "sun_temperature_k", "sun_turn")
        draw_controls(layout, controls, "backdrop_gain", "backdrop_saturation")
        column = layout.column(align=True)
        for light in ("sun", "moon", "sky"):
            _draw_gain_and_tint(column, controls, light)
        draw_controls(layout, controls, "shadow_softness", "adaptation", "night_stops")
        layout.prop(controls, "light_mode", text="")
        if controls.light_mode in ("HOLD", "CIRCLE"):
            draw_controls(layout, controls, "minimum_elevation")
        draw_override(layout, controls, "sun_manual", "sun_azimuth", "sun_elevation")


class NightPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_night"
    bl_label = "Night"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "moon_size", "star_gain", "light_pollution", "aurora")
        draw_controls(layout, controls, "long_exposure_s", "trails_build_up")
        draw_override(layout, controls, "moon_manual", "moon_azimuth", "moon_elevation")
        draw_override(layout, controls, "moon_phase_manual", "moon_phase")
        layout.label(text="Selected Lamps and Glows")
        column, switch = layout.column(align=True), "weather_cycle.switch_at_dusk"
        column.operator(switch)
        column.operator(switch, text="On from Dusk till Bedtime").until_bedtime = True
        column.operator(switch, text="Always On").enable = False
        draw_controls(layout, controls, "dusk_elevation", "bedtime")


def _draw_gain_and_tint(layout: UILayout, controls: ControlGroup, light: str) -> None:
    row = layout.split(factor=0.72, align=True)
    row.prop(controls, f"{light}_gain", text=f"{light.title()} Gain")
    row.prop(controls, f"{light}_tint", text="")
