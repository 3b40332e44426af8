"""Water that is thrown up or runs off: splashes, drips and spray. Lengths are metres."""

import math
from typing import Annotated, NamedTuple

from ..blender.channels import number, triple
from ..blender.loop import particle_clock
from ..builder import (
    LEVEL,
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Vector,
    cos,
    floor,
    fract,
    lerp,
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
from .shelter import DRY_FROM, nearest_top, shelter_map, sheltered
from .streaks import box_size, in_view, random_vector, streaks, thinned, wrapped

LANDING, EVENT_TIME, EVENT_VELOCITY = "wc_landing", "wc_time", "wc_push"
SPRAY_LIFE_S = 0.6
_GRAVITY_M_S2 = 9.81
_DROP_M, _DROPLET_M = 0.004, 0.002  # diameters
_CROWN_OUTWARD, _CROWN_UPWARD = (0.15, 0.85), (0.3, 1.2)  # of the throw's speed

Emitters = Annotated[Geometry, Port("A vertex for each source")]


class Flight(NamedTuple):
    place: Vector
    trail: Vector
    aloft: Annotated[Float, Port("1 until it falls back to where it started", 0, 1)]


@node_group("Thrown Droplet")
def thrown(start: Vector, push: Vector, luck: Vector, speed: Float, age: Float) -> Flight:
    """Up and outward in a crown, then down again."""
    bearing = math.tau * luck.x
    outward, upward = lerp(*_CROWN_OUTWARD, luck.y), lerp(*_CROWN_UPWARD, luck.z)
    launch = push + vector(cos(bearing) * outward, sin(bearing) * outward, upward) * speed
    mean_velocity = launch + age * (0.0, 0.0, -_GRAVITY_M_S2 / 2)
    seen_s = minimum(number("stage.shutter_s"), age)
    trail = (launch + (age - seen_s / 2) * (0.0, 0.0, -_GRAVITY_M_S2)) * seen_s
    return Flight(start + mean_velocity * age, trail, (mean_velocity.z > 0.0) * (age > 0.0))


def _cycle(particle: Float, period_s: Scalar) -> tuple[Float, Float]:
    """Which time round it is, and the seconds since that began."""
    beats = particle_clock(particle).time_s / period_s + random_vector(particle, draw=-1).x
    return floor(beats), fract(beats) * period_s


_SPLASH_BOX_M, _SPLASH_S = 4.0, 0.24
_GROUND_SHARE = 0.5  # of splashes, which try the ground and not the top
_HIGHEST_CAR_M = 12.0
_EDGE_STEP_M = 0.25  # between the filtered top and the true one
_ON_TOP_TOLERANCE = 1e-4

_SPLASH_DROPLETS = 4
_THROW_M_S, _THROW_M_S_PER_MM = 0.5, 0.28  # larger drops throw harder
_THROW_DRIFT = (0.05, 0.05, 0.0)  # of the rain's velocity
_DROPLET_OPACITY, _DROPLET_BLUR = (0.3, 1.0), 0.6

_JET_S, _JET_M = 0.1, (0.0, 0.0, 0.014)
_JET_WIDTH_M, _JET_SWELL = (0.004, 0.011), (0.7, 1.6)
_JET_OPACITY = 0.45


@node_group("Splashes")
def splashes(shelters: MovingShelters) -> Geometry:
    """On whatever the rain meets first, and on the ground where wind carries it under an edge."""
    unit_m, falling = number("stage.meters_per_unit"), triple("rain.velocity_m_s")
    cycle, age = _cycle(index(), _SPLASH_S)
    random = random_vector(index(), draw=cycle + 0.5)
    box = wrapped(random, (0.0, 0.0, 0.0), box_size(_SPLASH_BOX_M, index()), LEVEL)
    spot = box.place / unit_m
    column = shelter_map(spot)
    landing = vector(spot.x, spot.y, mix(column.top, column.ground, random.z < _GROUND_SHARE))
    hits, (landing, fade, age, key, top) = capture(
        points(thinned(number("rain.splashes"))),
        (landing, box.fade, age, vector(index(), cycle, 0), column.top),
    )
    hits = keep(hits, in_view(landing * unit_m) * (fade > 0.0))

    down = normalize(falling)
    car = moving_shelter(shelters, landing + down * (-_HIGHEST_CAR_M / unit_m), down)
    on_car = car.float("Is Hit") * (car.vector("Hit Position").z > landing.z)
    on_top = landing.z > top - _ON_TOP_TOLERANCE
    at_edge = (abs(top - nearest_top(landing)) * unit_m > _EDGE_STEP_M) * on_top
    dry = sheltered(landing, falling * LEVEL / abs(falling.z)) > DRY_FROM
    start = mix(landing, car.vector("Hit Position"), on_car) * unit_m
    strength = (
        fade
        * (1 - maximum(dry, at_edge))
        * sheets(start, particle_clock(key.x).travel_m)
        * (1 - age / _SPLASH_S)
    )
    hits, (start, strength) = capture(hits, (start, strength))

    inputs = {"Geometry": keep(hits, strength > 0.0), "Amount": _SPLASH_DROPLETS}
    droplets = Node("GeometryNodeDuplicateElements", named=inputs)
    droplet = droplets.float("Duplicate Index")
    random = random_vector(key.x * _SPLASH_DROPLETS + droplet, draw=key.y + 0.25)
    speed = _THROW_M_S + _THROW_M_S_PER_MM * number("rain.drop_mm")
    flight = thrown(start, falling * _THROW_DRIFT, random, speed, age)
    opacity = lerp(*_DROPLET_OPACITY, random.y) * strength * flight.aloft
    # The first droplet is the jet in the middle, which is gone in a frame or two.
    is_jet, jet_age = droplet < 0.5, age / _JET_S
    jet_width_m = lerp(*_JET_WIDTH_M, random.x * random.x) * lerp(*_JET_SWELL, jet_age)
    shown = streaks(
        droplets.geometry(),
        mix(flight.place, start + _JET_M, is_jet),
        mix(flight.trail * _DROPLET_BLUR, _JET_M, is_jet),
        mix(_DROPLET_M, jet_width_m, is_jet),
        mix(opacity, strength * saturate(_JET_OPACITY * (1 - jet_age)), is_jet),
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


_DRIPS = 5  # from each place on an eave
_DRIP_CYCLE_S = (1.5, 2.0)
_DRIP_SCATTER_M = (0.05, 0.05, 0.0)
_DRIP_DRAG_PER_S = (0.25, 0.25, 0.0)  # turns the wind into an acceleration
_DRIP_OPACITY = 0.75
_BOUNCE_M_S, _BOUNCE_OPACITY = 1.3, 0.6


@node_group("Drips")
def drips(eaves: Emitters) -> Geometry:
    """Fat drops that fall from eaves, bend with the wind and bounce. They outlast the rain."""
    drops, drip = _copies(eaves, _DRIPS)
    cycle, age = _cycle(drip, lerp(*_DRIP_CYCLE_S, random_vector(drip, draw=-2).x))
    random, lip = random_vector(drip, draw=cycle + 0.75), _source()
    height = lip.z - stored(LANDING).float() * number("stage.meters_per_unit")
    fall_s = sqrt(2 * height / _GRAVITY_M_S2)
    acceleration = triple("rain.velocity_m_s") * _DRIP_DRAG_PER_S + (0.0, 0.0, -_GRAVITY_M_S2)
    fallen_s = minimum(age, fall_s)
    place = (random - 0.5) * _DRIP_SCATTER_M + lip + acceleration * (fallen_s * fallen_s / 2)
    bounce, landed = thrown(place, (0.0, 0.0, 0.0), random, _BOUNCE_M_S, age - fall_s), age > fall_s
    running = random_vector(drip, draw=cycle + 0.125).x < number("rain.drip_share")
    shown = streaks(
        drops,
        mix(place, bounce.place, landed),
        mix(acceleration * (age * number("stage.shutter_s")), bounce.trail, landed),
        mix(_DROP_M, _DROPLET_M, landed),
        running * mix(_DRIP_OPACITY, _BOUNCE_OPACITY * bounce.aloft, landed),
    )
    return only_if(number("rain.drip_share") > 0, shown)


_SPRAY_DROPLETS, _SPRAY_OPACITY = 24, 0.9
_HARDEST_CONTACT_M_S = 5.0
_SPRAY_M_S = (1.2, 2.6)  # from the softest contact to the hardest
_SPRAY_CARRY = (0.3, 0.3, 0.0)  # of the contact's velocity, at most


@node_group("Spray")
def spray(contacts: Emitters) -> Geometry:
    """Thrown up where a foot or a wheel met wet ground, and left behind as it moves on."""
    droplets, droplet = _copies(contacts, _SPRAY_DROPLETS)
    push, random = stored(EVENT_VELOCITY, "FLOAT_VECTOR").vector(), random_vector(droplet, draw=-3)
    force = smoothstep(0.0, _HARDEST_CONTACT_M_S, abs(push.x) + abs(push.y) + abs(push.z))
    carried = push * _SPRAY_CARRY * random.y
    flight = thrown(_source(), carried, random, lerp(*_SPRAY_M_S, force), _event_age())
    is_thrown = random_vector(droplet, draw=-4).x < number("rain.spray_share")
    opacity = _SPRAY_OPACITY * flight.aloft * is_thrown
    shown = streaks(droplets, flight.place, flight.trail, _DROP_M, opacity)
    return only_if(number("rain.spray_share") > 0, shown)
