"""Star trails, as exact arcs: sampling the stars in time would leave them dim and dotted."""

import math

from ...core.sky.stars import TRAIL_LANES, TRAIL_ROWS, trail_table
from ..blender.channels import number, triple
from ..blender.images import look_up, table_image
from ..builder import (
    Color,
    Vector,
    asin,
    atan2,
    cos,
    fract,
    length,
    maximum,
    mix,
    node_group,
    smoothstep,
    vector,
)
from .clear import Direction
from .stars import Equatorial, equatorial, extinction, night_sky, star_light

_TRAIL_OF_STAR = 0.3  # as when short exposures are stacked, but a line looks brighter than a point
_TRAILS_TAKE_OVER_RADII = (1.0, 12.0)


@node_group("Star Trails")
def trails(view: Equatorial) -> Color:
    """Each runs from its star back to where that was as the shutter opened."""
    declination, half = asin(view.z), number("sky.trail_rad") / 2
    row = declination / math.pi + 0.5
    over_middle = (fract(row * TRAIL_ROWS) - 0.5) * (math.pi / TRAIL_ROWS)

    def lane(place: int) -> Vector:
        at = vector((place + 0.5) / TRAIL_LANES, row, 0)
        texel = look_up(table_image("Star Trails", trail_table), at, "Closest")
        star = texel.vector()
        turns = fract((atan2(view.y, view.x) - half - star.x) / math.tau + 0.5) - 0.5
        past_end = maximum(abs(turns) * math.tau - abs(half), 0) * cos(declination)
        away = length(vector(past_end, over_middle - star.y, 0))
        return star_light(away, star.z, texel.float("Alpha"))

    return sum(map(lane, range(1, TRAIL_LANES)), lane(0)) * _TRAIL_OF_STAR


@node_group("Trailed Night Sky")
def trailed_sky(view: Direction) -> Color:
    """As the trails lengthen, the points and the Milky Way are smeared away."""
    radii = abs(number("sky.trail_rad")) / number("sky.star_radius")
    trailed = trails(equatorial(view)) * triple("sky.stars") * extinction(view)
    return mix(night_sky(view), trailed, smoothstep(*_TRAILS_TAKE_OVER_RADII, radii))
