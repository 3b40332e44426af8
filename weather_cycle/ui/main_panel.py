"""The first screen of the Weather tab, which is enough for most shots."""

from bpy.types import Context, Scene, UILayout, View3DShading

from ..rig.lifecycle.status import is_baked, is_set_up
from ..rig.scene.borrowed import has_leftovers
from ..rig.shots.looks import number_of
from ..rig.timeline.cues import OF_TIME, OF_WEATHER, cue_in_charge
from .blender.layout import InSidebar, draw_choice, draw_controls
from .output.panels import draw_render_buttons
from .presets.panels import draw_preset_browser
from .scene.status import draw_idle_keys, draw_notice, draw_readout, draw_warnings

_MAIN_SLIDER_HEIGHT = 1.3


class MainPanel(InSidebar):
    bl_idname, bl_label, page = "WEATHERCYCLE_PT_main", "Weather Cycle", "getting-started"

    def draw(self, context: Context) -> None:
        layout, scene = self.layout, context.scene
        if not is_set_up(scene):
            _draw_set_up(layout, scene)
            return
        draw_warnings(layout, scene)
        draw_idle_keys(layout, scene)
        if is_baked(scene):
            column = draw_notice(layout, "Baked: the weather stays as it is.", "KEY_HLT")
            column.operator("weather_cycle.unbake")
        if not _shows_the_sky(context.space_data.shading):
            layout.operator("weather_cycle.show_sky", icon="SHADING_RENDERED")
        if number_of(scene, scene.camera):
            layout.label(text=f"The look of {scene.camera.name}", icon="CAMERA_DATA")
        if scene.weather_cycle.keep_world:
            layout.prop(scene.weather_cycle, "keep_world")
        draw_preset_browser(layout, scene.weather_cycle)
        _draw_time_and_place(layout.column(align=True), scene)
        _draw_weather(layout.column(align=True), scene)
        draw_readout(layout, scene)
        column = layout.column(align=True)
        draw_choice(column, scene.weather_cycle, "quality")
        draw_render_buttons(column, scene)


def _draw_set_up(layout: UILayout, scene: Scene) -> None:
    _tall(layout).operator("weather_cycle.setup", icon="LIGHT_SUN")
    layout.prop(scene.weather_cycle, "keep_world")
    if has_leftovers(scene):
        notice = draw_notice(layout, "A deleted scene's weather still hides the sun.")
        notice.operator("weather_cycle.remove")


def _draw_time_and_place(layout: UILayout, scene: Scene) -> None:
    controls = scene.weather_cycle
    if cue_in_charge(scene, OF_TIME):
        _tall(layout).prop(controls, "cued_hour", slider=True)
    else:
        draw_controls(_tall(layout), controls, "hour" if controls.time_mode == "CLOCK" else "cycle")
    if controls.sun_manual:
        layout.prop(controls, "sun_manual", text="Manual Sun: the clock does not move it")
    row = layout.row(align=True)
    row.prop(controls, "day")
    row.prop(controls, "month")
    row = layout.row(align=True)
    city = controls.time_zone.rpartition("/")[2].replace("_", " ") * ("/" in controls.time_zone)
    row.operator("weather_cycle.choose_city", text=city or None, icon="VIEWZOOM")
    row.prop(controls, "north")


def _draw_weather(layout: UILayout, scene: Scene) -> None:
    controls = scene.weather_cycle
    if cue_in_charge(scene, OF_WEATHER):
        _tall(layout).prop(controls, "cued_weather", slider=True)
        return
    if controls.climate != "NONE":
        _tall(layout).prop(controls, "climate", icon="AUTO")
        return
    is_simple = controls.weather_mode == "SIMPLE"
    amounts = ["weather"] if is_simple else ["cloud_cover", "precipitation_mm_h"]
    draw_controls(_tall(layout), controls, *amounts)
    draw_choice(layout, controls, "precipitation")
    air = ("fog", "wind") if is_simple else ("visibility_m", "wind_m_s")
    draw_controls(layout, controls, "temperature", *air, "wind_direction")


def _tall(layout: UILayout) -> UILayout:
    column = layout.column(align=True)
    column.scale_y = _MAIN_SLIDER_HEIGHT
    return column


def _shows_the_sky(shading: View3DShading) -> bool:
    if shading.type == "MATERIAL":
        return bool(shading.use_scene_world and shading.use_scene_lights)
    own = shading.use_scene_world_render and shading.use_scene_lights_render
    return bool(shading.type == "RENDERED" and own)
