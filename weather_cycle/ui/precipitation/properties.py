"""Switches and sliders that stand for other controls, and store nothing themselves."""

from contextlib import suppress

from bpy import props

from ...core.controls import CONTROLS
from ...core.errors import InputError
from ...core.precipitation.controls import MOST_DROPS
from ...core.precipitation.rainfall import CLOUDBURST_DROPS
from ...core.timeline.weather import precipitation_mm_h, snow_share
from ...rig.blender.typed import ControlGroup
from ...rig.timeline.live import current_state

_DRY, _RAIN, _SNOW = range(3)
_STEADY_RAIN, _BROKEN_CLOUD = 0.45, 0.6
_MILD_C, _FREEZING_C = 10.0, -3.0


def precipitation_property() -> object:
    return props.EnumProperty(
        name="Precipitation",
        description="Moves the Weather and Temperature sliders, as you would",
        items=(
            ("DRY", "Dry", "Nothing falls", _DRY),
            ("RAIN", "Rain", "It rains, and is warm enough for that", _RAIN),
            ("SNOW", "Snow", "It snows, and is cold enough for that", _SNOW),
        ),
        get=_falling,
        set=_let_fall,
        options={"SKIP_SAVE"},
    )


def drop_count_property() -> object:
    return props.IntProperty(
        name=CONTROLS["drop_count"].label,
        description="How many drops or flakes are drawn in a cloudburst. It sets drop_count",
        min=1,
        max=MOST_DROPS,
        get=_drops_in_use,
        set=lambda controls, count: setattr(controls, "drop_count", count),
        options={"SKIP_SAVE"},
    )


def _drops_in_use(controls: ControlGroup) -> int:
    return int(controls.drop_count or CLOUDBURST_DROPS)


def _falling(controls: ControlGroup) -> int:
    with suppress(InputError):  # the panel names it
        if (state := current_state(controls.id_data)).precipitation_mm_h > 0:
            return _SNOW if state.snow_share > 0.5 else _RAIN
    return _DRY


def _let_fall(controls: ControlGroup, kind: int) -> None:
    share = snow_share(controls.temperature)
    if (kind == _SNOW and share < 1) or (kind == _RAIN and share > 0):
        controls.temperature = _FREEZING_C if kind == _SNOW else _MILD_C
    if controls.weather_mode == "SIMPLE":
        if (kind == _DRY) == (controls.weather > 1):
            controls.weather = _BROKEN_CLOUD if kind == _DRY else 1 + _STEADY_RAIN
    elif (kind == _DRY) == (controls.precipitation_mm_h > 0):
        controls.precipitation_mm_h = precipitation_mm_h(_STEADY_RAIN) * (kind != _DRY)
