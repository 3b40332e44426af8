"""A march in short even steps, lit all along its way, so that one ray has no grain.

It needs each ray to branch by itself, as in Geometry Nodes. A shader would light every step.
"""

from typing import NamedTuple

from ..blender.channels import number
from ..builder import Float, Vector, exp, maximum, mix
from .lit import lit_cloud
from .march import LAST_LIT_TRANSMITTANCE, March, Progress
from .path import Path

# Weights are shares of the light that the ray gathers.
_HEAVIEST_STRETCH, _LIGHTEST_STRETCH = 0.2, 0.004
_GAP = 0.03  # cloud units of clear air that end a stretch
_TINY = 1e-6


class Ray(NamedTuple):
    """Steps through cloud add up to a stretch, which is then lit at its middle."""

    height: Float
    gathered: Float
    stretch: Float  # its weight
    moment: Float  # its height, times that
    color: Vector
    weight: Float  # of all that has been lit
    is_over: Float
    is_due: Float  # whether the stretch is complete


class EvenMarch:
    def __init__(self, path: Path, steps: int, view: Vector, air: Vector) -> None:
        self._steps = steps
        self._march = March(path, steps, is_fine=True)
        self._path, self._lighting = path, (view, air, number("sky.contrast.steepening"))

    def stepped(self, ray: Ray, index: Float) -> Ray:
        march = self._march
        before = Progress(ray.height, ray.gathered, march.deck_base)
        after = march.advance(index, *before)
        left = self._light_left(after)
        weight = self._light_left(before) - left
        is_over = maximum(march.is_over(after), index > self._steps - 2)
        is_in_gap = (after.height - ray.height > self._path.climb * _GAP) * (weight < _TINY)
        has_ended = maximum(maximum(is_in_gap, is_over), left < LAST_LIT_TRANSMITTANCE + _TINY)
        # A sealed deck shows cloud even to a ray that found none.
        weight += is_over * (ray.weight < _TINY) * (number("clouds.sealed") > 0)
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

    def lit(self, ray: Ray) -> Ray:
        color = lit_cloud(*self._lighting, ray.moment / ray.stretch, *self._path)
        none = ray.stretch * 0.0
        lit = ray._replace(color=color * ray.stretch + ray.color, weight=ray.weight + ray.stretch)
        return lit._replace(stretch=none, moment=none, is_due=none)

    def cloud(self, ray: Ray) -> tuple[Vector, Float]:
        """Its colour times its opacity, and its opacity."""
        opacity = self._march.opacity(Progress(ray.height, ray.gathered, ray.height))
        return ray.color * (opacity / ray.weight), opacity

    def _light_left(self, progress: Progress) -> Float:
        return maximum(exp(-self._march.optical_depth(progress)), LAST_LIT_TRANSMITTANCE)
