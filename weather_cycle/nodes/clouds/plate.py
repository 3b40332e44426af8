"""The low clouds marched once a frame in Geometry Nodes, on a mesh with a vertex for each pixel.

In Cycles the World marches again for every sample.
"""

from ..blender.channels import PLATE_PERMIT, number, scene_setting
from ..builder import Float, Geometry, Node, maximum
from ..builder.geometry import keep, only_if, placed, store
from .camera_rays import active_camera, camera_rays, frame_px
from .card import COLOR
from .layer import marched_layer

OPACITY = "wc_cloud_opacity"

_FEWEST_SAMPLES = 4  # with fewer, the World is quicker
_SMALLEST_FRAME_PX = 320  # one ray for each pixel of a smaller frame would miss whole clouds
_EEVEE_AND_WORKBENCH = 1.5  # their numbers among the engines are below this


def _is_used() -> Float:
    """By Cycles on the CPU, in a final render. A GPU is quicker with the World."""
    objections = ("cycles.device", "render.film_transparent", "render.use_motion_blur")
    objected = sum(map(scene_setting, objections), Node("GeometryNodeIsViewport").float())
    objected += active_camera().float("Is Orthographic") + number("lap.is_closed")
    objected += number("clouds.is_streaked")
    objected += scene_setting("render.engine") < _EEVEE_AND_WORKBENCH
    objected += scene_setting("cycles.samples") < _FEWEST_SAMPLES
    objected += maximum(*frame_px()) < _SMALLEST_FRAME_PX
    return (objected < 0.5) * scene_setting(f'world["{PLATE_PERMIT}"]')


def cloud_plate() -> Geometry:
    """Just inside the end of the camera's view. Empty wherever the World should draw the clouds."""
    rays = camera_rays(number("stage.card_rays"))
    sees_clouds = maximum(rays.scene_view.z > 0.0, number("altitude.aloft") > 0.0)
    cloud, _ = marched_layer(rays._replace(grid=keep(rays.grid, sees_clouds)))
    grid = placed(cloud.rays, rays.scene_view * rays.room + rays.origin)
    grid = store(grid, COLOR, cloud.color * cloud.opacity, "FLOAT_VECTOR")
    return only_if(_is_used(), store(grid, OPACITY, cloud.opacity))
