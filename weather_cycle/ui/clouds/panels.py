"""The Clouds panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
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
