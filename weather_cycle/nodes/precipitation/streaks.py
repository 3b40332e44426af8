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
    linearstep,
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
    white_noise,
)
from ..builder.geometry import capture, index, keep, placed, store

OPACITY, CORNER = "wc_opacity", "wc_corner"
BOXES = 3
EVERY_AXIS = (1.0, 1.0, 1.0)
PHASE_SCATTER = 40.0  # arbitrary: radians enough that no two particles swing in step
FAINTEST = 0.006

_BOX_GROWTH = 3.0
_BOX_FADE = (0.55, 0.55 - 1 / 7)  # gone and whole, in box widths from its middle
_VIEWPORT_COSINE_SLACK = 4.0  # more than any two cosines differ by

_LEAST_PIXELS = 1.4  # thinner streaks would sparkle
_STILL_TRAIL_M = (1e-6, 2e-6, -1e-5)  # arbitrary: gives a particle at rest a direction
# In truth a widened streak would fade as its area grows, but the eye is drawn to what moves.
_WIDENING_FADE_POWER = 0.6
_LENS_FADE_M = (0.2, 0.8)
_SOFT_REACH = 0.6  # from a streak's middle to its quad's edge, in its own widths and lengths
_LIFT_IN_WIDTHS, _WIDEST_LIFTED_M = 0.85, 0.1
_QUAD_CORNERS = 4


class View(NamedTuple):
    eye: Annotated[Vector, Port("In metres")]
    ahead: Vector


class Boxed(NamedTuple):
    place: Annotated[Vector, Port("In metres")]
    fade: Annotated[Float, Port("0 at the box's sides, where particles wrap", 0, 1)]


def random_vector(particle: Scalar, draw: Scalar) -> Vector:
    """Three random numbers from 0 to 1. `draw` is an arbitrary seed: each gives another three."""
    key = vector(particle, draw, number("rain.seed"))
    return white_noise(key)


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
    centre = view.eye + view.ahead * (size * number("rain.box_reach"))
    in_box = vector_math("FRACTION", start + (travel - centre) / size).vector() - 0.5
    return Boxed(centre + in_box * size, linearstep(*_BOX_FADE, length(in_box * axes)))


def in_view(place: Vector) -> Float:
    """A render leaves out what the camera cannot see; the viewport can look anywhere."""
    view = camera_view()
    slack = _VIEWPORT_COSINE_SLACK * Node("GeometryNodeIsViewport").float()
    return dot(normalize(place - view.eye), view.ahead) > number("stage.view_cosine") - slack


@node_group("Streaks")
def streaks(
    particles: Geometry,
    place: Annotated[Vector, Port("Where it is when the shutter closes")],
    trail: Annotated[Vector, Port("How far it moved while the shutter was open")],
    diameter: Float,
    opacity: Float,
    faintest: Annotated[Float, Port("Fainter ones are left out", 0, 1, FAINTEST)],
) -> Geometry:
    """A quad for each particle. The streak is its own motion blur."""
    toward = place - camera_view().eye
    distance, unit_m = length(toward), number("stage.meters_per_unit")
    pixel = distance * number("stage.pixel_angle") + number("stage.pixel_m")
    width = maximum(diameter, pixel * _LEAST_PIXELS)
    side = normalize(cross(trail + _STILL_TRAIL_M, toward))
    along = trail + normalize(cross(toward, side)) * width
    thinning = (diameter / width) ** _WIDENING_FADE_POWER
    faded = opacity * thinning * smoothstep(*_LENS_FADE_M, distance)
    # Its soft edges reach past its ends, and must not show under the roof that it lands on.
    lift = (_SOFT_REACH - 0.5) * abs(trail.z) + _LIFT_IN_WIDTHS * minimum(width, _WIDEST_LIFTED_M)
    fields = (
        (place + vector(0, 0, lift) - trail * 0.5) / unit_m,
        side * (width * _SOFT_REACH / unit_m),
        along * (_SOFT_REACH / unit_m),
    )
    particles, (*spans, shown) = capture(particles, (*fields, faded * number("look.rain_gain")))
    particles = keep(particles, shown > faintest)

    def of_particle(field: Float | Vector, data_type: str) -> Node:
        inputs = (particles, field, floor(index() / _QUAD_CORNERS))
        return Node("GeometryNodeSampleIndex", *inputs, data_type=data_type)

    count = Node("GeometryNodeAttributeDomainSize", particles, component="POINTCLOUD").float()
    corner = Node("GeometryNodeInputPosition").vector()
    middle, across, lengthwise = (of_particle(span, "FLOAT_VECTOR").vector() for span in spans)
    shaped = store(quads(count), OPACITY, saturate(of_particle(shown, "FLOAT").float()))
    return placed(shaped, middle + lengthwise * corner.y + across * corner.x)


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
