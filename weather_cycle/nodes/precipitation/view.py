"""Where particles are drawn: fixed in the world, in boxes round the camera. Lengths are metres."""

from typing import Annotated, NamedTuple

from ..blender.channels import number, scene_setting
from ..builder import (
    DOWN,
    Float,
    Node,
    Port,
    Scalar,
    Vector,
    dot,
    length,
    linearstep,
    maximum,
    mix,
    node_group,
    normalize,
    scalar_math,
    vector,
    vector_math,
    white_noise,
)
from ..clouds.camera_rays import active_camera

EVERY_AXIS = (1.0, 1.0, 1.0)
PHASE_SCATTER = 40.0  # arbitrary: radians enough that no two particles swing in step

_BOXES, _BOX_GROWTH = 3, 3.0
_BOX_FADE = (0.55, 0.55 - 1 / 7)  # gone and whole, in box widths from its middle
_BOX_IN_FRAMES = 2.2  # without perspective, a box is at least this many frames wide
_BEHIND_GROWTH, _BEHIND_REACH = 1.4, -0.42
_UNSEEN_SHARE = 0.3  # of those outside the frame, which only a mirror can show
_VIEWPORT_COSINE_SLACK = 4.0  # more than any two cosines differ by


class View(NamedTuple):
    eye: Annotated[Vector, Port("In metres")]
    ahead: Annotated[Vector, Port("Through the middle of the frame")]
    flat_width_m: Annotated[Float, Port("Of an orthographic frame, or 0")]


class Boxed(NamedTuple):
    place: Annotated[Vector, Port("In metres")]
    fade: Annotated[Float, Port("0 at the box's sides, where particles wrap", 0, 1)]


def random_vector(particle: Scalar, draw: Scalar) -> Vector:
    """Three random numbers from 0 to 1. `draw` is an arbitrary seed: each gives another three."""
    return white_noise(vector(particle, draw, number("rain.seed")))


def random_number(particle: Scalar, draw: Scalar) -> Float:
    """The first of those three, for a third of the work."""
    return Node("ShaderNodeTexWhiteNoise", vector(particle, draw, number("rain.seed"))).float()


def thinned(count: Float) -> Float:
    in_viewport = Node("GeometryNodeIsViewport").float()
    return count * mix(1.0, number("look.viewport_density"), in_viewport)


@node_group("Camera View")
def camera_view() -> View:
    """The active camera, which markers may switch. It may be mirrored, scaled or shifted."""
    stand = Node("GeometryNodeObjectInfo", Node("GeometryNodeInputActiveCamera").socket())
    camera, unit_m = active_camera(), number("stage.meters_per_unit")
    right, up, ahead = (
        normalize(Node("FunctionNodeTransformDirection", axis, stand.socket("Transform")).vector())
        for axis in ((1, 0, 0), (0, 1, 0), DOWN)
    )
    shift = right * camera.vector("Shift").x + up * camera.vector("Shift").y
    is_flat = camera.float("Is Orthographic")
    flat_width_m = camera.float("Orthographic Scale") * is_flat * unit_m
    frame_width = camera.vector("Sensor").x / camera.float("Focal Length") * (1 - is_flat)
    eye = stand.vector("Location") * unit_m + shift * flat_width_m
    return View(eye, normalize(ahead + shift * frame_width), flat_width_m)


def line_of_sight(place: Vector) -> Vector:
    view = camera_view()
    offset = place - view.eye
    return mix(offset, view.ahead * dot(offset, view.ahead), view.flat_width_m > 0.0)


def defocus_m(place: Vector) -> Float:
    """How wide the lens smears a point, measured where the point is."""
    view, camera, unit_m = camera_view(), active_camera(), number("stage.meters_per_unit")
    aperture = camera.float("Focal Length") / 1000 / scene_setting("camera.data.dof.aperture_fstop")
    depth = dot(place - view.eye, view.ahead) / unit_m
    is_open = scene_setting("camera.data.dof.use_dof") * (view.flat_width_m < 1e-9)
    return abs(depth / camera.float("Focus Distance") - 1) * aperture * unit_m * is_open


def box_size(smallest_m: float, particle: Float) -> Float:
    """Nested boxes: the small ones keep particles dense where each can be seen."""
    return smallest_m * _BOX_GROWTH ** scalar_math("MODULO", particle, _BOXES)


def _wrapped(start: Vector, travel: Vector, size: Float, axes: Vector, reach: Float) -> Boxed:
    view = camera_view()
    size = maximum(size, view.flat_width_m * _BOX_IN_FRAMES)
    centre = view.eye + view.ahead * (size * reach)
    # Each is wrapped apart, since far from the origin their sum would lose the small parts.
    shifts = (vector_math("FRACTION", each / size).vector() for each in (travel, -centre))
    in_box = vector_math("FRACTION", sum(shifts, start)).vector() - 0.5
    return Boxed(centre + in_box * size, linearstep(*_BOX_FADE, length(in_box * axes)))


@node_group("Wrap Round the Camera")
def wrapped(start: Vector, travel: Vector, size: Float, axes: Vector) -> Boxed:
    """Fixed in the world, and repeated so that one copy lies in a box before the camera."""
    return _wrapped(start, travel, size, axes, number("rain.box_reach"))


@node_group("Wrap on All Sides")
def all_round(particle: Float, start: Vector, travel: Vector, smallest_m: Float) -> Boxed:
    """In the nested boxes, and in one more behind the camera, for mirrors."""
    box = scalar_math("MODULO", particle, _BOXES + 1)
    is_behind = box > _BOXES - 0.5
    size = smallest_m * mix(_BOX_GROWTH**box, _BEHIND_GROWTH, is_behind)
    reach = number("rain.box_reach")
    boxed = _wrapped(start, travel, size, vector(*EVERY_AXIS), mix(reach, _BEHIND_REACH, is_behind))
    return Boxed(boxed.place, boxed.fade * (1 - is_behind * (reach < 1e-9)))


def in_view(place: Vector) -> Float:
    """A render leaves out what the camera cannot see; the viewport can look anywhere."""
    view = camera_view()
    slack = _VIEWPORT_COSINE_SLACK * Node("GeometryNodeIsViewport").float()
    return dot(normalize(place - view.eye), view.ahead) > number("stage.view_cosine") - slack


def standing_for(place: Vector, luck: Float) -> Float:
    """How many particles this one is drawn for. Outside the frame, a few stand for all."""
    return mix((luck < _UNSEEN_SHARE) / _UNSEEN_SHARE, 1.0, in_view(place))
