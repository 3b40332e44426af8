"""Drops, flakes, and the veils that carry them into the distance. Lengths are metres."""

from typing import Annotated

from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Vector,
    length,
    maximum,
    mix,
    node_group,
    noise,
    normalize,
    smoothstep,
    vector,
    vector_math,
)
from ..builder.geometry import capture, index, keep, only_if, points
from .shelter import shelter_from, shelter_map
from .streaks import box_size, camera_view, dice, in_view, streaks, thinned, wrapped

MovingShelters = Annotated[Geometry, Port("Umbrellas and cars, which the map cannot hold")]

SNOW_FALL_M_S = 1.0
_TYPICAL_STREAK_M = 0.13
_FLAKE_BLUR = 0.1  # of the shutter: at their true length, flakes read as white rain
_HIGHEST_SHELTER_M = 40.0
_VEIL_BOX_M, _VEIL_LENGTH_M = 220.0, 42.0
_EVERY_AXIS = (1.0, 1.0, 1.0)


@node_group("Rain Sheets")
def sheets(place: Vector) -> Float:
    """How much denser than the mean the rain is here: a noise that the gusts pan along."""
    swept = (place - triple("rain.travel_m") * (1.35, 1.35, 0.6)) * (1.0, 1.0, 0.4)
    denser = smoothstep(0.36, 0.68, noise(swept, 1 / 9, 0.0)) * 1.9 + 0.15
    return mix(1.0, denser, number("rain.sheeting"))


def moving_shelter(shelters: Geometry, start: Vector, direction: Vector) -> Node:
    """A ray in scene units."""
    reach = _HIGHEST_SHELTER_M / number("stage.meters_per_unit")
    inputs = {"Target Geometry": shelters, "Source Position": start, "Ray Direction": direction}
    return Node("GeometryNodeRaycast", named=inputs | {"Ray Length": reach})


@node_group("In the Open")
def in_the_open(place: Vector, velocity: Vector, shelters: MovingShelters) -> Float:
    """1 where a particle that falls like this can have got to."""
    unit_m = number("stage.meters_per_unit")
    position = place / unit_m
    here, slant = shelter_map(position), velocity * (1.0, 1.0, 0.0) / abs(velocity.z)
    below = (place - (0.0, 0.0, 0.02)) / unit_m  # so that shelter is whole at the roof itself
    blocked = shelter_from(here, below, slant, unit_m, clearance_m=0.0)
    blocked = maximum(blocked, moving_shelter(shelters, position, -velocity).float("Is Hit"))
    return (blocked < 0.12) * (position.z > here.ground)


@node_group("Rain")
def rain(shelters: MovingShelters) -> Geometry:
    """Drops of many sizes. Large ones fall faster, and so slant less."""
    traits = dice(index(), 1)
    # By volume, Marshall and Palmer's drops lie mostly between half and twice the median.
    size = 2.0 ** ((traits.x + traits.y - 1.0) * 1.25)
    pace = vector(traits.z * 0.2 + 0.9, traits.y * 0.2 + 0.9, size**0.62)
    box = wrapped(
        dice(index(), 0), triple("rain.travel_m") * pace, box_size(5.0, index()), _EVERY_AXIS
    )
    drops, (place, fade, pace, size) = capture(
        points(thinned(number("rain.drops"))), (*box, pace, size)
    )
    drops = keep(drops, in_view(place) * (fade > 0.0))

    velocity = triple("rain.velocity_m_s") * pace
    trail = velocity * number("stage.shutter_s")
    smear = (_TYPICAL_STREAK_M / (length(trail) + 0.03)) ** 0.4
    crowding = 0.55 - number("state.rain") ** 2 * 0.3  # or a cloudburst hides the scene
    opacity = crowding * fade * smear * sheets(place) * in_the_open(place, velocity, shelters)
    diameter = size * (number("rain.drop_mm") / 1000)
    # A cloudburst's faintest drops are lost behind the others, and cost as much.
    faintest = number("state.rain") ** 2 * 0.012 + 0.006
    shown = streaks(drops, place, trail, diameter, opacity, faintest)
    return only_if(number("rain.drops") > 0, shown)


@node_group("Snow")
def snow(shelters: MovingShelters) -> Geometry:
    """Flakes that ride the wind and flutter, each to its own beat."""
    traits, time = dice(index(), 3), number("state.shot_time_s")
    pace = traits * (0.3, 0.3, 0.7) + (0.7, 0.7, 0.65)
    beat = dice(index(), 4) * (2.6, 2.6, 3.0) + (1.1, 1.1, 2.0)
    phase, swing = beat * time + traits * 40.0, (0.13, 0.13, 0.03)
    carried = triple("rain.travel_m") * (1.0, 1.0, 0.0) + time * (0.0, 0.0, -SNOW_FALL_M_S)
    travel = vector_math("SINE", phase).vector() * swing + carried * pace
    drift = triple("rain.velocity_m_s") * (1.0, 1.0, 0.0) + (0.0, 0.0, -SNOW_FALL_M_S)
    velocity = vector_math("COSINE", phase).vector() * beat * swing + drift * pace
    box = wrapped(dice(index(), 2), travel, box_size(4.0, index()), _EVERY_AXIS)
    diameter = traits.z**4 * 0.009 + 0.004
    flakes = points(thinned(number("rain.flakes")))
    flakes, (place, fade, velocity, diameter) = capture(flakes, (*box, velocity, diameter))
    flakes = keep(flakes, in_view(place) * (fade > 0.0))

    trail = velocity * (number("stage.shutter_s") * _FLAKE_BLUR)
    smear = (diameter / (length(trail) + diameter)) ** 0.3
    opacity = 2.0 * fade * smear * sheets(place) * in_the_open(place, drift, shelters)
    return only_if(number("rain.flakes") > 0, streaks(flakes, place, trail, diameter, opacity))


@node_group("Rain Veils")
def veils() -> Geometry:
    """Beyond the drops, faint curtains that lean and sweep with the gusts."""
    travel = triple("rain.travel_m") * (1.35, 1.35, 1.0)
    box = wrapped(dice(index(), 5), travel, _VEIL_BOX_M, _EVERY_AXIS)
    remote = smoothstep(22.0, 55.0, length(box.place - camera_view().eye))
    trail = normalize(triple("rain.velocity_m_s")) * _VEIL_LENGTH_M
    opacity = number("rain.veil_opacity") * box.fade * remote * sheets(box.place * 0.2)
    width = dice(index(), 6).x ** 2 * 8.0 + 1.5
    curtains = streaks(points(number("rain.veils")), box.place + trail * 0.5, trail, width, opacity)
    return only_if(number("rain.veils") > 0, curtains)
