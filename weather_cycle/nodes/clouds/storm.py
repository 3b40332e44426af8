"""A storm cell: towers under an anvil, a shelf cloud in front, a dark base and curtains of rain.

Lengths are in its own units, and it travels along its +Y.
"""

from typing import NamedTuple

from ..blender.channels import number, pair
from ..builder import (
    LEVEL,
    Color,
    Float,
    Geometry,
    Node,
    Vector,
    atan2,
    dot,
    exp,
    length,
    lerp,
    linearstep,
    maximum,
    minimum,
    mix,
    node_group,
    rotate_z,
    saturate,
    scalar_math,
    sin,
    smoothstep,
    vector,
)
from ..builder.geometry import joined, only_if
from .body import Body, Box, marched_body, path_through, shadow_card
from .camera_rays import camera_rays, from_site_km, units_per_km
from .curtains import BASE, RAIN_RADIUS, with_curtains
from .helper import CardMaterial, ShadowMaterial, as_own_geometry, own_object, shown_card
from .shape import Probe, Seed, billows, bulges, seeded
from .shot import ShotNumber, only_in
from .surroundings import Medium

_LOW, _HIGH = (-3.6, -3.5, 0.0), (5.7, 3.9, 4.0)
_SHADOW_RADIUS, _SEEDS = 5.3, 101
_DENSITY, _CRISPNESS, _SOFTNESS, _SMALLEST_KM = 230.0, 42.0, 0.25, 1e-3

# Each tower's foot, its radius there, and its height. The lesser ones feed it from the flanks.
_TOWERS = (
    ((0.0, 0.0), 1.6, 3.6),
    ((-1.15, 0.45), 0.95, 2.15),
    ((1.25, -0.3), 1.0, 1.7),
    ((-2.2, -0.6), 0.85, 1.2),
    ((0.5, 0.85), 0.9, 1.45),
    ((-0.3, -1.3), 1.0, 1.55),
)
_LEAN = (0.12, 0.06, 0.0)  # for each unit of height
_SKIRT_RADIUS, _SKIRT_SLOPE = 2.35, 0.5

_ANVIL_MIDDLE, _ANVIL_RADII = (1.0, 0.2, 0.0), (4.0, 3.0, 1.0)
_ANVIL_TOP, _ANVIL_DROOP, _ANVIL_ROOT = 3.25, 0.1, 1.55
_FUNNEL, _ANVIL_LOBES = 0.62, ((1.3, 0.9, 0.0), (-0.7, 2.1, 0.0))
_SHELF_RADII, _SHELF_BOTTOM, _SHELF_RISE, _SHELF_SLOPE = (1.85, 2.65), 0.13, 0.1, 0.7
_SHELF_COSINES, _TIER_RAD, _TIER_HEIGHT = (-0.3, 0.75), 44.0, 0.02

_BULGES = ((1.25, 0.5), (3.1, 0.24))  # cells for each unit, and height
_BILLOWS = (0.95, 0.17)
_FIBRE_FREQUENCIES, _FIBRE_HEIGHT = (0.1, 0.45, 0.9), 0.075
_BASE_LUMPS, _ANVIL_LUMPS, _SHELF_LUMPS = 0.3, 0.17, 0.3
_ICE_VIGOUR, _SHELF_VIGOUR = 0.06, 0.55
_SLATE, _GLOOM_HEIGHTS, _GLOOM_RADII = (0.22, 0.23, 0.26), (1.35, 0.15), (3.6, 2.2)
_ICE_GLOW, _ICE_HEIGHTS, _MOTTLE, _MOTTLE_FREQUENCY = (1.12, 1.08, 1.05), (2.4, 3.1), 2.5, 0.4


class _Parts(NamedTuple):
    towers: Float
    floor: Float
    anvil: Float
    shelf: Float


def _smooth_min(a: Float, b: Float, width: float) -> Float:
    return scalar_math("SMOOTH_MIN", a, b, width)


@node_group("Storm Parts")
def _parts(point: Vector) -> _Parts:
    """The distance to each."""
    height, upright = point.z, point - _LEAN * point.z
    radius = length(point * LEVEL)
    towers = (radius - _SKIRT_RADIUS) * _SKIRT_SLOPE + (height - BASE)
    for (x, y), width, top in _TOWERS:
        away = length((upright - (x, y, BASE)) / (width, width, top - BASE))
        towers = _smooth_min(towers, (away - 1) * width, 0.15)

    blown = _ANVIL_MIDDLE * linearstep(_ANVIL_ROOT, _ANVIL_TOP, height)
    spread = length((point - blown) / _ANVIL_RADII * LEVEL)
    spread *= sum((sin(dot(point, wave)) * 0.09 for wave in _ANVIL_LOBES), spread * 0.0 + 1)
    underside = lerp(_ANVIL_ROOT, _ANVIL_TOP - _ANVIL_DROOP, spread**_FUNNEL) - height
    anvil = maximum(spread * spread * _ANVIL_DROOP + (height - _ANVIL_TOP), underside * 0.8)

    inner, outer = _SHELF_RADII
    nose = (radius - outer) * _SHELF_SLOPE + (height - _SHELF_BOTTOM - _SHELF_RISE)
    belly = (radius - inner) * _SHELF_RISE + _SHELF_BOTTOM - height
    shelf = maximum(maximum(nose, belly), (inner - radius) * 0.5)
    shelf += smoothstep(*_SHELF_COSINES[::-1], point.y / radius) * 0.3
    return _Parts(towers, BASE - height, anvil, shelf)


