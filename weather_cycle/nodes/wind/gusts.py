"""The one wind, for the rig and for users' own shaders and Geometry Nodes."""

import math
from typing import Annotated, NamedTuple

from ...core.wind.gusts import GUST_WAVES
from ..blender.channels import number, triple
from ..blender.loop import closing
from ..builder import Float, Port, Vector, cross, dot, mix, node_group, sin

_FRONT_BULGE_M, _FRONT_BULGE_RAD_PER_M = 7.0, 0.11


class Breeze(NamedTuple):
    velocity: Annotated[Vector, Port("Metres a second, with the gust")]
    speed: Annotated[Float, Port("Metres a second, with the gust", 0)]
    gust: Annotated[Float, Port("-1 in a lull, 1 in the strongest gust", -1, 1)]
    travel: Annotated[Vector, Port("Metres that the air has moved: subtract it to pan a texture")]
    time: Annotated[Float, Port("Shot seconds since the history began")]


@node_group("Wind")
def wind_at(position: Annotated[Vector, Port("In world space and scene units")]) -> Breeze:
    """The scene's wind at a place. Gusts sweep downwind along wavy fronts."""
    heading = triple("wind.heading")
    place_m = (position - triple("stage.site")) * number("stage.meters_per_unit")
    across_m = cross(heading, place_m).z
    bulge_m = _FRONT_BULGE_M * sin(_FRONT_BULGE_RAD_PER_M * across_m)
    run_m = number("wind.run_m") - dot(place_m, heading) + bulge_m
    lap_m, loops = number("lap.wind_run_m"), number("lap.is_closed")
    rates = (mix(1 / m, closing(1 / m, lap_m), loops) * math.tau for m, _ in GUST_WAVES)
    first, *others = (
        sin(run_m * rate) * wave[1] for rate, wave in zip(rates, GUST_WAVES, strict=True)
    )
    gust = sum(others, first)
    speed = number("wind.mean_m_s") * (1 + gust * number("wind.gustiness"))
    travel = triple("rain.travel_m") * (1.0, 1.0, 0.0)
    return Breeze(heading * speed, speed, gust, travel, number("state.shot_time_s"))
