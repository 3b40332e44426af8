"""A cloud with a shape and a place of its own, marched and lit as the low clouds are.

Its space has east, north and up for axes, and a unit of its own, so it looks the same at any size.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...core.air.fog import THICKEST_HAZE_PER_M
from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..builder import (
    UP,
    Color,
    Float,
    Geometry,
    Node,
    Scalar,
    Vector,
    blend,
    cross,
    exp,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    repeat,
    rotate_z,
    saturate,
    vector_math,
)
from ..builder.geometry import capture, keep, only_if, placed, store
from ..sky.air import over_horizon, sky_above
from ..sky.backdrop import graded
from ..sky.clear import Direction
from ..sky.contrast import with_contrast
from .camera_rays import Rays, from_site_km, in_the_scene
from .card import Deep
from .depth_bands import band_shares
from .even_march import even_layer_march, hidden, marched
from .layer import layer_path
from .light import lit_apart
from .lit import air_under_clouds, through_air
from .march import March, Pace, Progress, stepped
from .path import Path
from .shadow import NEARLY_UP, SHADE
from .shape import Probe
from .surroundings import Depths, Medium, depths_round

_UNDER_DECK, _UNDER_DECK_ROOF = 1.15, 25.0  # of the deck's radiance; the depth that halves that
_WALL_ROOF, _SHADED_DEPTH, _THINNING_PER_KM = 0.1, 40.0, 0.28
_TOWN_LIGHT, _TOWN_FADING_PER_KM = 4.0, 0.5
_FLASH_GAIN, _FLASH_REACH_KM, _FLASH_HEIGHTS = 3.6, 2.4, 2.2  # the last in heights of its bolt
_SHADOW_VERTICES, _SHADOW_TAPS, _SHADOW_EDGE = 56, 20, 0.06


class Body(NamedTuple):
    medium: Medium
    origin_km: Vector
    size_km: Float
    tint: Callable[[Vector], Vector] | None = None  # of the light at a point


class Found(NamedTuple):
    rays: Rays
    deep: Deep
    from_km: Float


class Box(NamedTuple):
    low: Vector
    high: Vector
    turn: Float  # anticlockwise about the body's origin


@node_group("Through a Box")
def through_box(start: Vector, view: Direction, box: Box) -> Path:
    """Its span is negative if the ray passes by."""
    from_, toward = rotate_z(start, -box.turn), rotate_z(view, -box.turn) + 1e-9
    sides = [(corner - from_) / toward for corner in (box.low, box.high)]
    enters, leaves = (vector_math(each, *sides).vector() for each in ("MINIMUM", "MAXIMUM"))
    approach = maximum(maximum(enters.x, enters.y), maximum(enters.z, 0))
    span = minimum(minimum(leaves.x, leaves.y), leaves.z) - approach
    return Path(view * approach + start, view, span, approach, span * 0.0, span * 0.0)


def path_through(rays: Rays, body: Body, box: Box) -> Path:
    return through_box((rays.start_km - body.origin_km) / body.size_km, rays.view, box)


@node_group("Body Radiance")
def _radiance(view: Direction, distance_km: Float, place_km: Vector, around: Depths) -> Color:
    """In the sun or under a deck, and lit by a town."""
    steepening = number("sky.contrast.steepening")
    # A wall in the sun is bright, however tall the tower over it.
    roofed = mix(_WALL_ROOF, 1.0, (around.near + around.far) / _SHADED_DEPTH)
    walled = around._replace(above=around.above * roofed)
    sunlit = lit_apart(view, distance_km, place_km.z, walled, steepening, 0.0)
    shaded = triple("sky.deck") * (_UNDER_DECK / (around.above / _UNDER_DECK_ROOF + 1))
    town = triple("sky.town_glow") * (exp(place_km.z * -_TOWN_FADING_PER_KM) * _TOWN_LIGHT)
    return blend(sunlit, shaded, number("clouds.closed")) + town


@node_group("Lightning Within")
def flash_within(place_km: Vector, cloud_above: Float) -> Color:
    """Thin parts near the strike glow the most."""
    foot_km = from_site_km(triple("flash.foot_m") / number("stage.meters_per_unit"))
    heart_km = foot_km + UP * (number("flash.height_m") * (_FLASH_HEIGHTS / 1000))
    nearness = ((length(place_km - heart_km) / _FLASH_REACH_KM) ** 2 + 1) ** -1.5
    return triple("flash.glow") * (nearness * _FLASH_GAIN / (cloud_above / _UNDER_DECK_ROOF + 0.6))


@node_group("Seen at a Distance")
def seen_at(color: Color, distance_km: Float, view: Direction, air: Color, haze: Color) -> Color:
    """As the sky's own clouds are, but through no more of the low air than lies in front."""
    steepened = with_contrast(
        through_air(color, distance_km, air), number("sky.contrast.steepening")
    )
    bases = distance_km / (number("clouds.base") * number("clouds.size_km"))
    air_mass = minimum(1 / maximum(over_horizon(view), 1e-5), bases)
    return mix(haze, graded(steepened), exp(-number("haze.zenith_depth") * air_mass))


