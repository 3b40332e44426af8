"""The sky that bounced rays see, worked out once a frame on a dome far beyond the scene.

Its vertices crowd toward the part of the sky that level ground would mirror to the camera.
"""

import math
from typing import NamedTuple

from ..air.haze import haze_color
from ..blender.channels import SURROUND_PERMIT, is_worth_making, number, scene_setting, triple
from ..blender.working_space import in_working_space
from ..builder import (
    Float,
    Geometry,
    Node,
    Shader,
    Vector,
    acos,
    asin,
    atan2,
    clamp,
    cos,
    cross,
    dot,
    length,
    lerp,
    luminance,
    maximum,
    minimum,
    mix,
    sin,
    sqrt,
    vector,
)
from ..builder.geometry import capture, keep, only_if, placed, store, stored_in_shader
from ..clouds.camera_rays import Rays, frame_px, in_the_scene
from ..clouds.flat import flat_clouds
from ..clouds.layer import layer_path, marched_layer
from ..clouds.lit import air_under_clouds, through_air
from ..clouds.plate import SKY, may_stand_in, whole_sky
from ..precipitation.view import camera_view
from .air import sky_above
from .layers import is_mirrored, is_ruffled, sky_light

_LIGHT, _VIEW, _SPACING = "wc_sky_light", "wc_view", "wc_spacing"
# In scene units. Near 1e9, rays that reach it take Cycles a hundred times as long.
_RADIUS, _WIDEST_SCENE = 3e7, 1e6
_FEWEST_RAYS, _COLUMNS_PER_ROW, _MOST_SAMPLES = 2500.0, 4.0, 128.0
_RAYS_PER_SAMPLE = (1 / 500, 1 / 130)  # in a scene with something smooth: dry, and soaked
_CROWDING_POWER, _CROWDED_SHARE = 4, 0.7  # of the columns, and of the rows
_LOWEST_RAD, _LEAST_CROWDED_RAD = 1e-4, 0.15
_SPACINGS_PER_SPREAD = 1.5  # a reflection is blurred by twice its ray's spread
_STARRY_SPACING_RAD = 0.02  # a sharper reflection shows stars, which only the World draws
_LAMP_WIDTHS = {
    "lamps.sun": "lamps.width",
    "lamps.moon": "lamps.width",
    "flash.lamp": "flash.width",
}


class _Axis(NamedTuple):
    angle: Float
    spacing: Float


def _crowded(even: Float, step: Float, crowded_rad: Float, whole_rad: float) -> _Axis:
    """From 0 to `whole_rad`, with most of its steps within `crowded_rad`."""
    near = clamp(crowded_rad / _CROWDED_SHARE, _LEAST_CROWDED_RAD, whole_rad)
    far = abs(even) ** _CROWDING_POWER * (whole_rad - near)
    return _Axis(even * (near + far), (far * (_CROWDING_POWER + 1) + near) * step)


def _rows(shapely: Float) -> Float:
    """The more reflections a frame may have, the more of them it is worth serving."""
    width_px, height_px = frame_px()
    samples = width_px * height_px * minimum(scene_setting("cycles.samples"), _MOST_SAMPLES)
    share = lerp(*_RAYS_PER_SAMPLE, number("state.wetness")) * shapely
    return sqrt(maximum(samples * share, _FEWEST_RAYS) / _COLUMNS_PER_ROW)


def _is_clear_of_lamps(view: Vector, spacing: Float) -> Float:
    """Cycles finds a sun lamp only with rays that meet nothing."""
    clear: Float = spacing > 0.0
    for lamp, width in _LAMP_WIDTHS.items():
        turn = (number(f"{lamp}.rotation", part) for part in range(4))
        rotation = Node("FunctionNodeQuaternionToRotation", *turn).socket()
        toward = Node("FunctionNodeRotateVector", (0, 0, 1), rotation).vector()
        is_apart = acos(dot(view, toward)) > number(width) / 2 + spacing
        clear *= maximum(is_apart, 1 - (number(f"{lamp}.strength") > 0.0))
    return clear


