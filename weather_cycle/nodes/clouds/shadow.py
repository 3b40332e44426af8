"""Cloud shadows: a sheet that faces the light, each vertex as opaque as the clouds behind it.

The march runs once for each vertex, in Geometry Nodes, so shadow rays pay almost nothing.
"""

import math

from ...core.sky.lamps import SHADOW_REACH_KM
from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Shader,
    Vector,
    atan2,
    cos,
    cross,
    dot,
    floor,
    length,
    lerp,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    rotate_z,
    vector,
)
from ..builder.geometry import placed, store
from .camera_rays import in_the_scene
from .march import DETAIL, layer_march
from .path import Lapped, cloud_path

SHADE = "wc_shade"

_VERTICES, _COARSE_VERTICES = 91, 55  # along each side; the second in Draft and the viewport
_LOWEST_SINE, _CLOUD_MIDDLE = 0.02, 0.25  # the second is in cloud units above the base
_DISTANCE_KM = 2.5  # from the camera, toward the light
_MIDDLE_SPACING = 0.14  # against an even grid's
_LOW_SUN_SPACING = 0.15  # a low sun stretches shadows along the ground, so rows can lie closer
_VARIANCE_PER_ROUND = 0.4  # in spacings squared, of averaging with the four neighbours
NEARLY_UP = (1e-4, 0.0, 1.0)  # a light straight overhead still has a right and a left
_LAMP_MARGIN_RAD, _LEAST_JITTER_RAD = 0.02, 1e-5


def down_to_the_ground(place_km: Vector) -> Vector:
    """Along the light, so that a ray from there crosses the whole layer."""
    light = triple("lamps.shadow_direction")
    return place_km - light * (place_km.z / maximum(light.z, _LOWEST_SINE))


@node_group("Cloud Shade")
def cloud_shade(start_km: Vector, lapped: Lapped) -> Float:
    """How much direct light the clouds take from the ray through this place."""
    path = cloud_path(down_to_the_ground(start_km), triple("lamps.shadow_direction"), lapped)
    # As many steps as Standard takes, or a low sun shines through a cloud that hides it.
    march = layer_march(path, DETAIL["STANDARD"], vector(0.5, 0.5, 0.5))
    return 1 - (1 - march.opacity(march.looped())) ** 2  # as much as the disc loses


def _dissolving_shade(start_km: Vector) -> Float:
    now, dissolve = cloud_shade(start_km, 0.0), number("clouds.dissolve")
    both = mix(now, cloud_shade(start_km, 1.0), dissolve)
    return Node("GeometryNodeSwitch", dissolve > 0.0, now, both, input_type="FLOAT").float()


def _spread_km(even: Float) -> Float:
    """From -1 to 1 across the sheet. Only its rim moves when it must reach farther."""
    near_km = SHADOW_REACH_KM * (_MIDDLE_SPACING + (1 - _MIDDLE_SPACING) * even**4)
    return even * ((number("lamps.shadow_reach_km") - SHADOW_REACH_KM) * even**8 + near_km)


def _blurred(shade: Float, even: Vector, row_spacing: Float, vertices: Float) -> Float:
    """By the same distance all over the sheet, so that a fast shadow takes some frames to come."""
    half_step = 1 / (vertices - 1)
    across_km, along_km = (
        _spread_km(each + half_step) - _spread_km(each - half_step) for each in (even.x, even.y)
    )
    spacing_km = maximum(across_km, along_km * row_spacing)
    blur_km = number("lamps.shadow_blur_km")
    rounds = floor((blur_km / (2 * _spread_km(half_step))) ** 2 / _VARIANCE_PER_ROUND + 0.5)
    share = minimum((blur_km / spacing_km) ** 2 / rounds, _VARIANCE_PER_ROUND)
    return Node("GeometryNodeBlurAttribute", shade, rounds, share / (2 - 4 * share)).float()


@node_group("Cloud Shadow Sheet")
def shadow_sheet() -> Geometry:
    """Fine near the camera and coarse far away. With no shadows to cast, it is empty."""
    strength, light = number("lamps.shadow_strength"), triple("lamps.shadow_direction")
    is_coarse = maximum(Node("GeometryNodeIsViewport").float(), number("stage.card_rays") < 1.0)
    vertices = (strength > 0) * lerp(_VERTICES, _COARSE_VERTICES, is_coarse)
    grid = Node("GeometryNodeMeshGrid", 2.0, 2.0, vertices, vertices).geometry()
    even = Node("GeometryNodeInputPosition").vector()
    row_spacing = _LOW_SUN_SPACING + (1 - _LOW_SUN_SPACING) * light.z
    x_km, y_km = _spread_km(even.x), _spread_km(even.y) * row_spacing
    right = normalize(cross(light, NEARLY_UP))
    start_km = triple("sky.eye_km") + right * x_km + cross(right, light) * y_km
    shade = _blurred(_dissolving_shade(start_km), even, row_spacing, vertices) * strength
    # For a scene that reaches the clouds it lies in them, so that what stands above is in the sun.
    middle_km = (number("clouds.base") + _CLOUD_MIDDLE) * number("clouds.size_km")
    to_clouds_km = (middle_km - start_km.z) / maximum(light.z, _LOWEST_SINE)
    is_wide = number("lamps.shadow_reach_km") > SHADOW_REACH_KM
    distance_km = mix(_DISTANCE_KM, to_clouds_km, number("altitude.reaches_base") + is_wide)
    return placed(store(grid, SHADE, shade), in_the_scene(light * distance_km + start_km))


def _shading(opacity: Float) -> Shader:
    black = Node("ShaderNodeEmission", (0, 0, 0), 0.0).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), black, opacity)


def _shade() -> Float:
    return Node("ShaderNodeAttribute", attribute_name=SHADE).float("Fac")


def cycles_shadow() -> Shader:
    """The sheet must let sky light by, so it stops only rays toward the lamp."""
    light = rotate_z(triple("lamps.shadow_direction"), -number("sky.north"))
    alignment = -dot(Node("ShaderNodeNewGeometry").vector("Incoming"), light)
    is_toward_lamp = alignment > cos(number("lamps.width") / 2 + _LAMP_MARGIN_RAD)
    return _shading(
        _shade() * is_toward_lamp * (1 - Node("ShaderNodeLightPath").float("Is Camera Ray"))
    )


def eevee_shadow() -> Shader:
    """EEVEE would dither a half-clear sheet, so in each sample it is only clear or black.

    A lamp that jitters looks from a new side in each. That gives one threshold for the whole sheet.
    """
    light = rotate_z(triple("lamps.shadow_direction"), -number("sky.north"))
    right = normalize(cross(light, NEARLY_UP))
    aside = cross(Node("ShaderNodeNewGeometry").vector("Incoming"), light)
    threshold = atan2(dot(aside, right), dot(aside, cross(right, light))) / math.tau + 0.5
    is_dark = _shade() > mix(0.5, threshold, length(aside) > _LEAST_JITTER_RAD)
    return _shading(is_dark * Node("ShaderNodeLightPath").float("Is Shadow Ray"))
