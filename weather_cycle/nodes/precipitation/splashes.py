"""Water that is thrown up or runs off: splashes, drips and spray. Lengths are metres."""

import math
from typing import Annotated, NamedTuple

from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Vector,
    cos,
    floor,
    fract,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    sin,
    smoothstep,
    sqrt,
    vector,
)
from ..builder.geometry import capture, index, keep, only_if, points, stored
from .rain import MovingShelters, moving_shelter, sheets
from .shelter import nearest_top, shelter_map, sheltered
from .streaks import box_size, dice, in_view, streaks, thinned, wrapped

LANDING, EVENT_TIME, EVENT_VELOCITY = "wc_landing", "wc_time", "wc_push"
SPRAY_LIFE_S = 0.6
_GRAVITY = 9.81
_SPLASH_S, _JET_S = 0.24, 0.1
_JET = (0.0, 0.0, 0.014)
_DROPLETS = 4  # in a splash
_DRIPS = 5  # from each place on an eave
_DRIP_CYCLE_S = 1.5
_SPRAY_DROPLETS = 24

Emitters = Annotated[Geometry, Port("A vertex for each source")]


class Flight(NamedTuple):
    place: Vector
    trail: Vector
    aloft: Annotated[Float, Port("1 until it falls back to where it started", 0, 1)]


@node_group("Thrown Droplet")
def thrown(start: Vector, push: Vector, luck: Vector, speed: Float, age: Float) -> Flight:
    """Up and outward in a crown, then down again."""
    turn, outward = luck.x * math.tau, luck.y * 0.7 + 0.15
    launch = vector(cos(turn) * outward, sin(turn) * outward, luck.z * 0.9 + 0.3) * speed + push
    mean_velocity = age * (0.0, 0.0, -_GRAVITY / 2) + launch
    seen_s = minimum(number("stage.shutter_s"), age)
    trail = ((age - seen_s * 0.5) * (0.0, 0.0, -_GRAVITY) + launch) * seen_s
    return Flight(mean_velocity * age + start, trail, (mean_velocity.z > 0.0) * (age > 0.0))


def _cycle(particle: Float, period_s: Scalar) -> tuple[Float, Float]:
    """Which time round it is, and the seconds since that began."""
    beats = number("state.shot_time_s") / period_s + dice(particle, -1).x
    return floor(beats), fract(beats) * period_s


@node_group("Splashes")
def splashes(shelters: MovingShelters) -> Geometry:
    """On whatever the rain meets first, and on the ground where wind carries it under an edge."""
    unit_m, falling = number("stage.meters_per_unit"), triple("rain.velocity_m_s")
    cycle, age = _cycle(index(), _SPLASH_S)
    luck = dice(index(), cycle + 0.5)
    box = wrapped(luck, (0.0, 0.0, 0.0), box_size(4.0, index()), (1.0, 1.0, 0.0))
    spot = box.place / unit_m
    column = shelter_map(spot)
    landing = vector(spot.x, spot.y, mix(column.top, column.ground, luck.z < 0.5))
    hits, (landing, fade, age, key, top) = capture(
        points(thinned(number("rain.splashes"))),
        (landing, box.fade, age, vector(index(), cycle, 0), column.top),
    )
    hits = keep(hits, in_view(landing * unit_m) * (fade > 0.0))

    down = normalize(falling)
    car = moving_shelter(shelters, down * (-12.0 / unit_m) + landing, down)
    on_car = car.float("Is Hit") * (car.vector("Hit Position").z > landing.z)
    at_edge = (abs(top - nearest_top(landing)) * unit_m > 0.25) * (landing.z > top - 1e-4)
    dry = sheltered(landing, falling * (1.0, 1.0, 0.0) / abs(falling.z)) > 0.12
    start = mix(landing, car.vector("Hit Position"), on_car) * unit_m
    strength = fade * (1 - maximum(dry, at_edge)) * sheets(start) * (1 - age / _SPLASH_S)
    hits, (start, strength) = capture(hits, (start, strength))

    inputs = {"Geometry": keep(hits, strength > 0.0), "Amount": _DROPLETS}
    droplets = Node("GeometryNodeDuplicateElements", named=inputs)
    luck = dice(key.x * _DROPLETS + droplets.float("Duplicate Index"), key.y + 0.25)
    speed = number("rain.drop_mm") * 0.28 + 0.5
    flight = thrown(start, falling * (0.05, 0.05, 0.0), luck, speed, age)
    opacity = (luck.y * 0.7 + 0.3) * strength * flight.aloft
    # The first droplet is the jet in the middle, which is gone in a frame or two.
    is_jet, spread = droplets.float("Duplicate Index") < 0.5, age / _JET_S
    jet_m = (luck.x * luck.x * 0.007 + 0.004) * (spread * 0.9 + 0.7)
    shown = streaks(
        droplets.geometry(),
        mix(flight.place, start + _JET, is_jet),
        mix(flight.trail * 0.6, _JET, is_jet),
        mix(0.002, jet_m, is_jet),
        mix(opacity, strength * saturate(0.45 - spread * 0.45), is_jet),
    )
    return only_if(number("rain.splashes") > 0, shown)


