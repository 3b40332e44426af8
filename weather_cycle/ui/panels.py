"""The Weather tab of the 3D view's sidebar."""

from bpy.types import Context, Scene, UILayout, View3DShading

from ..core.timeline.cues import holding
from ..rig.blender.frames import keyed_frame
from ..rig.lifecycle.status import is_baked, is_set_up
from ..rig.scene.borrowed import has_leftovers
from ..rig.timeline.cues import cues_of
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
        _draw_main_sliders(layout, scene)
        draw_readout(layout, scene)
        if not _shows_the_sky(context.space_data.shading):
            column = draw_notice(layout, "This view hides the sky.", "INFO")
            column.operator("weather_cycle.show_sky", icon="SHADING_RENDERED")


def _draw_main_sliders(layout: UILayout, scene: Scene) -> None:
    controls = scene.weather_cycle
    cued = holding(cues_of(scene), keyed_frame(scene))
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
