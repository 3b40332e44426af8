"""Lying snow that a gale lifts, and drives along the ground in snaking streamers."""

from ..blender.channels import number, triple
from ..blender.loop import particle_clock
from ..builder import (
    LEVEL,
    Geometry,
    cross,
    dot,
    length,
    lerp,
    mix,
    node_group,
    noise,
    smoothstep,
    vector,
)
from ..builder.geometry import capture, index, keep, only_if, points
from ..snow.depth import depth_m
from .shelter import shelter_map, sheltered
from .streaks import streaks
from .view import box_size, camera_view, in_view, random_vector, thinned, wrapped

_BOX_M, _PACE, _NO_GROUND_M = 10.0, (0.35, 0.7), 50.0
_HEIGHT_M, _HIGH_RARITY = (0.03, 0.9), 3
_LENGTH_M, _WIDTH_M, _GROWTH_PER_M = (0.8, 3.0), (0.04, 0.22), 0.035
_LANE_M, _LANE_LENGTH_M, _LANE_EDGE, _LANE_PACE, _SNAKING = 1.1, 9.0, (0.42, 0.68), 0.3, 1.1
_OPACITY, _FADE_IN_M = 0.55, (1.0, 4.0)


@node_group("Spindrift")
def spindrift() -> Geometry:
    """Soft streaks that gather in lanes, and keep out from under roofs."""
    start, traits = random_vector(index(), draw=7), random_vector(index(), draw=8)
    clock, unit_m, heading = (
        particle_clock(index()),
        number("stage.meters_per_unit"),
        triple("wind.heading"),
    )
    travel_m = clock.travel_m * LEVEL
    box = wrapped(start, travel_m * lerp(*_PACE, traits.x), box_size(_BOX_M, index()), LEVEL)
    fields = (box.place * LEVEL, box.fade * clock.presence, traits, travel_m)
    wisps, (place, fade, traits, travel_m) = capture(
        points(thinned(number("rain.spindrift"))), fields
    )

    ground, site = shelter_map(place / unit_m).ground, number("stage.site", 2)
    ground_m = mix(ground, site, (site - ground) * unit_m > _NO_GROUND_M) * unit_m + depth_m()
    wisps, (place,) = capture(
        wisps, [place + vector(0, 0, ground_m + lerp(*_HEIGHT_M, traits.y**_HIGH_RARITY))]
    )
    swept = place - travel_m * _LANE_PACE
    in_lanes = vector(dot(swept, heading) / _LANE_LENGTH_M, cross(heading, swept).z / _LANE_M, 0)
    lane, distance_m = noise(in_lanes, 1.0, detail=1.0), length(place - camera_view().eye)
    snaking = cross(heading, (0.0, 0.0, 1.0)) * ((noise(swept, 0.3, detail=0.0) - 0.5) * _SNAKING)
    growth = distance_m * _GROWTH_PER_M + 1
    opacity = smoothstep(*_LANE_EDGE, lane) * smoothstep(*_FADE_IN_M, distance_m) * fade * _OPACITY
    opacity *= 1 - sheltered(place / unit_m, (0, 0, 0))
    trail, width = (
        (heading + snaking) * (lerp(*_LENGTH_M, traits.z) * growth),
        lerp(*_WIDTH_M, traits.y) * growth,
    )
    return only_if(
        number("rain.spindrift") > 0,
        streaks(keep(wisps, in_view(place)), place, trail, width, opacity),
    )
