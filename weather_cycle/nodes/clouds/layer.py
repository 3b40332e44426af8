"""The low clouds along the camera's rays: behind the whole scene, or in among it."""

from ...core.clouds.cover import FLOOR
from ..air.haze import haze_color
from ..blender.channels import number
from ..builder import Float, Geometry, Vector, length, maximum, minimum, mix, white_noise
from ..builder.geometry import capture, keep, only_if
from ..sky.air import seen_from_here, sky_above
from .camera_rays import Rays, camera_rays
from .card import Deep, card
from .depth_bands import band_shares
from .even_march import Marched, even_layer_march, marched
from .lit import air_under_clouds, lit_cloud
from .path import Path, cloud_path

_SOFTNESS_KM = 0.12


def layer_path(rays: Rays) -> Path:
    lapped = white_noise(rays.view).x < number("clouds.dissolve")
    return cloud_path(rays.start_km, rays.view, lapped)


def marched_layer(rays: Rays, way: Path | None = None) -> tuple[Marched, Path]:
    """Along the whole layer, or deeply along a part of it."""
    air = air_under_clouds(sky_above(rays.view), haze_color(rays.scene_view))
    grid, (view, air, *fields) = capture(rays.grid, [rays.view, air, *(way or layer_path(rays))])
    path = Path(*fields)

    def lit(along: Float) -> Vector:
        return lit_cloud(view, air, number("sky.contrast.steepening"), along, path)

    return marched(grid, even_layer_march(path), lit, deep=way is not None), path


def _among_the_scenery(rays: Rays) -> Path:
    """The part of the path that could end on something."""
    path, size_km = layer_path(rays), number("clouds.size_km")
    reach_km = number("stage.reach_m") / 1000 + length(rays.start_km)
    reach_km = minimum(reach_km, rays.room * number("stage.meters_per_unit") / 1000)
    summit = number("stage.summit_m") / 1000 / size_km - (number("clouds.base") - FLOOR)
    to_summit = mix(path.span, path.crossing(summit), path.heading.z > 0.0)
    span = minimum(reach_km / size_km - path.approach, to_summit)
    return path._replace(span=span, sealed=span * 0.0)


def cloud_veil() -> Geometry:
    """Drawn over the scene's own surfaces only: beyond them the sky has these clouds already."""
    rays = camera_rays(number("stage.card_rays"))
    way = _among_the_scenery(rays)
    rays = rays._replace(grid=keep(rays.grid, way.span > 1e-4))
    cloud, path = marched_layer(rays, way)
    size_km, haze = number("clouds.size_km"), haze_color(rays.scene_view)
    color = seen_from_here(cloud.color, rays.view, haze, number("sky.contrast.steepening"))
    deep = Deep(color, band_shares(cloud.opacity), cloud.moments.times(size_km))
    veil = card(rays._replace(grid=cloud.rays), deep, path.approach * size_km, _SOFTNESS_KM, 0.0)
    has_cloud = maximum(number("clouds.cover"), number("clouds.banked")) > 0.0
    is_wanted = number("altitude.reaches_base") * (1 - number("stage.clear_film"))
    return only_if(is_wanted * has_cloud, veil)
