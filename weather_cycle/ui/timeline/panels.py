"""The Time and Place heading, and the Cues panel."""

import bpy
from bpy.types import Context, Scene, UILayout

from ...rig.blender.typed import ControlGroup, CueGroup, Icon
from ...rig.timeline.cues import cue_problem, firing_frames
from ..blender import headings
from ..blender.layout import Details, draw_choice, draw_controls
from ..scene.status import draw_almanac, draw_notice

_TRIGGER_ICONS: dict[str, Icon] = {"FRAME": "TIME", "MARKER": "MARKER_HLT", "ZONE": "CUBE"}


class TimeHeading(Details):
    bl_idname, bl_label, page = headings.TIME, "Time and Place", "time"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_choice(layout, controls, "time_mode")
        draw_controls(layout, controls, "year", "time_rate")
        draw_controls(layout, controls, "start_frame", "loop_frames")
        column = draw_controls(layout, controls, "latitude", "longitude")
        column.prop(controls, "time_zone", text="", icon="WORLD", placeholder="Time Zone")
        column.operator("weather_cycle.paste_place", icon="PASTEDOWN")
        draw_almanac(layout, controls.id_data)


class CueList(bpy.types.UIList):
    bl_idname = "WEATHERCYCLE_UL_cues"

    def draw_item(  # type: ignore[override]
        self,
        context: Context,
        layout: UILayout,
        _data: object,
        cue: CueGroup,
        _icon: int,
        _owner: object,
        _name: str,
    ) -> None:
        frames = firing_frames(context.scene, cue)
        icon = _TRIGGER_ICONS[cue.trigger]
        text = f"{frames[0] if frames else 'Never'}: {_goal(cue)}"
        layout.label(text=text, icon="ERROR" if cue_problem(context.scene, cue) else icon)
        layout.prop(cue, "enabled", text="")


def _goal(cue: CueGroup) -> str:
    if cue.releases:
        return "release"
    minutes = round(cue.hour * 60)
    parts = [bpy.path.display_name_from_filepath(cue.preset)] if cue.preset else []
    parts += [f"{minutes // 60:02}:{minutes % 60:02}"] * cue.use_hour
    parts += [f"weather {cue.weather:.1f}"] * cue.use_weather
    return ", ".join(parts) or "no change"


class CuesPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_cues", "Cues"
    bl_parent_id, page = headings.SHOTS, "shots"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        row = layout.row(align=True)
        row.operator("weather_cycle.add_cue", text="Add Cue", icon="ADD")
        row.operator("weather_cycle.add_cue", text="Add Zone", icon="CUBE").zone = True
        if not controls.cues:
            return
        row.operator("weather_cycle.remove_cue", text="", icon="REMOVE")
        layout.template_list(
            CueList.bl_idname, "", controls, "cues", controls, "active_cue", rows=2
        )
        if 0 <= controls.active_cue < len(controls.cues):
            _draw_cue(layout, controls.id_data, controls.cues[controls.active_cue])


def _draw_cue(layout: UILayout, scene: Scene, cue: CueGroup) -> None:
    layout.row().prop(cue, "trigger", expand=True)
    column = layout.column(align=True)
    if cue.trigger == "FRAME":
        column.prop(cue, "frame")
    elif cue.trigger == "MARKER":
        column.prop_search(cue, "marker", scene, "timeline_markers", text="")
    else:
        column.prop(cue, "zone", text="", placeholder="Zone")
        column.prop(cue, "visitor", text="", placeholder="Visitor: the camera")
    column.prop(cue, "seconds")
    if not cue.releases:
        layout.prop(cue, "preset", text="", icon="PRESET", placeholder="Preset")
        for name in ("hour", "weather"):
            row = layout.row()
            row.prop(cue, f"use_{name}", text="")
            row = row.row()
            row.active = getattr(cue, f"use_{name}")
            row.prop(cue, name, slider=True)
    layout.prop(cue, "releases")
    if problem := cue_problem(scene, cue):
        draw_notice(layout, problem)