def _copies(emitters: Geometry, count: int) -> tuple[Geometry, Float]:
    """Points, and a number for each that stays the same whichever emitters are left."""
    numbered, (source,) = capture(emitters, [index()])
    cloud = Node("GeometryNodeMeshToPoints", numbered).geometry()
    cloud = keep(cloud, _is_current())
    copied = Node("GeometryNodeDuplicateElements", named={"Geometry": cloud, "Amount": count})
    return copied.geometry(), source * count + copied.float("Duplicate Index")


def _event_age() -> Float:
    return number("state.shot_time_s") - stored(EVENT_TIME).float()


def _is_current() -> Float:
    """An eave has no time, and is always current."""
    timeless = 1 - stored(EVENT_TIME).float("Exists")
    return maximum(timeless, abs(_event_age() - SPRAY_LIFE_S / 2) < SPRAY_LIFE_S / 2)


def _source() -> Vector:
    return Node("GeometryNodeInputPosition").vector() * number("stage.meters_per_unit")


@node_group("Drips")
def drips(eaves: Emitters) -> Geometry:
    """Fat drops that fall from eaves, bend with the wind and bounce. They outlast the rain."""
    drops, drip = _copies(eaves, _DRIPS)
    cycle, age = _cycle(drip, dice(drip, -2).x * 0.5 + _DRIP_CYCLE_S)
    luck, lip = dice(drip, cycle + 0.75), _source()
    fall_s = sqrt(
        (lip.z - stored(LANDING).float() * number("stage.meters_per_unit")) * (2 / _GRAVITY)
    )
    pull = triple("rain.velocity_m_s") * (0.25, 0.25, 0.0) + (0.0, 0.0, -_GRAVITY)
    fallen_s = minimum(age, fall_s)
    place = pull * (fallen_s * fallen_s * 0.5) + ((luck - 0.5) * (0.05, 0.05, 0.0) + lip)
    bounce, landed = thrown(place, (0.0, 0.0, 0.0), luck, 1.3, age - fall_s), age > fall_s
    trail = mix(pull * (age * number("stage.shutter_s")), bounce.trail, landed)
    running = dice(drip, cycle + 0.125).x < number("rain.drip_share")
    opacity = running * mix(0.75, bounce.aloft * 0.6, landed)
    shown = streaks(
        drops, mix(place, bounce.place, landed), trail, mix(0.004, 0.002, landed), opacity
    )
    return only_if(number("rain.drip_share") > 0, shown)


@node_group("Spray")
def spray(contacts: Emitters) -> Geometry:
    """Thrown up where a foot or a wheel met wet ground, and left behind as it moves on."""
    droplets, droplet = _copies(contacts, _SPRAY_DROPLETS)
    push, luck = stored(EVENT_VELOCITY, "FLOAT_VECTOR").vector(), dice(droplet, -3)
    force = smoothstep(0.0, 5.0, abs(push.x) + abs(push.y) + abs(push.z))
    level_push = push * (0.3, 0.3, 0.0) * luck.y
    flight = thrown(_source(), level_push, luck, force * 1.4 + 1.2, _event_age())
    opacity = 0.9 * flight.aloft * (dice(droplet, -4).x < number("rain.spray_share"))
    shown = streaks(droplets, flight.place, flight.trail, 0.004, opacity)
    return only_if(number("rain.spray_share") > 0, shown)
