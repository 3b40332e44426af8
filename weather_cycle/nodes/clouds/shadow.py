"""Cloud shadows: a sheet that faces the light, each vertex as opaque as the clouds behind it.

The march runs once for each vertex, in Geometry Nodes, so shadow rays pay almost nothing.
"""

from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Shader,
    Vector,
    cross,
    dot,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    repeat,
    rotate_z,
    scalar_math,
    smoothstep,
)
from .shape import cloud_distance, cloud_path

SHADE = "wc_shade"
_STEPS = 14
_VERTICES = 91  # along each side
_HALF_WIDTH_KM = 6.0
_DISTANCE_KM = 2.5  # from the camera, toward the light
_DEEPEST_SHADE = 0.8  # the rest stands for light that the cloud scatters forward


@node_group("Cloud Shade")
def cloud_shade(start_km: Vector) -> Float:
    """How much direct light the clouds take from the ray through this place."""
    path = cloud_path(start_km, triple("lamps.shadow_direction"))

    depth = number("clouds.depth")

    def advance(index: Float, height: Float, nearest: Float) -> list[Float]:
        point = path.heading * height + path.entry
        distance = cloud_distance(point, height, path.inset, 2.0).distance
        stride = maximum(distance * path.climb * 1.2, (depth - height) * 0.45 / (_STEPS - index))
        return [minimum(height + stride, depth), minimum(nearest, distance)]

    _, nearest = repeat(_STEPS, [0.0, 1.0], advance)
    return smoothstep(0.0, 0.09, 0.005 - nearest)


@node_group("Cloud Shadow Sheet")
def shadow_sheet() -> Geometry:
    """Fine near the camera and coarse far away. With no shadows to cast, it is empty."""
    strength, light = number("lamps.shadow_strength"), triple("lamps.shadow_direction")
    vertices = (strength > 0) * _VERTICES
    grid = Node("GeometryNodeMeshGrid", 2.0, 2.0, vertices, vertices).geometry()
    even = Node("GeometryNodeInputPosition").vector()
    x, y = (
        (scalar_math("POWER", t, 4) * 0.86 + 0.14) * t * _HALF_WIDTH_KM for t in (even.x, even.y)
    )
    right = normalize(cross(light, (1e-4, 0.0, 1.0)))
    # A low sun stretches shadows along the ground, so rows can lie closer together.
    start_km = (
        triple("sky.eye_km") + right * x + cross(right, light) * (y * (light.z * 0.85 + 0.15))
    )
    shade = cloud_shade(start_km) * strength * _DEEPEST_SHADE
    inputs = {"Geometry": grid, "Name": SHADE, "Value": shade}
    shaded = Node("GeometryNodeStoreNamedAttribute", named=inputs).geometry()

    place_km = rotate_z(light * _DISTANCE_KM + start_km, -number("sky.north"))
    position = place_km * (1000 / number("stage.meters_per_unit")) + triple("stage.site")
    return Node(
        "GeometryNodeSetPosition", named={"Geometry": shaded, "Position": position}
    ).geometry()


def shadow_surface(gated: bool) -> Shader:
    """In Cycles the sheet must let sky light by, so it is `gated` to rays toward the lamp."""
    shade = Node("ShaderNodeAttribute", attribute_name=SHADE).float("Fac")
    if gated:
        geometry = Node("ShaderNodeNewGeometry")
        alignment = abs(dot(geometry.vector("Incoming"), geometry.vector("True Normal")))
        shade *= alignment > scalar_math("COSINE", number("lamps.width") * 0.5 + 0.02)
    black = Node("ShaderNodeEmission", (0, 0, 0), 0.0).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), black, shade)
