"""Drops, flakes, and the veils that carry them into the distance. Lengths are metres."""

from typing import Annotated

from ..blender.channels import number, triple
from ..blender.loop import particle_clock
from ..builder import (
    LEVEL,
    Float,
    Geometry,
    Node,
    Port,
    Vector,
    dot,
    length,
    lerp,
    maximum,
    minimum,
    mix,
    node_group,
    noise,
    normalize,
    smoothstep,
    sqrt,
    vector,
    vector_math,
)
from ..builder.geometry import capture, index, keep, only_if, points
from .shelter import DRY_FROM, off_the_wall, shelter_from, shelter_map
from .streaks import hairline_m, streaks
from .view import (
    EVERY_AXIS,
    PHASE_SCATTER,
    all_round,
    camera_view,
    random_number,
    random_vector,
    standing_for,
    thinned,
    wrapped,
)

MovingShelters = Annotated[Geometry, Port("Umbrellas and cars, which the map cannot hold")]

SNOW_FALL_M_S = 1.0
_HIGHEST_SHELTER_M = 40.0
_NARROWEST_TEXELS = 1.2
_ROOF_BIAS_M = 0.02  # so that shelter is whole at the roof itself

_GUST_PACE, _SHEET_FALL_PACE = 1.35, 0.6  # of a typical drop's
_SHEET_WIDTH_M, _SHEET_ASPECT = 9.0, 0.4  # width over height
_SHEET_EDGE = (0.36, 0.68)  # in the noise
_SHEET_DENSITY = (0.15, 2.05)  # between sheets, and in one


@node_group("Rain Sheets")
def sheets(place: Vector, travel_m: Vector) -> Float:
    """How much denser than the mean the rain is here: a noise that the gusts pan along."""
    swept = place - travel_m * (_GUST_PACE, _GUST_PACE, _SHEET_FALL_PACE)
    pattern = noise(swept * (1.0, 1.0, _SHEET_ASPECT), 1 / _SHEET_WIDTH_M, detail=0.0)
    density = lerp(*_SHEET_DENSITY, smoothstep(*_SHEET_EDGE, pattern))
    return mix(1.0, density, number("rain.sheeting"))


def moving_shelter(shelters: Geometry, start: Vector, direction: Vector) -> Node:
    """A ray in scene units."""
    reach = _HIGHEST_SHELTER_M / number("stage.meters_per_unit")
    inputs = {"Target Geometry": shelters, "Source Position": start, "Ray Direction": direction}
    return Node("GeometryNodeRaycast", named=inputs | {"Ray Length": reach})


@node_group("In the Open")
def in_the_open(place: Vector, velocity: Vector, shelters: MovingShelters) -> Float:
    """1 where a particle that falls like this can have got to."""
    unit_m = number("stage.meters_per_unit")
    position, clear = place / unit_m, off_the_wall(place / unit_m)
    here, slant = shelter_map(clear), velocity * LEVEL / abs(velocity.z)
    below = clear - vector(0, 0, _ROOF_BIAS_M / unit_m)
    blocked = shelter_from(here, below, slant, unit_m, clearance_m=0.0)
    blocked = maximum(blocked, moving_shelter(shelters, position, -velocity).float("Is Hit"))
    # One within a thick wall has been moved up to its other face, or through it.
    has_crossed = (dot(position - clear, here.wall_normal) + here.wall_side) * here.wall_side < 0.0
    is_hemmed_in = abs(here.wall_side) < here.texel * length(here.wall_normal) * _NARROWEST_TEXELS
    is_walled_in = maximum(has_crossed, is_hemmed_in)
    return (maximum(blocked, is_walled_in) < DRY_FROM) * (position.z > here.ground)


_DROP_BOX_M = 5.0
# By volume, Marshall and Palmer's drops lie mostly between half and twice the median.
_DROP_SIZE_OCTAVES = 1.25  # at most, either way
_FALL_SPEED_POWER = 0.62  # of the diameter
_FASTEST_PACE = 1.4  # the largest drops flatten, and fall at no more than 9.2 m/s
_DROP_DRIFT_PACE = (0.9, 1.1)
_TYPICAL_STREAK_M, _SHORTEST_STREAK_M = 0.13, 0.03
_DROP_SMEAR_POWER = 0.4
_DROP_OPACITY = (0.4, 0.17)  # from drizzle to a cloudburst, which would hide the scene
_DROP_SHEEN = (0.45, 1.7)  # most are faint, and a few catch the light
# A drop that is wider than a pixel stands only for itself, and only its middle is bright.
_CLOSE_FADE_POWER, _BRIGHT_CORE = 0.7, 0.6
_WOBBLE_RAD_S, _WOBBLE_POWER = 2160.0, -1.5  # of a drop 1 mm across, after Rayleigh
_MM_PER_M = 1000


