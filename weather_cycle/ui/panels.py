"""The Weather tab of the 3D view's sidebar."""

from bpy.types import Context, Scene, UILayout, View3DShading

from ..rig.lifecycle.status import is_baked, is_set_up
from ..rig.scene.borrowed import has_leftovers
from ..rig.shots.looks import number_of
from ..rig.timeline.cues import OF_TIME, OF_WEATHER, cue_in_charge
from .air.panels import AirPanel
from .blender.layout import (
    MAIN_PANEL,
    InSidebar,
    draw_controls,
)
from .camera.panels import CameraPanel
from .clouds.panels import CloudsPanel, PlacePanel
from .lightning.panels import LightningPanel
from .output.panels import ProductionPanel
from .precipitation.panels import RainPanel
from .presets.panels import PresetsPanel
from .scene.panels import ScenePanel
from .scene.status import draw_notice, draw_readout, draw_warnings
from .shots.panels import ShotsPanel
from .sky.panels import LightPanel, NightPanel, SunPanel
from .sound.panels import SoundPanel
from .stylised.panels import StylePanel
from .surfaces.master_panel import MasterPanel
from .surfaces.panels import GroundPanel, MaterialsPanel
from .timeline.panels import CuesPanel, TimePanel
from .water.panels import WaterPanel
from .wind.panels import FoliagePanel


class MainPanel(InSidebar):
    bl_idname = MAIN_PANEL
    bl_label = "Weather Cycle"

    def draw(self, context: Context) -> None:
        layout = self.layout
        scene = context.scene
        if not is_set_up(scene):
            button = layout.column()
            button.scale_y = 1.6
            button.operator("weather_cycle.setup", icon="LIGHT_SUN")
            layout.prop(scene.weather_cycle, "keep_sky")
            if has_leftovers(scene):
                notice = draw_notice(layout, "A deleted scene's weather still hides the sun.")
                notice.operator("weather_cycle.remove")
            return
        draw_warnings(layout, scene)
        if is_baked(scene):
            column = draw_notice(layout, "Baked: the weather stays as it is.", "KEY_HLT")
            column.operator("weather_cycle.unbake")
        if number_of(scene, scene.camera):
            layout.label(text=f"The look of {scene.camera.name}", icon="CAMERA_DATA")
        _draw_main_sliders(layout, scene)
        draw_readout(layout, scene)
        if not _shows_the_sky(context.space_data.shading):
            column = draw_notice(layout, "This view hides the sky.", "INFO")
            column.operator("weather_cycle.show_sky", icon="SHADING_RENDERED")


def _draw_main_sliders(layout: UILayout, scene: Scene) -> None:
    controls = scene.weather_cycle
    time_cue, weather_cue = (cue_in_charge(scene, names) for names in (OF_TIME, OF_WEATHER))
    column = layout.column(align=True)
    column.scale_y = 1.4
    if time_cue:
        column.prop(controls, "cued_hour", slider=True)
    else:
        draw_controls(column, controls, "hour" if controls.time_mode == "CLOCK" else "cycle")
    if weather_cue:
        column.prop(controls, "cued_weather", slider=True)
    elif controls.climate != "NONE":
        column.prop(controls, "climate", text="", icon="AUTO")
    elif controls.weather_mode == "SIMPLE":
        draw_controls(column, controls, "weather")
    else:
        draw_controls(column, controls, "cloud_cover", "precipitation_mm_h")


def _shows_the_sky(shading: View3DShading) -> bool:
    if shading.type == "MATERIAL":
        return bool(shading.use_scene_world and shading.use_scene_lights)
    own = shading.use_scene_world_render and shading.use_scene_lights_render
    return bool(shading.type == "RENDERED" and own)


PANELS = (
    MainPanel,
    PresetsPanel,
    SunPanel,
    TimePanel,
    ShotsPanel,
    CuesPanel,
    AirPanel,
    CloudsPanel,
    PlacePanel,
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
