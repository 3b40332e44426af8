"""The panel's read-out and warnings."""

import textwrap
from collections.abc import Callable
from contextlib import suppress

import bpy
from bpy.types import Scene, UILayout

from ...core.controls import CONTROLS, labels_of
from ...core.errors import InputError
from ...core.state import State
from ...core.timeline.clock import nearest_date
from ...core.timeline.places import zone_warning
from ...core.timeline.readout import clock_text, daylight_text, moon_text, weather_text
from ...rig.blender.typed import Icon
from ...rig.lifecycle.events import news
from ...rig.lifecycle.reconcile import refusals, rig_problems
from ...rig.lifecycle.status import check_editable, is_baked
from ...rig.presets.own_keys import idle_keys
from ...rig.timeline.bake import bake_is_stale
from ...rig.timeline.live import check_controls, current_state
from ...rig.timeline.samples import samples_are_stale
from ...rig.timeline.zones import entries_are_stale

_PIXELS_PER_LETTER = 6.5
_MARGIN_PIXELS = 75


def draw_readout(layout: UILayout, scene: Scene) -> None:
    _draw_lines(layout, scene, {clock_text: "TIME", weather_text: "FORCE_WIND"})


def draw_almanac(layout: UILayout, scene: Scene) -> None:
    _draw_lines(layout, scene, {daylight_text: "LIGHT_SUN", moon_text: "SHADING_RENDERED"})


def _draw_lines(layout: UILayout, scene: Scene, lines: dict[Callable[[State], str], Icon]) -> None:
    with suppress(InputError):  # draw_warnings has said why
        state, column = current_state(scene), layout.column(align=True)
        for describe, icon in lines.items():
            column.label(text=describe(state), icon=icon)


def draw_idle_keys(layout: UILayout, scene: Scene) -> None:
    for mode, names in idle_keys(scene).items():
        text = f"The keys on {labels_of(names)} do nothing with this {CONTROLS[mode].label}."
        draw_notice(layout, text).prop(
            scene.weather_cycle, mode, text="" if CONTROLS[mode].choices else None
        )


def warnings(scene: Scene) -> list[tuple[str, str, str]]:
    """Each as its text, then the operator that mends it and that button's label, if any."""
    try:
        check_editable(scene)
        check_controls(scene)
        state = current_state(scene)
    except InputError as error:
        return [(str(error), "", "")]
    if is_baked(scene):
        stale = ("The bake is out of date.", "weather_cycle.bake", "Bake Again")
        found = [stale] * bake_is_stale(scene)
    else:
        found = _updates_due(scene)
    if far_off := zone_warning(state.utc_offset_h, state.latitude, state.longitude):
        found.append((far_off, "", ""))
    controls = scene.weather_cycle
    date = nearest_date(controls.year, controls.month, controls.day)
    if date.day != controls.day:
        found.append((f"{date:%B} has only {date.day} days.", "", ""))
    return found


def _updates_due(scene: Scene) -> list[tuple[str, str, str]]:
    found = []
    if refusal := refusals.get(scene.session_uid):
        found.append((refusal, "weather_cycle.refresh", "Try Again"))
    if problems := rig_problems(scene):
        found.append((". ".join(problems) + ".", "weather_cycle.setup", "Repair"))
    if samples_are_stale(scene):
        found.append(("Drivers or NLA strips have changed.", "weather_cycle.refresh", "Refresh"))
    if entries_are_stale(scene):
        found.append(("A zone or its visitor has moved.", "weather_cycle.refresh", "Refresh"))
    return found


def draw_warnings(layout: UILayout, scene: Scene) -> None:
    for note in news.get(scene.session_uid, ()):
        draw_notice(layout, note, "INFO")
    for text, operator, label in warnings(scene):
        column = draw_notice(layout, text)
        if operator:
            column.operator(operator, text=label)


def draw_notice(layout: UILayout, text: str, icon: Icon = "ERROR") -> UILayout:
    context = bpy.context
    width = context.region.width / context.preferences.system.ui_scale - _MARGIN_PIXELS
    column = layout.box().column(align=True)
    for number, line in enumerate(textwrap.wrap(text, max(int(width / _PIXELS_PER_LETTER), 10))):
        column.label(text=line, icon="BLANK1" if number else icon)
    return column
