"""The sky worked out once a frame in Geometry Nodes, on a mesh with a vertex for each pixel.

In Cycles the World marches again for every sample.
"""

from ...core.sky.lamps import DISC_WIDTH
from ..air.haze import haze_color
from ..blender.channels import PLATE_PERMIT, number, scene_setting, triple
from ..builder import Float, Geometry, Node, Vector, length, luminance, maximum
from ..builder.geometry import keep, only_if, placed, store
from ..sky.air import seen_from_here, sky_above
from ..sky.layers import beyond, under_cloud
from .camera_rays import MOST_RAYS, Rays, active_camera, camera_rays, frame_px
from .card import COLOR
from .layer import marched_layer

OPACITY, SKY, IS_FINE = "wc_cloud_opacity", "wc_sky", "wc_is_fine"
FAINTEST_CLOUD = 1e-5  # the least opacity that is worth lighting

_FEWEST_SAMPLES = 4  # with fewer, the World is quicker
_SMALLEST_FRAME_PX = 320  # one ray for each pixel of a smaller frame would miss whole clouds
_EEVEE_AND_WORKBENCH = 1.5  # their numbers among the engines are below this
_SUN_RADII, _MOON_RADII, _MARGIN_PIXELS = 6.0, 2.0, 3.0  # beyond these, their glare is smooth


def may_stand_in(permit: str) -> Float:
    """By Cycles on the CPU, in a final render. A GPU is quicker with the World."""
    objections = ("cycles.device", "render.film_transparent", "render.use_motion_blur")
    objected = sum(map(scene_setting, objections), Node("GeometryNodeIsViewport").float())
    objected += active_camera().float("Is Orthographic") + number("lap.is_closed")
    objected += number("clouds.is_streaked")
    objected += scene_setting("render.engine") < _EEVEE_AND_WORKBENCH
    objected += scene_setting("cycles.samples") < _FEWEST_SAMPLES
    objected += maximum(*frame_px()) < _SMALLEST_FRAME_PX
    return (objected < 0.5) * scene_setting(f'world["{permit}"]')


def _is_finer_than_the_grid(view: Vector) -> Float:
    """Stars, discs and distant ground are left to the material, which draws each sample."""
    margin = number("stage.pixel_angle") * _MARGIN_PIXELS
    sun, moon = (length(view - triple(f"sky.{body}_direction")) for body in ("sun", "moon"))
    reasons = (sun < margin + DISC_WIDTH / 2 * _SUN_RADII) + (luminance(triple("sky.stars")) > 0.0)
    reasons += moon < number("sky.moon_radius") * _MOON_RADII + margin
    width_px, height_px = frame_px()
    return reasons + number("altitude.aloft") + (width_px * height_px > MOST_RAYS) > 0.0


def whole_sky(rays: Rays, cloud: Vector, opacity: Float, *, discs: bool) -> Vector:
    """Only the camera sees the discs. Their lamps stand for them in a reflection."""
    glow, points, _ = beyond(rays.view, sky_above(rays.view), (0.0, 0.0, 0.0), float(discs), 0.0)
    seen = (rays.view, haze_color(rays.scene_view), number("sky.contrast.steepening"))
    return seen_from_here(under_cloud(glow, points, cloud * opacity, opacity), *seen)


def cloud_plate() -> Geometry:
    """Just inside the end of the camera's view. Empty wherever the World should draw the clouds."""
    rays = camera_rays(number("stage.card_rays"))
    sees_clouds = maximum(rays.scene_view.z > 0.0, number("altitude.aloft") > 0.0)
    cloud, _ = marched_layer(rays._replace(grid=keep(rays.grid, sees_clouds)))
    grid = placed(cloud.rays, rays.scene_view * rays.room + rays.origin)
    grid = store(grid, COLOR, cloud.color * cloud.opacity, "FLOAT_VECTOR")
    grid = store(grid, SKY, whole_sky(rays, cloud.color, cloud.opacity, discs=True), "FLOAT_VECTOR")
    is_open = maximum(cloud.opacity < 1 - FAINTEST_CLOUD, number("altitude.aloft") > 0.0)
    grid = store(grid, IS_FINE, _is_finer_than_the_grid(rays.view) * is_open)
    return only_if(may_stand_in(PLATE_PERMIT), store(grid, OPACITY, cloud.opacity))