def backdrop(rays: Rays) -> tuple[Vector, Vector]:
    """The air and the haze that `seen_at` takes."""
    haze = haze_color(rays.scene_view)
    return air_under_clouds(sky_above(rays.view), haze), haze


def marched_body(rays: Rays, body: Body, way: Path) -> Found:
    medium, grid = body.medium, keep(rays.grid, way.span > 0.0)
    grid, (view, air, haze, *fields) = capture(grid, [rays.view, *backdrop(rays), *way])
    path = Path(*fields)

    def step(before: Progress, path: Path, pace: Pace) -> Progress:
        here = medium.billowed(path.at(before.along))
        return stepped(before, path.span, pace, here, medium.crispness)

    def lit(along: Float) -> Vector:
        point, distance_km = path.at(along), (path.approach + along) * body.size_km
        place_km = point * body.size_km + body.origin_km
        around = depths_round(point, triple("sky.key_direction"), medium)
        light = _radiance(view, distance_km, place_km, around)
        light = light * body.tint(point) if body.tint else light
        hazy_km = distance_km / (maximum(place_km.z - 1, 0) * _THINNING_PER_KM + 1)
        return seen_at(light + flash_within(place_km, around.above), hazy_km, view, air, haze)

    cloud = marched(
        grid, March(path, number("stage.card_steps"), step, medium.density), lit, deep=True
    )
    deep = Deep(cloud.color, band_shares(cloud.opacity), cloud.moments.times(body.size_km))
    return Found(rays._replace(grid=cloud.rays), deep, path.approach * body.size_km)


@node_group("Behind the Weather")
def behind_weather(found: Found, strength: Float) -> Found:
    """Faded by as much as low clouds, rain and dust stand in front of it."""
    rays, deep, from_km = found
    distance_km = deep.moments.total / deep.shares.total + from_km
    way = layer_path(rays)
    span = minimum(distance_km / number("clouds.size_km") - way.approach, way.span)
    has_cloud = maximum(number("clouds.cover"), number("clouds.banked")) > 0.0
    is_behind = (span > 0.0) * (deep.shares.total > 0.0) * has_cloud
    way = way._replace(span=span * is_behind - 1e-6, sealed=way.sealed * (span > way.span * 0.999))
    grid, fields = capture(rays.grid, list(way))
    grid, covered = hidden(grid, even_layer_march(Path(*fields)))
    murk_per_m = number("haze.per_unit") / number("stage.meters_per_unit") - THICKEST_HAZE_PER_M
    shown = (1 - covered) * exp(maximum(murk_per_m, 0) * distance_km * -1000) * strength
    faded = Deep(deep.color, deep.shares.times(shown), deep.moments.times(shown))
    return Found(rays._replace(grid=grid), faded, from_km)


def shadow_card(body: Body, middle: Vector, radius: Scalar, strength: Scalar) -> Geometry:
    """A sheet through the body that faces the light, in the scene's space."""
    light = triple("lamps.shadow_direction")
    grid = Node("GeometryNodeMeshGrid", 2.0, 2.0, _SHADOW_VERTICES, _SHADOW_VERTICES).geometry()
    even, right = Node("GeometryNodeInputPosition").vector(), normalize(cross(light, NEARLY_UP))
    centre = (right * even.x + cross(right, light) * even.y) * radius + middle

    def tap(index: Float, inside: Float) -> list[Float]:
        along = ((index + 0.5) * (2 / _SHADOW_TAPS) - 1) * radius
        here: Probe = body.medium.plain(light * along + centre)
        return [maximum(saturate(here.distance / (-2 * _SHADOW_EDGE) + 0.5), inside)]

    (inside,) = repeat(_SHADOW_TAPS, [0.0], tap)
    depth = number("lamps.body_shadow") * strength
    shade = Node("GeometryNodeBlurAttribute", inside, 1).float() * depth
    grid = store(grid, SHADE, shade)
    return only_if(depth > 0.0, placed(grid, in_the_scene(centre * body.size_km + body.origin_km)))
