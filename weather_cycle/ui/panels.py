"""The Weather tab of the 3D view's sidebar."""

from typing import Any

from ..core.cues import holding
from ..ops.time_and_place import EVENTS
from ..rig.borrowed import has_leftovers
from ..rig.cues import cues_of
from ..rig.keys import is_animated
from ..rig.lifecycle.status import is_baked, is_set_up
from .camera_panel import CameraPanel
from .direction_panels import CuesPanel, PresetsPanel
from .foliage_panel import FoliagePanel
from .layout import MAIN_PANEL, Details, InSidebar, draw_choice, draw_controls, draw_override
from .master_panel import MasterPanel
from .production_panel import ProductionPanel
from .sound_panel import SoundPanel
from .status import draw_notice, draw_readout, draw_warnings
from .storm_panels import LightningPanel, RainPanel
from .style_panel import StylePanel
from .surface_panels import GroundPanel, MaterialsPanel
from .water_panel import WaterPanel


def _draw_gain_and_tint(layout: Any, controls: Any, light: str) -> None:
    row = layout.split(factor=0.72, align=True)
    row.prop(controls, f"{light}_gain", text=f"{light.title()} Gain")
    row.prop(controls, f"{light}_tint", text="")


class MainPanel(InSidebar):
    bl_idname = MAIN_PANEL
    bl_label = "Weather Cycle"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        scene = context.scene
        if not is_set_up(scene):
            button = layout.column()
            button.scale_y = 1.6
            button.operator("weather_cycle.setup", icon="LIGHT_SUN")
            if has_leftovers(scene):
                notice = draw_notice(layout, "A deleted scene's weather still hides the sun.")
                notice.operator("weather_cycle.remove")
            return
        draw_warnings(layout, scene)
        if is_baked(scene):
            column = draw_notice(layout, "Baked: the weather stays as it is.", "KEY_HLT")
            column.operator("weather_cycle.unbake")
        _draw_main_sliders(layout, scene)
        draw_readout(layout, scene)
        if not _shows_the_sky(context.space_data.shading):
            column = draw_notice(layout, "This view hides the sky.", "INFO")
            column.operator("weather_cycle.show_sky", icon="SHADING_RENDERED")


def _draw_main_sliders(layout: Any, scene: Any) -> None:
    controls = scene.weather_cycle
    cued = holding(cues_of(scene), scene.frame_current)
    column = layout.column(align=True)
    column.scale_y = 1.4
    time = draw_controls(column, controls, "hour" if controls.time_mode == "CLOCK" else "cycle")
    time.active = cued.isdisjoint(("hour", "cycle"))
    simple = controls.weather_mode == "SIMPLE"
    names = ("weather",) if simple else ("cloud_cover", "precipitation_mm_h")
    weather_is_cued = not cued.isdisjoint(("weather", "cloud_cover", "precipitation_mm_h"))
    if controls.climate == "NONE":
        draw_controls(column, controls, *names).active = not weather_is_cued
    else:
        column.prop(controls, "climate", text="", icon="AUTO")
    if weather_is_cued or not time.active:
        layout.label(text="A cue is in charge here", icon="INFO")


def _shows_the_sky(shading: Any) -> bool:
    if shading.type == "MATERIAL":
        return bool(shading.use_scene_world and shading.use_scene_lights)
    own = shading.use_scene_world_render and shading.use_scene_lights_render
    return bool(shading.type == "RENDERED" and own)


class SunPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_sun"
    bl_label = "Find the Light"

    def fill(self, layout: Any, controls: Any) -> None:
        column = layout.column(align=True)
        for first in range(0, len(EVENTS), 2):
            row = column.row(align=True)
            for event, label, _ in EVENTS[first : first + 2]:
                row.operator("weather_cycle.jump", text=label).event = event
        layout.operator_menu_enum("weather_cycle.put_sun", "by", icon="LIGHT_SUN")
        layout.prop(controls, "show_sun_path")


class TimePanel(Details):
    bl_idname = "WEATHERCYCLE_PT_time"
    bl_label = "Date and Place"

    def fill(self, layout: Any, controls: Any) -> None:
        draw_choice(layout, controls, "time_mode")
        draw_controls(layout, controls, "year", "month", "day")
        draw_controls(layout, controls, "time_rate")
        row = layout.row(align=True)
        row.operator("weather_cycle.choose_city", icon="VIEWZOOM")
        row.operator("weather_cycle.paste_place", text="", icon="PASTEDOWN")
        draw_controls(layout, controls, "latitude", "longitude", "north")
        layout.prop(controls, "time_zone", text="", icon="WORLD", placeholder="Zone from longitude")


class WeatherPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_weather"
    bl_label = "Wind and Air"

    def fill(self, layout: Any, controls: Any) -> None:
        column = layout.column(align=True)
        column.label(text="Automatic Weather")
        column.prop(controls, "climate", text="")
        draw_choice(layout, controls, "weather_mode")
        simple = controls.weather_mode == "SIMPLE"
        wind, fog = ("wind", "fog") if simple else ("wind_m_s", "visibility_m")
        by_hand = draw_controls(layout, controls, wind, "wind_direction", fog, "temperature")
        by_hand.active = controls.climate == "NONE"
        draw_controls(layout, controls, "gustiness", "rainbow_gain", "lag")


class CloudsPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_clouds"
    bl_label = "Clouds"

    def fill(self, layout: Any, controls: Any) -> None:
        draw_controls(layout, controls, "seed", "cloud_offset_x_km", "cloud_offset_y_km")
        draw_controls(layout, controls, "cloud_altitude_m", "cloud_scale")
        draw_controls(layout, controls, "cloud_shadows", "keep_sun_clear")
        draw_override(layout, controls, "cloud_type_manual", "cloud_type")
        draw_override(layout, controls, "high_cloud_manual", "cirrus", "altocumulus")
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


class LightPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_light"
    bl_label = "Light"

    def fill(self, layout: Any, controls: Any) -> None:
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

    def fill(self, layout: Any, controls: Any) -> None:
        draw_controls(layout, controls, "moon_size", "star_gain", "light_pollution")
        draw_override(layout, controls, "moon_manual", "moon_azimuth", "moon_elevation")
        draw_override(layout, controls, "moon_phase_manual", "moon_phase")
        layout.label(text="Selected Lamps and Glows")
        row = layout.row(align=True)
        row.operator("weather_cycle.switch_at_dusk")
        row.operator("weather_cycle.switch_at_dusk", text="Always On").enable = False
        draw_controls(layout, controls, "dusk_elevation")


class ScenePanel(Details):
    bl_idname = "WEATHERCYCLE_PT_scene"
    bl_label = "Scene"

    def fill(self, layout: Any, controls: Any) -> None:
        layout.prop(controls, "quality")
        draw_controls(layout, controls, "meters_per_unit")
        layout.column(align=True).prop(controls, "site")
        column = layout.column(align=True)
        column.operator("weather_cycle.refresh", icon="FILE_REFRESH")
        column.operator("weather_cycle.remove", icon="X")


PANELS = (
    MainPanel,
    PresetsPanel,
    SunPanel,
    TimePanel,
    CuesPanel,
    WeatherPanel,
    CloudsPanel,
    RainPanel,
    LightningPanel,
    LightPanel,
    NightPanel,
    GroundPanel,
    MaterialsPanel,
    MasterPanel,
    WaterPanel,
    FoliagePanel,
    SoundPanel,
    StylePanel,
    CameraPanel,
    ProductionPanel,
    ScenePanel,
)
