"""The preset browser."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..scene.status import draw_notice
from .gallery import broken_presets

_THUMBNAIL_ROWS = 4


def draw_preset_browser(layout: UILayout, controls: ControlGroup) -> None:
    split = layout.split(factor=0.4, align=True)
    split.template_icon_view(
        controls, "preset", show_labels=True, scale=_THUMBNAIL_ROWS, scale_popup=5
    )
    column = split.column(align=True)
    column.prop_menu_enum(controls, "preset", text="Presets", icon="PRESET")
    column.operator("weather_cycle.show_others", icon="IMGDISPLAY")
    row = column.row(align=True)
    row.operator("weather_cycle.open_preset", text="Open")
    row.operator("weather_cycle.save_preset", text="Save")
    row = column.row(align=True)
    for name, text in (("sun_path", "Sun"), ("wind", "Wind"), ("weather_strip", "Strip")):
        row.prop(controls, f"show_{name}", text=text, toggle=True)
    for problem in broken_presets():
        draw_notice(layout, problem)