def _joined(parts: _Parts, vigour: Float) -> Probe:
    water = minimum(maximum(parts.towers, parts.floor), parts.shelf)
    vigour = mix(vigour, _SHELF_VIGOUR, parts.shelf < 0.02)
    icy = smoothstep(-0.3, 0.2, water - parts.anvil)
    ice_vigour = saturate(parts.anvil * -1.6 + _ICE_VIGOUR)
    return Probe(_smooth_min(water, parts.anvil, 0.3), mix(vigour, ice_vigour, icy))


def _vigour(point: Vector) -> Float:
    return saturate(point.z * 0.8 + 0.15)


@node_group("Storm Outline")
def _outline(point: Vector, seed: Seed) -> Probe:
    """With only its largest bulges."""
    parts = _parts(point)
    return _joined(
        parts._replace(towers=parts.towers + bulges(seeded(point, seed), *_BULGES[0])),
        _vigour(point),
    )


@node_group("Storm Distance")
def _distance(point: Vector, seed: Seed) -> Probe:
    """Towers boil, ice is drawn out into fibres, and the shelf lies in tiers."""
    parts, at, (frequency, height) = _parts(point), seeded(point, seed), _BILLOWS
    large, middle = (bulges(at, *each) for each in _BULGES)
    lumps = (billows(at, frequency) - 0.5) * height
    drawn_out = (billows(at * _FIBRE_FREQUENCIES, 1.0) - 0.5) * _FIBRE_HEIGHT
    tiers = sin((large * 0.3 + point.z) * _TIER_RAD) * _TIER_HEIGHT
    billowed = _Parts(
        parts.towers + (large + middle + lumps),
        (large * 0.5 + middle + lumps * 2) * _BASE_LUMPS + parts.floor,
        (large + middle) * _ANVIL_LUMPS + drawn_out + parts.anvil,
        (large * 0.5 + middle + lumps * 2) * _SHELF_LUMPS + tiers + parts.shelf,
    )
    return _joined(billowed, _vigour(point))


@node_group("Storm Gloom")
def _gloom(point: Vector) -> Color:
    """Kilometres of cloud shade its base, while light soaks right through the ice of its anvil."""
    depth = smoothstep(*_GLOOM_HEIGHTS, point.z) * smoothstep(*_GLOOM_RADII, length(point * LEVEL))
    slate = vector(*(scalar_math("POWER", part, depth) for part in _SLATE))
    glow = mix((1.0, 1.0, 1.0), _ICE_GLOW, smoothstep(*_ICE_HEIGHTS, point.z))
    return slate * glow * exp((billows(point, _MOTTLE_FREQUENCY) - 0.5) * depth * _MOTTLE)


def storm_body(place_km: Vector, radius_km: Float, turn: Float, seed: Float) -> tuple[Body, Box]:
    medium = Medium(
        lambda point: _distance(rotate_z(point, -turn), seed),
        lambda point: _outline(rotate_z(point, -turn), seed),
        _DENSITY,
        _CRISPNESS,
    )
    body = Body(medium, place_km * LEVEL, radius_km / RAIN_RADIUS, _gloom)
    return body, Box(vector(*_LOW), vector(*_HIGH), turn)


class Storm(NamedTuple):
    seen: Geometry
    shade: Geometry


@node_group("Storm")
def storm(
    place_km: Vector, radius_km: Float, turn: Float, seed: Seed, presence: Float, bow: Float
) -> Storm:
    """`turn` is anticlockwise from heading north, and `bow` scales the rainbow in its rain."""
    body, box = storm_body(place_km, radius_km, turn, seed)
    rays = camera_rays(number("stage.card_rays"))
    # Under a sealed deck only its underside can show.
    deck_km = (number("clouds.base") + number("clouds.depth")) * number("clouds.size_km")
    is_roofed = (number("clouds.sealed") > 0.999) * (1 - number("altitude.aloft"))
    top = mix(box.high.z, minimum(deck_km / body.size_km, box.high.z), is_roofed)
    path = path_through(rays, body, box._replace(high=box.high * LEVEL + vector(0, 0, top)))
    found = with_curtains(marched_body(rays, body, path), path, body, bow)
    seen = shown_card(found, body.size_km * _SOFTNESS, presence)
    shade = shadow_card(body, rotate_z((box.low + box.high) * 0.5, turn), _SHADOW_RADIUS, presence)
    is_there = (radius_km > _SMALLEST_KM) * (presence > 0.0)
    return Storm(only_if(is_there, seen), only_if(is_there, shade))


def storm_front(name: str) -> Storm:
    """The one that stands for rain that is due, or has passed."""
    source = f"fronts.{name}"
    place_km, turn = pair(f"{source}.place_km"), number(f"{source}.turn")
    seed = scalar_math("MODULO", number("rain.seed"), _SEEDS)
    return storm(
        place_km, number("fronts.radius_km"), turn, seed, number(f"{source}.presence"), 0.0
    )


def own_storm() -> tuple[Vector, Float, Float]:
    """The object's place, radius and turn."""
    me = own_object()
    ahead = Node("FunctionNodeRotateVector", (0, 1, 0), me.socket("Rotation")).vector()
    scale = me.vector("Scale")
    radius_km = (abs(scale.x) + abs(scale.y)) / 2 / units_per_km()
    turn = atan2(-ahead.x, ahead.y) + number("sky.north")
    return from_site_km(me.vector("Location")), radius_km, turn


@node_group("Storm Cell")
def storm_cell(
    marker: Geometry, seed: Seed, card: CardMaterial, shadow: ShadowMaterial, shot: ShotNumber
) -> Geometry:
    """A thunderstorm whose rain fills the object's circle, with its front along the object's Y."""
    seen, shade = storm(*own_storm(), seed, 1.0, 1.0)
    return joined(only_in(shot, as_own_geometry(seen, card, shade, shadow)), marker)
