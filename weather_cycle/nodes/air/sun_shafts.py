"""Shafts of sun through the gaps in the clouds: the haze that they light, on a coarse card."""

from typing import NamedTuple

from ...core.clouds.cover import FLOOR
from ...core.clouds.scattering import phase
from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Vector,
    dot,
    exp,
    floor,
    maximum,
    minimum,
    mix,
    node_group,
    smoothstep,
    vector_math,
    white_noise,
)
from ..builder.geometry import capture, only_if, repeat_on
from ..builder.records import PointRecords
from ..clouds.camera_rays import camera_rays
from ..clouds.card import Deep, card
from ..clouds.depth_bands import Bands
from ..clouds.path import cloud_path
from ..clouds.shadow import down_to_the_ground
from ..clouds.shape import cloud_outline

_RAY_SHARE, _STEPS, _BLUR_ROUNDS = 0.05, 48, 3
_NEAREST_KM = (0.03, 0.26)  # the second is beyond the rain's veils, which would stop its rays
_FARTHEST_KM, _SOFTNESS_KM = 12.0, 1.5
_TAP_RISES, _EDGE = (0.06, 0.2, 0.36), (-0.04, 0.03)  # cloud units
_ANISOTROPY, _FORWARD, _EVEN = 0.6, 0.45, 0.07


class _Gathered(NamedTuple):
    front: Vector
    back: Vector
    front_moments: Vector
    back_moments: Vector


_RECORDS = PointRecords("wc_shaft", _Gathered)


@node_group("Sunlit")
def _sunlit(place_km: Vector) -> Float:
    """1 where the beam gets through, judged from the clouds' outline alone."""
    path = cloud_path(down_to_the_ground(place_km), triple("lamps.shadow_direction"), 0.0)
    heights = (number("clouds.sheet_lift") + (FLOOR + rise) for rise in _TAP_RISES)
    first, second, third = (
        cloud_outline(path.at(path.crossing(each)), path.inset) for each in heights
    )
    clear = minimum(minimum(first.distance, second.distance), third.distance)
    return smoothstep(*_EDGE, clear) * (1 - path.sealed)


def _one_of_three(index: Float) -> Vector:
    """All 0 but for the part of this number."""
    off = vector_math("ABSOLUTE", index * (1.0, 1.0, 1.0) - (0.0, 1.0, 2.0)).vector()
    return vector_math("MAXIMUM", 1 - off, 0.0).vector()


def sun_shafts() -> Geometry:
    """Steps lengthen with distance, and each sixth of them fills a band."""
    rays, per_km = camera_rays(number("stage.card_rays") * _RAY_SHARE), number("haze.shafts_per_km")
    view, start_km, now = rays.view, rays.start_km, _RECORDS.read()
    base_km = (number("clouds.base") + number("clouds.sheet_lift")) * number("clouds.size_km")
    end_km = mix(-start_km.z - 0.05, base_km - start_km.z, view.z > 0.0) / view.z
    nearest_km = mix(*_NEAREST_KM, number("rain.veils"))
    length_km = minimum(maximum(end_km - nearest_km, 0), _FARTHEST_KM)

    def advance(index: Float, grid: Geometry) -> Geometry:
        done = (index + white_noise(view).x) / _STEPS
        along_km, stride_km = done * done * length_km, done * length_km * (2 / _STEPS)
        lit = _sunlit(view * (along_km + nearest_km) + start_km)
        share = lit * stride_km * per_km * exp(-along_km * per_km)
        band = floor(index * (6 / _STEPS))
        front, back = (_one_of_three(each) * share for each in (band, band - 3))
        added = (front, back, front * along_km, back * along_km)
        return _RECORDS.written(grid, _Gathered(*(a + b for a, b in zip(added, now, strict=True))))

    grid = repeat_on(_RECORDS.cleared(rays.grid), _STEPS, advance)
    blurred = (
        Node("GeometryNodeBlurAttribute", each, _BLUR_ROUNDS, data_type="FLOAT_VECTOR")
        for each in now
    )
    grid, found = capture(grid, [each.vector() for each in blurred])
    scattering: Float = (
        phase(dot(view, triple("lamps.shadow_direction")), _ANISOTROPY, _FORWARD) + _EVEN
    )
    deep = Deep(triple("haze.shaft_light") * scattering, Bands(*found[:2]), Bands(*found[2:]))
    rays = rays._replace(grid=_RECORDS.removed(grid))
    shafts = card(rays, deep, nearest_km, _SOFTNESS_KM, 1.0)
    return only_if(per_km > 0.0, shafts)
