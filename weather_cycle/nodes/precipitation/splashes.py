"""Water that is thrown up or runs off: splashes, drips and spray. Lengths are metres."""

import math
from typing import Annotated, NamedTuple

from ..blender.channels import number, triple
from ..blender.loop import particle_clock
from ..builder import (
    LEVEL,
    UP,
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Vector,
    cos,
    floor,
    fract,
    length,
    lerp,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    sin,
    smoothstep,
    sqrt,
    vector,
)
from ..builder.geometry import capture, index, joined, keep, only_if, points, stored
from .rain import MovingShelters, moving_shelter, sheets
from .shelter import DRY_FROM, nearest_top, shelter_map, sheltered
from .streaks import streaks
from .view import box_size, in_view, random_number, random_vector, thinned, wrapped

LANDING, IS_ROOF = "wc_landing", "wc_roof"
EVENT_TIME, EVENT_VELOCITY = "wc_time", "wc_push"
SPRAY_LIFE_S = 0.6
_GRAVITY_M_S2 = 9.81
_DROP_M, _DROPLET_M = 0.003, 0.0016  # diameters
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
    beats = particle_clock(particle).time_s / period_s + random_number(particle, draw=-1)
    return floor(beats), fract(beats) * period_s


_SPLASH_BOX_M, _SPLASH_S = 4.0, 0.24
_GROUND_SHARE = 0.5  # of splashes, which try the ground and not the top
_HIGHEST_CAR_M = 12.0
_EDGE_STEP_M = 0.25  # between the filtered top and the true one
_ON_TOP_TOLERANCE = 1e-4

_SPOKES = 7  # of a crown, which breaks into as many droplets
_THROW_M_S, _THROW_M_S_PER_MM = 0.45, 0.25  # larger drops throw harder
_THROW_DRIFT = (0.05, 0.05, 0.0)  # of the rain's velocity
_CROWN_S, _CROWN_M, _CROWN_OPACITY = 0.04, (0.006, 0.024), 0.4
_CROWN_FLARE, _CROWN_FOOT = 0.6, 0.7  # its rim and its foot, out from the middle, in its heights
_CROWN_LEAN, _SPOKE_HEIGHT = (1.6, 1.6, 0.0), (0.15, 1.3)
_SPOKE_M, _SPLASH_DROPLET_M = 0.0014, 0.0013
_DROPLET_OPACITY, _DROPLET_BLUR = (0.15, 0.9), 0.5
_MIST_SHARE, _MIST_OPACITY, _MIST_M = 0.08, 0.05, (0.2, 0.46)
_MIST_ABOVE_WIDTHS = 0.45  # or a puff would show under a thin roof


def _crowns(hits: Geometry, start: Vector, key: Vector, age: Float, strength: Float) -> Geometry:
    """A ring of spokes for a frame or two, and then the droplets that leave their tips."""
    force = random_number(key.x, draw=key.y + 0.125) ** 2
    lean = (random_vector(key.x, draw=key.y + 0.875) - 0.5) * _CROWN_LEAN
    hits, (force, lean) = capture(hits, (force, lean))
    copies = Node("GeometryNodeDuplicateElements", named={"Geometry": hits, "Amount": _SPOKES})
    spoke = copies.float("Duplicate Index")
    random = random_vector(key.x * _SPOKES + spoke, draw=key.y + 0.25)
    turn = (spoke + random.x) / _SPOKES
    speed = (_THROW_M_S + _THROW_M_S_PER_MM * number("rain.drop_mm")) * (0.6 + force)
    push = triple("rain.velocity_m_s") * _THROW_DRIFT
    flight = thrown(start, push, vector(turn, random.y, random.z), speed, age)
    flying = lerp(*_DROPLET_OPACITY, random.y**2) * flight.aloft * (1 - age / _SPLASH_S)

    outward = vector(cos(turn * math.tau), sin(turn * math.tau), 0)
    size_m = lerp(*_CROWN_M, force) * (0.5 + age / _CROWN_S)
    wall = (outward * _CROWN_FLARE + lean + UP) * (size_m * lerp(*_SPOKE_HEIGHT, random.z**2))
    is_crown = age < _CROWN_S
    return streaks(
        copies.geometry(),
        mix(flight.place, start + outward * (size_m * _CROWN_FOOT) + wall, is_crown),
        mix(flight.trail * _DROPLET_BLUR, wall, is_crown),
        mix(_SPLASH_DROPLET_M, _SPOKE_M, is_crown),
        strength * mix(flying, _CROWN_OPACITY * (1 - 0.5 * age / _CROWN_S), is_crown),
        random_number(key.x * _SPOKES + spoke, draw=key.y + 0.375),
    )


