"""Turning particles into quads that face the camera. Lengths are metres."""

from typing import Annotated, NamedTuple

from ..blender.channels import number
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Vector,
    cross,
    dot,
    floor,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    scalar_math,
    smoothstep,
    vector,
    vector_math,
)
from ..builder.geometry import capture, index, keep, placed, store

OPACITY, CORNER = "wc_opacity", "wc_corner"
BOXES = 3
_BOX_GROWTH = 3.0
_WIDEST_LIFTED_M = 0.1
_LEAST_PIXELS = 1.4  # thinner streaks would sparkle


class View(NamedTuple):
    eye: Annotated[Vector, Port("In metres")]
    ahead: Vector


class Boxed(NamedTuple):
    place: Annotated[Vector, Port("In metres")]
    fade: Annotated[Float, Port("0 at the box's sides, where particles wrap", 0, 1)]


def dice(particle: Scalar, draw: Scalar) -> Vector:
    """Three random numbers from 0 to 1."""
    key = vector(particle, draw, number("rain.seed"))
    return Node("ShaderNodeTexWhiteNoise", key).vector("Color")


def thinned(count: Float) -> Float:
    in_viewport = Node("GeometryNodeIsViewport").float()
    return count * mix(1.0, number("look.viewport_density"), in_viewport)


@node_group("Camera View")
def camera_view() -> View:
    """The active camera, which markers may switch."""
    camera = Node("GeometryNodeObjectInfo", Node("GeometryNodeInputActiveCamera").socket())
    ahead = Node("FunctionNodeRotateVector", (0, 0, -1), camera.socket("Rotation")).vector()
    return View(camera.vector("Location") * number("stage.meters_per_unit"), ahead)


def box_size(smallest_m: float, particle: Float) -> Float:
    """Nested boxes: the small ones keep particles dense where each can be seen."""
    return smallest_m * scalar_math("POWER", _BOX_GROWTH, scalar_math("MODULO", particle, BOXES))


@node_group("Wrap Round the Camera")
def wrapped(start: Vector, travel: Vector, size: Float, axes: Vector) -> Boxed:
    """Fixed in the world, and repeated so that one copy lies in a box before the camera."""
    view = camera_view()
    centre = view.ahead * (size * number("rain.box_reach")) + view.eye
    in_box = vector_math("FRACTION", start + (travel - centre) / size).vector() - 0.5
    return Boxed(in_box * size + centre, saturate(3.85 - length(in_box * axes) * 7.0))


def in_view(place: Vector) -> Float:
    """A render leaves out what the camera cannot see; the viewport can look anywhere."""
    view = camera_view()
    least = number("stage.view_cosine") - Node("GeometryNodeIsViewport").float() * 4.0
    return dot(normalize(place - view.eye), view.ahead) > least


@node_group("Streaks")
def streaks(
    particles: Geometry,
    place: Annotated[Vector, Port("Where it is when the shutter closes")],
    trail: Annotated[Vector, Port("How far it moved while the shutter was open")],
    diameter: Float,
    opacity: Float,
    faintest: Annotated[Float, Port("Fainter ones are left out", 0, 1, 0.006)],
) -> Geometry:
    """A quad for each particle. The streak is its own motion blur."""
    toward = place - camera_view().eye
    distance, unit_m = length(toward), number("stage.meters_per_unit")
    pixel = distance * number("stage.pixel_angle") + number("stage.pixel_m")
    width = maximum(diameter, pixel * _LEAST_PIXELS)
    side = normalize(cross(trail + (1e-6, 2e-6, -1e-5), toward))
    along = normalize(cross(toward, side)) * width + trail
    # In truth it would fade as its area grows, but the eye is drawn to what moves.
    faded = opacity * (diameter / width) ** 0.6 * smoothstep(0.2, 0.8, distance)
    # Its soft edges reach past its ends, and must not show under the roof that it lands on.
    lift = abs(trail.z) * 0.1 + minimum(width, _WIDEST_LIFTED_M) * 0.85
    fields = (
        (place + vector(0, 0, lift) - trail * 0.5) / unit_m,
        side * (width * 0.6 / unit_m),
        along * (0.6 / unit_m),
    )
    particles, (*spans, shown) = capture(particles, (*fields, faded * number("look.rain_gain")))
    particles = keep(particles, shown > faintest)

    def of_particle(field: Float | Vector, data_type: str) -> Node:
        inputs = (particles, field, floor(index() * 0.25))
        return Node("GeometryNodeSampleIndex", *inputs, data_type=data_type)

    count = Node("GeometryNodeAttributeDomainSize", particles, component="POINTCLOUD").float()
    corner = Node("GeometryNodeInputPosition").vector()
    middle, across, lengthwise = (of_particle(span, "FLOAT_VECTOR").vector() for span in spans)
    shaped = store(quads(count), OPACITY, saturate(of_particle(shown, "FLOAT").float()))
    return placed(shaped, across * corner.x + (lengthwise * corner.y + middle))


def quads(count: Scalar) -> Geometry:
    """Squares from -1 to 1. A zero velocity keeps the engines from blurring between frames."""
    quad = Node("GeometryNodeMeshGrid", 2.0, 2.0, 2, 2).geometry()
    copies = Node(
        "GeometryNodeDuplicateElements", named={"Geometry": quad, "Amount": count}, domain="FACE"
    )
    marked = store(
        copies.geometry(), CORNER, Node("GeometryNodeInputPosition").vector(), "FLOAT_VECTOR"
    )
    return store(marked, "velocity", (0, 0, 0), "FLOAT_VECTOR")
