"""Rain: streaks placed by their number and the time, and wrapped round the camera."""

from typing import Any

from .builder import (
    Float,
    Geometry,
    Node,
    Shader,
    Vector,
    clamp,
    cross,
    length,
    madd,
    maximum,
    mix,
    node_group,
    normalize,
    scalar_math,
    smoothstep,
    vector,
    vector_math,
)
from .channels import number, triple
from .haze import haze_color

OPACITY, ACROSS = "wc_opacity", "wc_across"
_NEAREST_BOX_M = 5.0
_BOX_GROWTH = 3.0
_BOXES = 3
_VIEWPORT_SHARE = 0.35


def _store(geometry: Geometry, name: str, value: Any, data_type: str = "FLOAT") -> Geometry:
    inputs = {"Geometry": geometry, "Name": name, "Value": value}
    return Node("GeometryNodeStoreNamedAttribute", named=inputs, data_type=data_type).geometry()


def _dice(drop: Float, draw: float) -> Vector:
    return Node("ShaderNodeTexWhiteNoise", vector(drop, draw, number("rain.seed"))).vector("Color")


@node_group("Rain Streaks")
def rain_streaks() -> Geometry:
    """A quad for each drop, facing the camera, as long as its fall while the shutter is open."""
    count = number("rain.drops") * mix(1.0, _VIEWPORT_SHARE, Node("GeometryNodeIsViewport").float())
    quad = Node("GeometryNodeMeshGrid", 2.0, 1.0, 2, 2).geometry()
    copies = {"Geometry": quad, "Amount": count}
    quads = Node("GeometryNodeDuplicateElements", named=copies, domain="FACE").geometry()
    drop = scalar_math("FLOOR", Node("GeometryNodeInputIndex").float() / 4)
    corner = Node("GeometryNodeInputPosition").vector()

    unit_m = number("stage.meters_per_unit")
    camera = Node("GeometryNodeObjectInfo", Node("GeometryNodeInputActiveCamera").socket())
    eye = camera.vector("Location") * unit_m
    ahead = Node("FunctionNodeRotateVector", (0, 0, -1), camera.socket("Rotation")).vector()

    # Nested boxes: the small ones keep drops dense where each can be seen.
    box_m = _NEAREST_BOX_M * scalar_math("POWER", _BOX_GROWTH, scalar_math("MODULO", drop, _BOXES))
    traits = _dice(drop, 1)
    pace = vector(madd(traits.y, 0.2, 0.9), madd(traits.z, 0.2, 0.9), madd(traits.x, 0.4, 0.8))
    centre = madd(ahead, box_m * 0.42, eye)
    free = _dice(drop, 0) + (triple("rain.travel_m") * pace - centre) / box_m
    in_box = vector_math("FRACTION", free).vector() - 0.5
    place = madd(in_box, box_m, centre)

    distance = length(place - eye)
    streak = triple("rain.velocity_m_s") * pace * number("stage.shutter_s")
    true_width = number("rain.drop_mm") * madd(traits.x, 0.001, 0.0006)
    # A streak thinner than a pixel would sparkle, so it is widened and made fainter.
    width = maximum(true_width, distance * number("stage.pixel_angle") * 1.3)
    side = normalize(cross(streak, place - eye))
    position = (place + side * (corner.x * width * 0.5) + streak * corner.y) / unit_m

    fade = smoothstep(0.25, 0.9, distance) * clamp(length(in_box), -6.0, 3.9)
    opacity = 0.5 * (true_width / width) ** 0.55 * fade * madd(traits.y, 0.8, 0.2)
    quads = _store(_store(quads, OPACITY, opacity), ACROSS, corner.x)
    # The streak is its own motion blur: a zero velocity keeps the engines from adding more.
    quads = _store(quads, "velocity", (0, 0, 0), "FLOAT_VECTOR")
    return Node(
        "GeometryNodeSetPosition", named={"Geometry": quads, "Position": position}
    ).geometry()


@node_group("Rain Drop")
def rain_drop() -> Shader:
    """A drop is a fish-eye lens: it shows the mean of the sky, and flares when backlit."""
    across = Node("ShaderNodeAttribute", attribute_name=ACROSS).float("Fac")
    opacity = Node("ShaderNodeAttribute", attribute_name=OPACITY).float("Fac") * (
        1 - across * across
    )
    view = -Node("ShaderNodeNewGeometry").vector("Incoming")
    sky = Node("ShaderNodeEmission", haze_color(view), 0.8).shader()
    backlit = Node("ShaderNodeBsdfTranslucent", (0.7, 0.7, 0.7)).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), sky + backlit, opacity)