def _mist(hits: Geometry, start: Vector, key: Vector, age: Float, strength: Float) -> Geometry:
    """What a downpour shatters too finely to fall back."""
    random = random_vector(key.x, draw=key.y + 0.625)
    opacity = _MIST_OPACITY * number("rain.mist") * strength * sin(age * (math.pi / _SPLASH_S))
    puffs, width_m = keep(hits, random.x < _MIST_SHARE), lerp(*_MIST_M, random.y)
    return streaks(puffs, start + UP * (width_m * _MIST_ABOVE_WIDTHS), (0, 0, 0), width_m, opacity)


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
    strength = fade * (1 - maximum(dry, at_edge)) * sheets(start, particle_clock(key.x).travel_m)
    hits, (start, strength) = capture(hits, (start, strength))

    hits = keep(hits, strength > 0.0)
    shown = joined(_crowns(hits, start, key, age, strength), _mist(hits, start, key, age, strength))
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
    cycle, age = _cycle(drip, lerp(*_DRIP_CYCLE_S, random_number(drip, draw=-2)))
    random, lip = random_vector(drip, draw=cycle + 0.75), _source()
    height = lip.z - stored(LANDING).float() * number("stage.meters_per_unit")
    fall_s = sqrt(2 * height / _GRAVITY_M_S2)
    acceleration = triple("rain.velocity_m_s") * _DRIP_DRAG_PER_S + (0.0, 0.0, -_GRAVITY_M_S2)
    fallen_s = minimum(age, fall_s)
    place = (random - 0.5) * _DRIP_SCATTER_M + lip + acceleration * (fallen_s * fallen_s / 2)
    bounce, landed = thrown(place, (0.0, 0.0, 0.0), random, _BOUNCE_M_S, age - fall_s), age > fall_s
    running = random_number(drip, draw=cycle + 0.125) < number("rain.drip_share")
    shown = streaks(
        drops,
        mix(place, bounce.place, landed),
        mix(acceleration * (age * number("stage.shutter_s")), bounce.trail, landed),
        mix(_DROP_M, _DROPLET_M, landed),
        running * mix(_DRIP_OPACITY, _BOUNCE_OPACITY * bounce.aloft, landed),
    )
    return only_if(number("rain.drip_share") > 0, shown)


_SPRAY_DROPLETS, _SPRAY_OPACITY = 60, 0.7
_HARDEST_CONTACT_M_S = 5.0
_SPRAY_M_S = (1.2, 2.6)  # from the softest contact to the hardest
_SPRAY_CARRY = (0.3, 0.3, 0.0)  # of the contact's velocity, at most
_PLUME_SHARE, _PLUME_FROM_M_S = 0.05, (3.0, 12.0)
_PLUME_M, _PLUME_RISE_M, _PLUME_OPACITY = (0.2, 1.3), 1.1, 0.04


@node_group("Spray")
def spray(contacts: Emitters) -> Geometry:
    """Thrown up where a foot or a wheel met wet ground. A fast wheel also leaves a plume."""
    droplets, droplet = _copies(contacts, _SPRAY_DROPLETS)
    push, random = stored(EVENT_VELOCITY, "FLOAT_VECTOR").vector(), random_vector(droplet, draw=-3)
    luck, age = random_vector(droplet, draw=-4), _event_age()
    carried = push * _SPRAY_CARRY * random.y
    speed = lerp(*_SPRAY_M_S, smoothstep(0.0, _HARDEST_CONTACT_M_S, length(push)))
    flight = thrown(_source(), carried, random, speed, age)

    life, is_plume = age / SPRAY_LIFE_S, luck.y < _PLUME_SHARE
    hanging = _source() + carried * age + (random - (0.5, 0.5, 0.0)) * (_PLUME_RISE_M * life)
    plume = _PLUME_OPACITY * smoothstep(*_PLUME_FROM_M_S, length(push)) * (1 - life) ** 2
    shown = streaks(
        droplets,
        mix(flight.place, hanging, is_plume),
        flight.trail * (1 - is_plume),
        mix(_DROPLET_M, lerp(*_PLUME_M, life), is_plume),
        mix(_SPRAY_OPACITY * flight.aloft, plume, is_plume) * (luck.x < number("rain.spray_share")),
    )
    return only_if(number("rain.spray_share") > 0, shown)
