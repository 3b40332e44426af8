"""The low clouds marched once a frame in Geometry Nodes, on a mesh with a vertex for each pixel.

In Cycles the World marches again for every sample.
"""

from ..air.haze import haze_color
from ..blender.channels import PLATE_PERMIT, number, scene_setting, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Vector,
    floor,
    maximum,
    minimum,
    mix,
    normalize,
    rotate_z,
    sqrt,
    vector,
)
from ..builder.geometry import capture, keep, only_if, placed, repeat_on, store
from ..builder.records import PointRecords
from ..sky.clear import clear_sky
from .even_march import EvenMarch, Ray
from .lit import air_under_clouds
from .march import Detail
from .path import Path, cloud_path

COLOR, OPACITY = "wc_cloud_color", "wc_cloud_opacity"

_MOST_RAYS = 2.1e6  # a larger frame shows no more of the clouds, and would only take memory
_MARGIN_PX = 2  # for the pixel filter
_OF_CLIP_END = 0.9995
_FEWEST_SAMPLES = 4  # with fewer, the World is quicker
_SMALLEST_FRAME_PX = 320  # one ray for each pixel of a smaller frame would miss whole clouds
_EEVEE_AND_WORKBENCH = 1.5  # their numbers among the engines are below this

_RAYS = PointRecords("wc_ray", Ray)


def _is_used() -> Float:
    """By Cycles on the CPU, in a final render. A GPU is quicker with the World."""
    objections = ("cycles.device", "render.film_transparent", "render.use_motion_blur")
    objected = sum(map(scene_setting, objections), Node("GeometryNodeIsViewport").float())
    objected += _camera().float("Is Orthographic")
    objected += scene_setting("render.engine") < _EEVEE_AND_WORKBENCH
    objected += scene_setting("cycles.samples") < _FEWEST_SAMPLES
    objected += maximum(*_frame_px()) < _SMALLEST_FRAME_PX
    return (objected < 0.5) * scene_setting(f'world["{PLATE_PERMIT}"]')


def _camera() -> Node:
    return Node("GeometryNodeCameraInfo", Node("GeometryNodeInputActiveCamera").socket())


def _frame_px() -> list[Float]:
    scale = scene_setting("render.resolution_percentage") / 100
    return [scene_setting(f"render.resolution_{axis}") * scale for axis in "xy"]


def _border(axis: str) -> tuple[Float, Float]:
    low, high = (scene_setting(f"render.border_{end}_{axis}") for end in ("min", "max"))
    is_used = scene_setting("render.use_border")
    return low * is_used, mix(1.0, high, is_used)


def _pixels(rays_per_pixel: float) -> tuple[Geometry, Vector]:
    """A grid over what will be rendered, and each vertex's place in the frame, from -1 to 1."""
    sides = [each * rays_per_pixel**0.5 for each in _frame_px()]
    fewer = minimum(sqrt(_MOST_RAYS / (sides[0] * sides[1])), 1)
    counts, middles, widths = [], [], []
    for axis, side in zip("xy", sides, strict=True):
        pixels = floor(side * fewer)
        low, high = (floor(each * pixels) for each in _border(axis))
        counts.append(high - low + 2 * _MARGIN_PX)
        middles.append((high + low) / pixels - 1)
        widths.append((counts[-1] - 1) * 2 / pixels)
    grid = Node("GeometryNodeMeshGrid", *widths, *counts).geometry()
    return grid, Node("GeometryNodeInputPosition").vector() + vector(middles[0], middles[1], 0)


def _facing_camera(rays_per_pixel: float) -> tuple[Geometry, Vector]:
    """The grid, just inside the end of the camera's view, and the way to each vertex."""
    grid, in_frame = _pixels(rays_per_pixel)
    unprojection = Node("FunctionNodeInvertMatrix", _camera().socket("Projection Matrix")).socket()
    near = Node("FunctionNodeProjectPoint", in_frame, unprojection).vector()
    far = near * (_camera().float("Clip End") * -_OF_CLIP_END / near.z)
    stand = Node("GeometryNodeObjectInfo", Node("GeometryNodeInputActiveCamera").socket())
    offset = Node("FunctionNodeRotateVector", far, stand.socket("Rotation")).vector()
    grid, (offset,) = capture(grid, [offset])
    return placed(grid, offset + stand.vector("Location")), normalize(offset)


def cloud_plate(detail: Detail) -> Geometry:
    """Empty wherever the World should draw the clouds itself."""
    grid, scene_view = _facing_camera(detail.rays_per_pixel)
    grid = keep(grid, scene_view.z > 0.0)
    view = rotate_z(scene_view, number("sky.north"))
    air = air_under_clouds(clear_sky(view), haze_color(scene_view))
    grid, (view, air, *way) = capture(grid, [view, air, *cloud_path(triple("sky.eye_km"), view)])
    march = EvenMarch(Path(*way), detail.even_steps, view, air)
    ray = _RAYS.read()

    def advance(index: Float, rays: Geometry) -> Geometry:
        rays = _RAYS.written(rays, march.stepped(ray, index), where=1 - ray.is_over)
        return _RAYS.written(rays, march.lit(ray), where=ray.is_due)

    grid = repeat_on(_RAYS.cleared(grid), detail.even_steps, advance)
    color, opacity = march.cloud(ray)
    grid = store(store(grid, COLOR, color, "FLOAT_VECTOR"), OPACITY, opacity)
    return only_if(_is_used(), _RAYS.removed(grid))
