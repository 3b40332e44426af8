"""A march in short even steps, lit all along its way, so that one ray has no grain.

It needs each ray to branch by itself, as in Geometry Nodes. A shader would light every step.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..blender.channels import number
from ..builder import Float, Geometry, Vector, exp, maximum, mix, node_group
from ..builder.geometry import capture, repeat_on
from ..builder.records import PointRecords
from .depth_bands import Bands, band_shares
from .march import LAST_LIT_TRANSMITTANCE, March, Progress, fine_step
from .path import Path

# Weights are shares of the light that the ray gathers.
_HEAVIEST_STRETCH, _LIGHTEST_STRETCH = 0.2, 0.004
_GAP = 0.03  # cloud units of clear air that end a stretch
_RUN = 4  # steps between lightings, which are slow to set going. A ray that is due waits.
_TINY = 1e-6


class Ray(NamedTuple):
    """Steps through cloud add up to a stretch, which is then lit at its middle."""

    along: Float
    gathered: Float
    stretch: Float  # its weight
    moment: Float  # how far along it lies, times that
    color: Vector
    weight: Float  # of all that has been lit
    is_over: Float
    is_due: Float  # whether the stretch is complete
    front_moments: Vector  # as in `Bands`
    back_moments: Vector


class Marched(NamedTuple):
    rays: Geometry
    color: Vector  # not multiplied by the opacity
    opacity: Float
    moments: Bands  # from the entry, in cloud units


_RAYS = PointRecords("wc_ray", Ray)
_PROGRESS = PointRecords("wc_progress", Progress)


def even_layer_march(path: Path) -> March:
    return March(path, number("stage.card_steps"), fine_step, number("clouds.density"))


def marched(rays: Geometry, march: March, lit: Callable[[Float], Vector], *, deep: bool) -> Marched:
    """`lit` gives the colour so far along. A `deep` march also notes where the cloud lies."""
    ray = _RAYS.read()

    def run(number: Float, rays: Geometry) -> Geometry:
        def step(index: Float, rays: Geometry) -> Geometry:
            following = _stepped(march, ray, number * _RUN + index, deep)
            return _RAYS.written(rays, following, where=1 - maximum(ray.is_over, ray.is_due))

        rays = repeat_on(rays, _RUN, step)
        return _RAYS.written(rays, _with_light(ray, lit(ray.moment / ray.stretch)), ray.is_due)

    rays = repeat_on(_RAYS.cleared(rays), march.steps / _RUN, run)
    opacity = march.opacity(Progress(ray.along, ray.gathered, ray.along))
    found: list[Float | Vector] = [ray.color / ray.weight, opacity * (ray.weight > 0.0)]
    found += [ray.front_moments, ray.back_moments] if deep else []
    rays, (color, opacity, *moments) = capture(rays, found)
    return Marched(_RAYS.removed(rays), color, opacity, Bands(*(moments or (color, color))))


def hidden(rays: Geometry, march: March) -> tuple[Geometry, Float]:
    """The opacity alone."""
    now = _PROGRESS.read()

    def advance(index: Float, rays: Geometry) -> Geometry:
        return _PROGRESS.written(rays, march.advance(index, now), where=1 - march.is_over(now))

    rays = repeat_on(_PROGRESS.cleared(rays), march.steps, advance)
    rays, (opacity,) = capture(rays, [march.opacity(now)])
    return _PROGRESS.removed(rays), opacity


def _stepped(march: March, ray: Ray, index: Float, deep: bool) -> Ray:
    before = Progress(ray.along, ray.gathered, march.deck_base)
    after = march.advance(index, before)
    is_over = maximum(march.is_over(after), index > march.steps - 1.5)
    depths = map(march.optical_depth, (before, after))
    following = _gathering(ray, after, *depths, is_over, march.path.sealed)
    if not deep:
        return following
    middle = (before.along + after.along) * 0.5
    was, now = (band_shares(march.opacity(each)) for each in (before, after))
    return following._replace(
        front_moments=(now.front - was.front) * middle + ray.front_moments,
        back_moments=(now.back - was.back) * middle + ray.back_moments,
    )


@node_group("Gather a Stretch")
def _gathering(
    ray: Ray, after: Progress, depth: Float, next_depth: Float, is_done: Float, sealed: Float
) -> Ray:
    """Adds a step to the ray's stretch, and says whether that is now due to be lit."""
    was_left, left = (maximum(exp(-each), LAST_LIT_TRANSMITTANCE) for each in (depth, next_depth))
    weight = was_left - left
    is_in_gap = (after.along - ray.along > _GAP) * (weight < _TINY)
    has_ended = maximum(maximum(is_in_gap, is_done), left < LAST_LIT_TRANSMITTANCE + _TINY)
    # A sealed deck shows cloud even to a ray that found none.
    weight += is_done * (ray.weight < _TINY) * (sealed > 0)
    is_due = ray.stretch + weight > mix(_HEAVIEST_STRETCH, _LIGHTEST_STRETCH, has_ended)
    kept = maximum(is_due, 1 - has_ended)
    return ray._replace(
        along=after.along,
        gathered=after.gathered,
        stretch=(ray.stretch + weight) * kept,
        moment=(after.scattered_at * weight + ray.moment) * kept,
        is_over=is_done,
        is_due=is_due,
    )


def _with_light(ray: Ray, color: Vector) -> Ray:
    none = ray.stretch * 0.0
    lit = ray._replace(color=color * ray.stretch + ray.color, weight=ray.weight + ray.stretch)
    return lit._replace(stretch=none, moment=none, is_due=none)
