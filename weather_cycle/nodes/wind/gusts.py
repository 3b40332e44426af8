"""The one wind, for the rig and for users' own shaders and Geometry Nodes."""

import math
from typing import Annotated, NamedTuple

from ...core.wind.gusts import GUST_WAVES
from ..blender.channels import number, triple
from ..builder import Float, Port, Vector, cross, dot, node_group, sin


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
    run_m = sin(across_m * 0.11) * 7.0 + (number("wind.run_m") - dot(place_m, heading))
    first, *others = (sin(run_m * (math.tau / length)) * share for length, share in GUST_WAVES)
    gust = sum(others, first)
    speed = number("wind.mean_m_s") * (gust * number("wind.gustiness") + 1.0)
    travel = triple("rain.travel_m") * (1.0, 1.0, 0.0)
    return Breeze(heading * speed, speed, gust, travel, number("state.shot_time_s"))
