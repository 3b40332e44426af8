"""A grid with a vertex for each pixel of the camera's frame, and the ray that each stands for."""

import math
from typing import Annotated, NamedTuple

from ..blender.channels import is_worth_making, number, scene_setting, triple
from ..builder import (
    DOWN,
    LEVEL,
    Float,
    Geometry,
    Node,
    Port,
    Vector,
    cos,
    floor,
    minimum,
    mix,
    node_group,
    normalize,
    rotate_z,
    sin,
    sqrt,
    vector,
)
from ..builder.geometry import capture, only_if

MOST_RAYS = 2.1e6  # a larger frame shows no more of the clouds, and would only take memory
_VIEWPORT_RAYS = 9000.0
_MARGIN_PX, _BLUR_MARGIN = 2, 0.03  # for the pixel filter, and of the frame for a moving camera
_OF_CLIP_END = 0.9995
_PANORAMIC = 1.5  # the numbers of the kinds of camera that have no frame are above this


class Rays(NamedTuple):
    grid: Geometry
    origin: Annotated[Vector, Port("In the scene")]
    scene_view: Annotated[Vector, Port("A unit vector in the scene's axes")]
    room: Annotated[Float, Port("To the end of the camera's view, in scene units")]

    @property
    def view(self) -> Vector:
        """East, north and up."""
        return rotate_z(self.scene_view, number("sky.north"))

    @property
    def start_km(self) -> Vector:
        return from_site_km(self.origin)


def units_per_km() -> Float:
    return 1000 / number("stage.meters_per_unit")


def from_site_km(place: Vector) -> Vector:
    """From a place in the scene to east, north and up."""
    return rotate_z(place - triple("stage.site"), number("sky.north")) / units_per_km()


def in_the_scene(place_km: Vector) -> Vector:
    return rotate_z(place_km, -number("sky.north")) * units_per_km() + triple("stage.site")


def active_camera() -> Node:
    return Node("GeometryNodeCameraInfo", Node("GeometryNodeInputActiveCamera").socket())


def frame_px() -> list[Float]:
    scale = scene_setting("render.resolution_percentage") / 100
    return [scene_setting(f"render.resolution_{axis}") * scale for axis in "xy"]


def _border(axis: str, is_framed: Float) -> tuple[Float, Float]:
    low, high = (scene_setting(f"render.border_{end}_{axis}") for end in ("min", "max"))
    is_used = scene_setting("render.use_border") * is_framed
    margin = scene_setting("render.use_motion_blur") * is_framed * _BLUR_MARGIN
    return low * is_used - margin, mix(1.0, high, is_used) + margin


def _pixels(rays_per_pixel: Float, is_framed: Float) -> tuple[Geometry, Vector]:
    """A grid over what will be rendered, and each vertex's place in the frame, from -1 to 1."""
    sides = [each * sqrt(rays_per_pixel) for each in frame_px()]
    most = mix(MOST_RAYS, _VIEWPORT_RAYS, Node("GeometryNodeIsViewport").float())
    fewer = minimum(sqrt(most / (sides[0] * sides[1])), 1)
    counts, middles, widths = [], [], []
    for axis, side in zip("xy", sides, strict=True):
        pixels = floor(side * fewer + 0.999)
        low, high = (floor(each * pixels) for each in _border(axis, is_framed))
        counts.append(high - low + 2 * _MARGIN_PX)
        middles.append((high + low) / pixels - 1)
        widths.append(mix(2.0, (counts[-1] - 1) * 2 / pixels, is_framed))
    grid = only_if(is_worth_making(), Node("GeometryNodeMeshGrid", *widths, *counts).geometry())
    return grid, Node("GeometryNodeInputPosition").vector() + vector(middles[0], middles[1], 0)


def _all_round(in_frame: Vector) -> Vector:
    turn, pitch = in_frame.x * math.pi, in_frame.y * (math.pi / 2)
    return vector(sin(turn) * cos(pitch), sin(pitch), -cos(turn) * cos(pitch))


@node_group("Camera Rays")
def camera_rays(rays_per_pixel: Float) -> Rays:
    """For a camera with perspective, without it, or that sees all round."""
    camera, is_framed = active_camera(), scene_setting("camera.data.type") < _PANORAMIC
    grid, in_frame = _pixels(rays_per_pixel, is_framed)
    unprojection = Node("FunctionNodeInvertMatrix", camera.socket("Projection Matrix")).socket()
    seen = Node("FunctionNodeProjectPoint", in_frame, unprojection).vector()
    is_flat = camera.float("Is Orthographic") * is_framed
    ahead = mix(_all_round(in_frame), mix(normalize(seen), DOWN, is_flat), is_framed)
    stand = Node("GeometryNodeObjectInfo", Node("GeometryNodeInputActiveCamera").socket())
    offset, view = (
        Node("FunctionNodeRotateVector", each, stand.socket("Rotation")).vector()
        for each in (seen * LEVEL * is_flat, ahead)
    )
    room = camera.float("Clip End") * _OF_CLIP_END / mix(1.0, -ahead.z, is_framed)
    grid, fields = capture(grid, [offset + stand.vector("Location"), view, room])
    return Rays(grid, *fields)