@node_group("Rain")
def rain(shelters: MovingShelters) -> Geometry:
    """Drops of many sizes. Large ones fall faster, and so slant less."""
    start, traits = (random_vector(index(), draw) for draw in (0, 1))
    size = 2.0 ** (_DROP_SIZE_OCTAVES * (traits.x + traits.y - 1))
    pace_x, pace_y = (lerp(*_DROP_DRIFT_PACE, trait) for trait in (traits.z, traits.y))
    pace = vector(pace_x, pace_y, minimum(size**_FALL_SPEED_POWER, _FASTEST_PACE))
    travel_m = particle_clock(index()).travel_m
    fields = (
        *all_round(index(), start, travel_m * pace, _DROP_BOX_M),
        pace,
        size,
        travel_m,
        index(),
    )
    drops, (place, fade, pace, size, travel_m, drop) = capture(
        points(thinned(number("rain.drops"))), fields
    )
    luck = random_vector(drop, draw=9)
    shown_fade = fade * standing_for(place, luck.x) * lerp(*_DROP_SHEEN, luck.z**3)
    drops, (fade, chance) = capture(keep(drops, fade > 0.0), (shown_fade, luck.y))
    drops = keep(drops, fade > 0.0)

    velocity, shutter_s = triple("rain.velocity_m_s") * pace, number("stage.shutter_s")
    trail, diameter_mm = velocity * shutter_s, size * number("rain.drop_mm")
    diameter, hairline = diameter_mm / _MM_PER_M, hairline_m(place)
    smear = (_TYPICAL_STREAK_M / (length(trail) + _SHORTEST_STREAK_M)) ** _DROP_SMEAR_POWER
    closeness = minimum(hairline / diameter, 1.0) ** _CLOSE_FADE_POWER
    opacity = lerp(*_DROP_OPACITY, number("state.rain") ** 2) * fade * smear * closeness
    opacity *= sheets(place, travel_m)
    core = maximum(diameter * _BRIGHT_CORE, minimum(diameter, hairline))
    glints = _WOBBLE_RAD_S * diameter_mm**_WOBBLE_POWER * shutter_s
    is_open = in_the_open(place, velocity, shelters)
    shown = streaks(drops, place, trail, core, opacity, chance, glints, is_open)
    return only_if(number("rain.drops") > 0, shown)


_FLAKE_BOX_M = 4.0
_FLAKE_LEAST_PACE, _FLAKE_PACE_SPREAD = (0.7, 0.7, 0.65), (0.3, 0.3, 0.7)
_FLUTTER_LEAST_RAD_S, _FLUTTER_SPREAD_RAD_S = (1.1, 1.1, 2.0), (2.6, 2.6, 3.0)
_FLUTTER_M = (0.13, 0.13, 0.03)
_FLAKE_DIAMETER_M, _LARGE_FLAKE_RARITY = (0.004, 0.013), 4
_FLAKE_BLUR = 0.1  # of the shutter: at their true length, flakes read as white rain
_FLAKE_OPACITY, _FLAKE_SMEAR_POWER = 2.0, 0.3


@node_group("Snow")
def snow(shelters: MovingShelters) -> Geometry:
    """Flakes that ride the wind and flutter, each to its own beat."""
    start, traits = random_vector(index(), draw=2), random_vector(index(), draw=3)
    (time, travel_m, presence), fall = particle_clock(index()), (0.0, 0.0, -SNOW_FALL_M_S)
    pace = _FLAKE_LEAST_PACE + _FLAKE_PACE_SPREAD * traits
    rate = _FLUTTER_LEAST_RAD_S + _FLUTTER_SPREAD_RAD_S * random_vector(index(), draw=4)
    phase = rate * time + traits * PHASE_SCATTER
    carried = travel_m * LEVEL + time * fall
    travel = vector_math("SINE", phase).vector() * _FLUTTER_M + carried * pace
    drift = triple("rain.velocity_m_s") * LEVEL + fall
    velocity = vector_math("COSINE", phase).vector() * rate * _FLUTTER_M + drift * pace
    box = all_round(index(), start, travel, _FLAKE_BOX_M)
    luck = random_vector(index(), draw=9)
    diameter = lerp(*_FLAKE_DIAMETER_M, traits.z**_LARGE_FLAKE_RARITY)
    diameter *= sqrt(standing_for(box.place, luck.x))
    flakes = points(thinned(number("rain.flakes")))
    fields = (box.place, box.fade * presence, velocity, diameter, travel_m, luck.y)
    flakes, (place, fade, velocity, diameter, travel_m, chance) = capture(flakes, fields)
    flakes = keep(flakes, fade * diameter > 0.0)

    trail = velocity * (number("stage.shutter_s") * _FLAKE_BLUR)
    smear = (diameter / (length(trail) + diameter)) ** _FLAKE_SMEAR_POWER
    opacity = _FLAKE_OPACITY * fade * smear * sheets(place, travel_m)
    is_open = in_the_open(place, drift, shelters)
    shown = streaks(flakes, place, trail, diameter, opacity, chance, shown_here=is_open)
    return only_if(number("rain.flakes") > 0, shown)


_VEIL_BOX_M = 220.0
_VEIL_LENGTH_M, _VEIL_WIDTH_M = 42.0, (1.5, 9.5)
_VEIL_FADE_IN_M = (22.0, 55.0)  # from the camera
_VEIL_SHEET_GROWTH = 5.0  # their sheets are this many times the size of the drops'


@node_group("Rain Veils")
def veils() -> Geometry:
    """Beyond the drops, faint curtains that lean and sweep with the gusts."""
    clock = particle_clock(index())
    travel = clock.travel_m * (_GUST_PACE, _GUST_PACE, 1.0)
    box = wrapped(random_vector(index(), draw=5), travel, _VEIL_BOX_M, EVERY_AXIS)
    remote = smoothstep(*_VEIL_FADE_IN_M, length(box.place - camera_view().eye))
    trail = normalize(triple("rain.velocity_m_s")) * _VEIL_LENGTH_M
    density = sheets(box.place / _VEIL_SHEET_GROWTH, clock.travel_m) * clock.presence
    opacity = number("rain.veil_opacity") * box.fade * remote * density
    width = lerp(*_VEIL_WIDTH_M, random_number(index(), draw=6) ** 2)
    curtains = streaks(points(number("rain.veils")), box.place + trail * 0.5, trail, width, opacity)
    return only_if(number("rain.veils") > 0, curtains)
