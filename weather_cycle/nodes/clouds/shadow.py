"""Cloud shadows: a sheet that faces the light, each vertex as opaque as the clouds behind it.

The march runs once for each vertex, in Geometry Nodes, so shadow rays pay almost nothing.
"""

import math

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
from .march import March
from .path import cloud_path

SHADE = "wc_shade"

_STEPS = 36  # as Standard takes, or a low sun shines through a cloud that hides it
_DEEPEST_SHADE = 0.8  # the rest stands for light that the cloud scatters forward

_VERTICES, _VIEWPORT_VERTICES = 91, 55  # along each side
_HALF_WIDTH_KM = 6.0
_DISTANCE_KM = 2.5  # from the camera, toward the light
_MIDDLE_SPACING = 0.14  # against an even grid's
_LOW_SUN_SPACING = 0.15  # a low sun stretches shadows along the ground, so rows can lie closer
_VARIANCE_PER_ROUND = 0.4  # in spacings squared, of averaging with the four neighbours
_NEARLY_UP = (1e-4, 0.0, 1.0)  # a light straight overhead still has a right and a left
_LAMP_MARGIN_RAD, _LEAST_JITTER_RAD = 0.02, 1e-5


@node_group("Cloud Shade")
def cloud_shade(start_km: Vector) -> Float:
    """How much direct light the clouds take from the ray through this place."""
    path = cloud_path(start_km, triple("lamps.shadow_direction"))
    march = March(path, _STEPS, is_fine=False, jitter=vector(0.5, 0.5, 0.5))
    return 1 - (1 - march.opacity(march.looped())) ** 2  # as much as the disc loses


def _spread_km(even: Float) -> Float:
    """From -1 to 1 across the sheet."""
    return _HALF_WIDTH_KM * even * (_MIDDLE_SPACING + (1 - _MIDDLE_SPACING) * even**4)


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
    in_viewport = Node("GeometryNodeIsViewport").float()
    vertices = (strength > 0) * lerp(_VERTICES, _VIEWPORT_VERTICES, in_viewport)
    grid = Node("GeometryNodeMeshGrid", 2.0, 2.0, vertices, vertices).geometry()
    even = Node("GeometryNodeInputPosition").vector()
    row_spacing = _LOW_SUN_SPACING + (1 - _LOW_SUN_SPACING) * light.z
    x_km, y_km = _spread_km(even.x), _spread_km(even.y) * row_spacing
    right = normalize(cross(light, _NEARLY_UP))
    start_km = triple("sky.eye_km") + right * x_km + cross(right, light) * y_km
    shade = _blurred(cloud_shade(start_km), even, row_spacing, vertices) * strength * _DEEPEST_SHADE
    inputs = {"Geometry": grid, "Name": SHADE, "Value": shade}
    shaded = Node("GeometryNodeStoreNamedAttribute", named=inputs).geometry()

    place_km = rotate_z(start_km + light * _DISTANCE_KM, -number("sky.north"))
    units_per_km = 1000 / number("stage.meters_per_unit")
    placing = {"Geometry": shaded, "Position": triple("stage.site") + place_km * units_per_km}
    return Node("GeometryNodeSetPosition", named=placing).geometry()


def _shading(opacity: Float) -> Shader:
    black = Node("ShaderNodeEmission", (0, 0, 0), 0.0).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), black, opacity)


def _shade() -> Float:
    return Node("ShaderNodeAttribute", attribute_name=SHADE).float("Fac")


def cycles_shadow() -> Shader:
    """The sheet must let sky light by, so it stops only rays toward the lamp."""
    geometry = Node("ShaderNodeNewGeometry")
    alignment = abs(dot(geometry.vector("Incoming"), geometry.vector("True Normal")))
    return _shading(_shade() * (alignment > cos(number("lamps.width") / 2 + _LAMP_MARGIN_RAD)))


def eevee_shadow() -> Shader:
    """EEVEE would dither a half-clear sheet, so in each sample it is only clear or black.

    A lamp that jitters looks from a new side in each. That gives one threshold for the whole sheet.
    """
    light = rotate_z(triple("lamps.shadow_direction"), -number("sky.north"))
    right = normalize(cross(light, _NEARLY_UP))
    aside = cross(Node("ShaderNodeNewGeometry").vector("Incoming"), light)
    threshold = atan2(dot(aside, right), dot(aside, cross(right, light))) / math.tau + 0.5
    return _shading(_shade() > mix(0.5, threshold, length(aside) > _LEAST_JITTER_RAD))
