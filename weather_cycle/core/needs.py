"""The kinds of weather that a shot may call for. What it does not is left out of its shaders."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from .air.fog import THICKEST_HAZE_PER_M
from .controls import CONTROLS
from .surfaces.cold import FROST_BELOW_C
from .timeline.weather import KOSCHMIEDER, THUNDER_FROM_RAIN, fog_from

Span = Callable[[str], tuple[float, float]]  # the least and the most of a control

_MISTLESS_M = KOSCHMIEDER / THICKEST_HAZE_PER_M
_MISTLESS_FOG = fog_from(_MISTLESS_M, 0.0)
_LYING_SNOW = ("snow_depth_cm", "initial_snow")


class Need(StrEnum):
    RAIN = "Rain"  # or falling snow
    LIGHTNING = "Lightning"
    COLD = "Cold"
    GROUND = "Wet or White Ground"
    MIST = "Mist"
    ROOMS = "Clear Rooms"
    MIRRORS = "Mirrors"


class Contents(NamedTuple):
    """What a scene holds besides its controls."""

    has_cells: bool
    has_strikes: bool
    has_mirrors: bool
    goes_indoors: bool


def needs_of(span: Span, scene: Contents) -> set[Need]:
    """It errs toward too many, and holds at every frame, whatever the render range."""

    def any_of(*controls: str, above: float = 0.0) -> bool:
        return any(span(name)[1] > above for name in controls)

    rain = scene.has_cells or any_of("weather", above=1) or any_of("precipitation_mm_h")
    storm = any_of("weather", above=1 + THUNDER_FROM_RAIN) or any_of("thunder")
    cold = span("temperature")[0] < FROST_BELOW_C or any_of("frost", *_LYING_SNOW)
    water = rain or any_of("wetness", "initial_wetness", "initial_puddles", *_LYING_SNOW)
    mist = water or any_of("fog", above=_MISTLESS_FOG) or span("visibility_m")[0] < _MISTLESS_M
    is_smoggy = span("clarity")[0] < CONTROLS["clarity"].default  # type: ignore[operator]
    murk = is_smoggy or any_of("smoke", "dust", "valley_fog_m")
    wanted = {
        Need.RAIN: rain,
        Need.LIGHTNING: storm or scene.has_cells or scene.has_strikes,
        Need.COLD: cold,
        Need.GROUND: water or cold,
        Need.MIST: mist,
        Need.ROOMS: mist or murk or scene.goes_indoors,
        Need.MIRRORS: water or scene.has_mirrors,
    }
    return {need for need, is_wanted in wanted.items() if is_wanted}
