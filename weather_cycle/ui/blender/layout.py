"""What the panels share."""

import bpy
from bpy.types import Context, UILayout

from ...core.controls import CONTROLS
from ...core.needs import Need
from ...rig.blender.typed import ControlGroup
from ...rig.lifecycle.status import is_set_up
from ...rig.scene.needs import provided

SIDEBAR_TAB = "Weather"


def draw_controls(layout: UILayout, controls: ControlGroup, *names: str) -> UILayout:
    column = layout.column(align=True)
    for name in names:
        control = CONTROLS[name]
        span = control.slider or control.limits
        column.prop(controls, name, slider=isinstance(control.default, float) and span[1] <= 24)
    return column


def draw_override(layout: UILayout, controls: ControlGroup, switch: str, *names: str) -> None:
    layout.prop(controls, switch)
    if getattr(controls, switch):
        draw_controls(layout, controls, *names)


def draw_choice(layout: UILayout, controls: ControlGroup, name: str) -> None:
    layout.row(align=True).prop(controls, name, expand=True)


class InSidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = SIDEBAR_TAB

    page = ""  # of the manual. A nested panel has a section there, under its own label.

    @classmethod
    def help_topic(cls) -> str:
        section = cls.bl_label.lower().replace(" ", "-")
        return f"{cls.page}#{section}" if hasattr(cls, "bl_parent_id") else cls.page

    def draw_header_preset(self, _context: Context) -> None:
        button = self.layout.operator(
            "weather_cycle.open_manual", text="", icon="HELP", emboss=False
        )
        button.topic = self.help_topic()


class Details(InSidebar):
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return is_set_up(context.scene) and cls.applies(context.scene.weather_cycle)

    @classmethod
    def applies(cls, _controls: ControlGroup) -> bool:
        return True

    def draw(self, context: Context) -> None:
        self.fill(self.layout, context.scene.weather_cycle)

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        """A heading may hold nothing but other panels."""


def has_real_sky(controls: ControlGroup) -> bool:
    return not controls.keep_world and controls.style == "REALISTIC"


def ever_has(controls: ControlGroup, need: Need) -> bool:
    return need in provided(controls.id_data)


def is_tab_open(context: Context) -> bool:
    """In the 3D view that is being drawn, whose overlays then show the weather."""
    space, sidebar = context.space_data, next(r for r in context.area.regions if r.type == "UI")
    is_open = space.show_region_ui and sidebar.active_panel_category == SIDEBAR_TAB
    return bool(is_open and space.overlay.show_overlays and is_set_up(context.scene))
