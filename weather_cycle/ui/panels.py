"""The Weather tab of the 3D view's sidebar."""

from typing import Any

import bpy

from ..core.controls import CONTROLS
from ..rig.keys import is_animated
from ..rig.setup import is_set_up
from .status import draw_readout, draw_warnings


def _draw_controls(layout: Any, controls: Any, *names: str) -> Any:
    column = layout.column(align=True)
    for name in names:
        control = CONTROLS[name]
        span = control.slider or control.limits
        column.prop(controls, name, slider=isinstance(control.default, float) and span[1] <= 24)
    return column


def _draw_override(layout: Any, controls: Any, switch: str, *names: str) -> None:
    layout.prop(controls, switch)
    if getattr(controls, switch):
        _draw_controls(layout, controls, *names)


def _draw_choice(layout: Any, controls: Any, name: str) -> None:
    layout.row().prop(controls, name, expand=True)


def _draw_gain_and_tint(layout: Any, controls: Any, light: str) -> None:
    row = layout.split(factor=0.72, align=True)
    row.prop(controls, f"{light}_gain", text=f"{light.title()} Gain")
    row.prop(controls, f"{light}_tint", text="")


class _InSidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Weather"


class MainPanel(_InSidebar):
    bl_idname = "WEATHERCYCLE_PT_main"
    bl_label = "Weather Cycle"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        scene, controls = context.scene, context.scene.weather_cycle
        if not is_set_up(scene):
            layout.scale_y = 1.6
            layout.operator("weather_cycle.setup", icon="LIGHT_SUN")
            return
        draw_warnings(layout, context)
        simple = controls.weather_mode == "SIMPLE"
        time = "hour" if controls.time_mode == "CLOCK" else "cycle"
        weather = ("weather",) if simple else ("cloud_cover", "precipitation_mm_h")
        _draw_controls(layout, controls, time, *weather).scale_y = 1.4
        draw_readout(layout, scene)
        if context.space_data.shading.type != "RENDERED":
            show = layout.operator(
                "wm.context_set_enum", text="Show the Sky", icon="SHADING_RENDERED"
            )
            show.data_path, show.value = "space_data.shading.type", "RENDERED"
        layout.menu("WEATHERCYCLE_MT_presets", icon="PRESET")


class _Details(_InSidebar):
    bl_parent_id = MainPanel.bl_idname
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_set_up(context.scene)

    def draw(self, context: Any) -> None:
        self.fill(self.layout, context.scene.weather_cycle)

    def fill(self, layout: Any, controls: Any) -> None:
        raise NotImplementedError


class TimePanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_time"
    bl_label = "Date and Place"

    def fill(self, layout: Any, controls: Any) -> None:
        _draw_choice(layout, controls, "time_mode")
        _draw_controls(layout, controls, "year", "month", "day")
        _draw_controls(layout, controls, "time_rate")
        _draw_controls(layout, controls, "latitude", "longitude", "north")
        layout.prop(controls, "time_zone", text="", icon="WORLD", placeholder="Zone from longitude")


class WeatherPanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_weather"
    bl_label = "Wind and Air"

    def fill(self, layout: Any, controls: Any) -> None:
        _draw_choice(layout, controls, "weather_mode")
        simple = controls.weather_mode == "SIMPLE"
        _draw_controls(layout, controls, "wind" if simple else "wind_m_s", "wind_direction")
        air = ("fog",) if simple else ("visibility_m", "thunder")
        _draw_controls(layout, controls, *air, "temperature", "rainbow_gain")
        _draw_controls(layout, controls, "lag")
        layout.prop(controls, "flashes")


class CloudsPanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_clouds"
    bl_label = "Clouds"

    def fill(self, layout: Any, controls: Any) -> None:
        _draw_controls(layout, controls, "seed", "cloud_offset_x_km", "cloud_offset_y_km")
        _draw_controls(layout, controls, "cloud_altitude_m", "cloud_scale")
        _draw_controls(layout, controls, "cloud_shadows", "keep_sun_clear")
        _draw_override(layout, controls, "cloud_type_manual", "cloud_type")
        _draw_override(layout, controls, "high_cloud_manual", "cirrus", "altocumulus")
        layout.prop(controls, "cloud_freeze")
        _draw_controls(layout, controls, "cloud_speed_limit_m_s")
        row = layout.row(align=True)
        row.operator("weather_cycle.pin_sky", icon="PINNED")
        if is_animated(controls.id_data, "sky_pin"):
            row.operator("weather_cycle.pin_sky", text="Unpin", icon="UNPINNED").pin = False
        layout.label(text="Your Own Picture")
        layout.template_ID(controls, "cloud_image", open="image.open")
        if controls.cloud_image:
            _draw_choice(layout, controls, "cloud_image_mode")


class LightPanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_light"
    bl_label = "Light"

    def fill(self, layout: Any, controls: Any) -> None:
        column = layout.column(align=True)
        for light in ("sun", "moon", "sky"):
            _draw_gain_and_tint(column, controls, light)
        _draw_controls(layout, controls, "shadow_softness", "adaptation", "night_stops")
        layout.prop(controls, "light_mode", text="")
        if controls.light_mode in ("HOLD", "CIRCLE"):
            _draw_controls(layout, controls, "minimum_elevation")
        _draw_override(layout, controls, "sun_manual", "sun_azimuth", "sun_elevation")


class NightPanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_night"
    bl_label = "Night"

    def fill(self, layout: Any, controls: Any) -> None:
        _draw_controls(layout, controls, "moon_size", "star_gain", "light_pollution")
        _draw_override(layout, controls, "moon_manual", "moon_azimuth", "moon_elevation")
        _draw_override(layout, controls, "moon_phase_manual", "moon_phase")
        layout.label(text="Selected Lamps and Glows")
        row = layout.row(align=True)
        row.operator("weather_cycle.switch_at_dusk")
        row.operator("weather_cycle.switch_at_dusk", text="Always On").enable = False
        _draw_controls(layout, controls, "dusk_elevation")


class GroundPanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_ground"
    bl_label = "Ground"

    def fill(self, layout: Any, controls: Any) -> None:
        _draw_choice(layout, controls, "wetness_mode")
        if controls.wetness_mode == "MANUAL":
            _draw_controls(layout, controls, "wetness")
        _draw_controls(
            layout, controls, "start_frame", "initial_wetness", "initial_puddles", "initial_snow"
        )
        column = layout.column(align=True)
        column.operator("weather_cycle.wet_materials", icon="MATERIAL")
        column.operator("weather_cycle.restore_materials", icon="LOOP_BACK")


class ScenePanel(_Details):
    bl_idname = "WEATHERCYCLE_PT_scene"
    bl_label = "Scene"

    def fill(self, layout: Any, controls: Any) -> None:
        layout.prop(controls, "quality")
        _draw_controls(layout, controls, "meters_per_unit")
        layout.column(align=True).prop(controls, "site")
        column = layout.column(align=True)
        column.operator("weather_cycle.refresh", icon="FILE_REFRESH")
        column.operator("weather_cycle.remove", icon="X")


PANELS = (
    MainPanel,
    TimePanel,
    WeatherPanel,
    CloudsPanel,
    LightPanel,
    NightPanel,
    GroundPanel,
    ScenePanel,
)
