"""The low clouds marched once a frame, with a vertex for each pixel, in Geometry Nodes.

The World marches again for every sample, and lights one random point. Here each ray goes in short
even steps, and is lit all along its way, so there is no grain.
"""

from typing import NamedTuple

from ..air.haze import haze_color
from ..blender.channels import PLATE_PERMIT, number, scene_setting, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Vector,
    exp,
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
from ..builder.records import Record
from ..sky.clear import clear_sky
from .lit import air_under_clouds, lit_cloud
from .march import LAST_LIT_TRANSMITTANCE, Detail, March, Progress
from .path import Path, cloud_path

COLOR, OPACITY = "wc_cloud_color", "wc_cloud_opacity"

_MOST_RAYS = 2.1e6  # a larger frame shows no more of the clouds, and would only take memory
_MARGIN_PX = 2  # for the pixel filter
_OF_CLIP_END = 0.9995
_FEWEST_SAMPLES = 4  # with fewer, the World is quicker
_SMALLEST_FRAME_PX = 320  # one ray for each pixel of a smaller frame would miss whole clouds
_EEVEE_AND_WORKBENCH = 1.5  # their numbers among the engines are below this

# Weights are shares of the light that the ray gathers.
_HEAVIEST_STRETCH, _LIGHTEST_STRETCH = 0.2, 0.004
_GAP = 0.03  # cloud units of clear air that end a stretch
_TINY = 1e-6


class _Ray(NamedTuple):
    """Steps through cloud add up to a stretch, which is then lit at its middle."""

    height: Float
    gathered: Float
    stretch: Float  # its weight
    moment: Float  # its height, times that
    color: Vector
    weight: Float  # of all that has been lit
    is_over: Float
    is_due: Float  # whether the stretch is complete


_RAY = Record("wc_ray", _Ray)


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


def _pixels(rays_per_pixel: float) -> tuple[Geometry, Vector]:
    """A grid over what will be rendered, and each vertex's place in the frame, from -1 to 1."""
    sides = [each * rays_per_pixel**0.5 for each in _frame_px()]
    fewer = minimum(sqrt(_MOST_RAYS / (sides[0] * sides[1])), 1)
    counts, middles, widths = [], [], []
    for axis, side in zip("xy", sides, strict=True):
        pixels = floor(side * fewer)
        low, high = (
            floor(
                mix(
                    whole,
                    scene_setting(f"render.border_{end}_{axis}"),
                    scene_setting("render.use_border"),
                )
                * pixels
            )
            for end, whole in (("min", 0.0), ("max", 1.0))
        )
        counts.append(high - low + 2 * _MARGIN_PX)
        middles.append((high + low) / pixels - 1)
        widths.append((counts[-1] - 1) * 2 / pixels)
    grid = Node("GeometryNodeMeshGrid", *widths, *counts).geometry()
    return grid, Node("GeometryNodeInputPosition").vector() + vector(*middles, 0)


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


def _stepped(march: March, ray: _Ray, index: Float, is_last: Float, climb: Float) -> _Ray:
    def light_left(progress: Progress) -> Float:
        return maximum(exp(-march.optical_depth(progress)), LAST_LIT_TRANSMITTANCE)

    before = Progress(ray.height, ray.gathered, march.deck_base)
    after = march.advance(index, *before)
    left, is_over = light_left(after), maximum(march.is_over(after), is_last)
    # A sealed deck shows cloud even to a ray that found none.
    unlit = is_over * (ray.weight < _TINY) * ((number("clouds.sealed") > 0) * _HEAVIEST_STRETCH)
    weight = light_left(before) - left
    is_in_gap = (after.height - ray.height > climb * _GAP) * (weight < _TINY)
    has_ended = maximum(maximum(is_in_gap, is_over), left < LAST_LIT_TRANSMITTANCE + _TINY)
    weight += unlit
    is_due = ray.stretch + weight > mix(_HEAVIEST_STRETCH, _LIGHTEST_STRETCH, has_ended)
    kept = maximum(is_due, 1 - has_ended)
    return ray._replace(
        height=after.height,
        gathered=after.gathered,
        stretch=(ray.stretch + weight) * kept,
        moment=(after.scattered_at * weight + ray.moment) * kept,
        is_over=is_over,
        is_due=is_due,
    )


def _lit(ray: _Ray, view: Vector, air: Vector, path: Path) -> _Ray:
    steepening, none = number("sky.contrast.steepening"), ray.stretch * 0.0
    color = lit_cloud(view, air, steepening, ray.moment / ray.stretch, *path)
    lit = ray._replace(color=color * ray.stretch + ray.color, weight=ray.weight + ray.stretch)
    return lit._replace(stretch=none, moment=none, is_due=none)


def cloud_plate(detail: Detail) -> Geometry:
    """Empty wherever the World should draw the clouds itself."""
    grid, scene_view = _facing_camera(detail.rays_per_pixel)
    grid = keep(grid, scene_view.z > 0.0)
    view = rotate_z(scene_view, number("sky.north"))
    air = air_under_clouds(clear_sky(view), haze_color(scene_view))
    grid, (view, air, *way) = capture(grid, [view, air, *cloud_path(triple("sky.eye_km"), view)])
    path, ray, steps = Path(*way), _RAY.read(), detail.plate_steps
    march = March(path, steps, detail.is_fine)

    def advance(index: Float, rays: Geometry) -> Geometry:
        stepped = _stepped(march, ray, index, index > steps - 2, path.climb)
        rays = _RAY.written(rays, stepped, where=1 - ray.is_over)
        return _RAY.written(rays, _lit(ray, view, air, path), where=ray.is_due)

    grid = repeat_on(_RAY.cleared(grid), steps, advance)
    opacity = march.opacity(Progress(ray.height, ray.gathered, ray.height))
    grid = store(grid, COLOR, ray.color * (opacity / ray.weight), "FLOAT_VECTOR")
    return only_if(_is_used(), _RAY.removed(store(grid, OPACITY, opacity)))