def _with_mirrored_sky(rays: Rays, low_air: Vector, shapely: Float) -> Geometry:
    """As the World has it: marched for the share of reflections that could show a cloud's shape."""
    flat = flat_clouds(rays.view, number("sky.contrast.steepening"), layer_path(rays))
    color = through_air(flat.color, flat.distance_km, low_air)
    blurred = whole_sky(rays, color, flat.opacity, discs=False)
    cloud, _ = marched_layer(rays)
    shaped = mix(blurred, whole_sky(rays, cloud.color, cloud.opacity, discs=False), shapely)
    marched = store(cloud.rays, SKY, shaped, "FLOAT_VECTOR")
    return only_if(shapely > 0.0, marched, store(rays.grid, SKY, blurred, "FLOAT_VECTOR"))


def _is_of_use() -> Float:
    is_counted_twice = scene_setting("world.cycles.sampling_method") > 0.5  # as a light, too
    shows_parallax = number("stage.reach_m") / number("stage.meters_per_unit") > _WIDEST_SCENE
    objections = number("altitude.aloft") + number("backdrop.is_graded")
    is_sound = is_counted_twice + shows_parallax + objections < 1e-6
    return may_stand_in(SURROUND_PERMIT) * is_sound * is_worth_making()


def sky_surround(has_mirrors: Float) -> Geometry:
    """Above the horizon. Wherever it has no face, the World is seen."""
    shapely = has_mirrors * (1 - is_ruffled())
    rows, ahead = _rows(shapely), camera_view().ahead
    columns = rows * _COLUMNS_PER_ROW
    grid = only_if(_is_of_use(), Node("GeometryNodeMeshGrid", 2.0, 1.0, columns, rows).geometry())
    even, half_view = Node("GeometryNodeInputPosition").vector(), acos(number("stage.view_cosine"))
    width_px, height_px = frame_px()
    half_height = half_view * height_px / length(vector(width_px, height_px, 0))
    turn = _crowded(even.x, 2 / columns, half_view / cos(asin(ahead.z)), math.pi)
    rise = _crowded(even.y + 0.5, 1 / rows, half_height - asin(ahead.z), math.pi / 2)
    bearing, level = turn.angle + atan2(ahead.y, ahead.x), cos(rise.angle)
    view = vector(cos(bearing) * level, sin(bearing) * level, sin(rise.angle) + _LOWEST_RAD)
    grid, (view, spacing) = capture(grid, [view, maximum(turn.spacing * level, rise.spacing)])

    grid = keep(grid, _is_clear_of_lamps(view, spacing))
    rays = Rays(grid, in_the_scene(triple("sky.eye_km")), view, spacing)
    air, haze = sky_above(rays.view), haze_color(view)
    low_air = air_under_clouds(air, haze)
    light = sky_light(rays.view, air * number("sky.seen"), low_air, haze)
    grid = store(_with_mirrored_sky(rays, low_air, shapely), _LIGHT, light, "FLOAT_VECTOR")
    grid = store(grid, _VIEW, view, "FLOAT_VECTOR")
    has_stars = luminance(triple("sky.stars")) > 0.0
    grid = store(grid, _SPACING, maximum(spacing, has_stars * _STARRY_SPACING_RAD))
    return only_if(_is_of_use(), placed(grid, view * _RADIUS + rays.origin))


def _ray_spread() -> Float:
    """In radians. Cycles widens a ray by the roughness that it left, and a Bump node feels that."""
    back = Node("ShaderNodeNewGeometry").vector("Incoming")
    aside = cross(stored_in_shader(_VIEW), back)
    bowl = {"Height": dot(aside, aside), "Distance": _RADIUS, "Filter Width": 1.0, "Normal": back}
    return length(cross(Node("ShaderNodeBump", named=bowl).vector(), back)) / math.sqrt(2)


def surround_surface() -> Shader:
    """A reflection that is sharper than the vertices goes on to the World."""
    light, seen = (
        Node("ShaderNodeEmission", in_working_space(stored_in_shader(name))).shader()
        for name in (_LIGHT, SKY)
    )
    spacing = Node("ShaderNodeAttribute", attribute_name=_SPACING).float("Fac")
    spacing *= 1 - is_ruffled() * (1 - Node("ShaderNodeLightPath").float("Is Singular Ray"))
    is_sharper = spacing > _ray_spread() * _SPACINGS_PER_SPREAD
    mirrored = mix(seen, Node("ShaderNodeBsdfTransparent").shader(), is_sharper)
    return mix(light, mirrored, is_mirrored())
