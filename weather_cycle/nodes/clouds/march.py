"""The march: each step is as long as the distance to the nearest cloud allows."""

import math
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from ...core.clouds.cover import FLOOR
from ..blender.channels import number
from ..builder import (
    Float,
    Group,
    Port,
    Scalar,
    Vector,
    exp,
    lerp,
    log2,
    maximum,
    minimum,
    mix,
    repeat,
    saturate,
)
from ..builder.groups import registered
from .path import Path
from .shape import Drying, Inset, Point, Probe, cloud_distance, fine_cloud_distance, firmness

_OPAQUE_DEPTH = 3.5  # what still gets through is taken as none
_FULL = 1 / -math.expm1(-_OPAQUE_DEPTH)
_SHORTEST, _SHORTEST_PER_DISTANCE = 0.55, 0.04  # divided by the steps; cloud units
_SHORTEST_FREE_PATHS = 14.0
_FIRST_SHARE, _LAST_SHARE = 0.04, 0.8  # of an even stride through the height that is left
_OVERSTEP = 1.2  # of the distance to the nearest cloud, which is seldom dead ahead
_BACKING = 0.45
_UNEVENNESS = (0.75, 1.25)  # or the steps show as slices
_LIT_AT_TRANSMITTANCE = (0.85, 0.2)


class Progress(NamedTuple):
    height: Annotated[Float, Port("In the layer, in cloud units")]
    gathered: Annotated[Float, Port("Firmness, summed over height")]
    scattered_at: Annotated[Float, Port("The height at which the ray will be lit")]


def _step(name: str, distance_to_cloud: Group[Probe]) -> Group[Progress]:
    def step(
        height: Float,
        gathered: Float,
        scattered_at: Float,
        entry: Point,
        heading: Vector,
        climb: Float,
        inset: Inset,
        drying: Drying,
        least_share: Annotated[Float, Port("Of the remaining height, to cover now", 0, 1)],
        shortest: Annotated[Float, Port("The least height to gain")],
        lit_share: Annotated[Float, Port("A random depth, at which the ray is lit")],
    ) -> Progress:
        """One step. It keeps a single scattering point: a mean one would land between clouds."""
        depth = number("clouds.depth")
        here = distance_to_cloud(heading * height + entry, inset, drying)
        free = here.distance * (climb * _OVERSTEP)
        stride = maximum(free, (depth - height) * least_share + shortest)
        # A long stride lands deeper than the eye would see, so the point backs toward the skin.
        backed = maximum(free, -stride) * _BACKING + height
        return Progress(
            height=minimum(height + stride, depth),
            gathered=firmness(here) * stride + gathered,
            scattered_at=mix(scattered_at, backed, (gathered < lit_share) * (free < 0.0)),
        )

    return registered(Group(name, step))


_STEP, _FINE_STEP = (
    _step("Cloud Step", cloud_distance),
    _step("Fine Cloud Step", fine_cloud_distance),
)


class March:
    """A march of `steps` along a path. `jitter` holds three random numbers from 0 to 1."""

    def __init__(self, path: Path, jitter: Vector, steps: int, is_fine: bool) -> None:
        self._step = _FINE_STEP if is_fine else _STEP
        self._path, self._steps = path, steps
        self._unevenness = lerp(*_UNEVENNESS, jitter.x)
        free_paths = _SHORTEST_FREE_PATHS / number("clouds.density")
        shortest = path.approach * _SHORTEST_PER_DISTANCE + (free_paths + _SHORTEST)
        self._shortest = shortest * path.climb * (self._unevenness / steps)
        self._depth_per_gathered = number("clouds.density") / path.climb
        lit_depth = log2(lerp(*_LIT_AT_TRANSMITTANCE, jitter.y)) * -math.log(2)
        self._lit_share = lit_depth / self._depth_per_gathered
        deck_base = FLOOR + number("clouds.sheet_lift")
        self._start: tuple[Scalar, ...] = (self._shortest * jitter.z, 0.0, deck_base)

    def looped(self) -> Progress:
        """In a Repeat Zone, so that EEVEE compiles one step."""
        return Progress(*repeat(self._steps, self._start, self._advance))

    def unrolled(self) -> Iterator[Progress]:
        """The progress after each step, so that Cycles can leave early."""
        state = self._start
        for index in range(self._steps):
            state = progress = self._advance(index, *state)
            yield progress

    def optical_depth(self, progress: Progress) -> Float:
        return progress.gathered * self._depth_per_gathered

    def opacity(self, progress: Progress) -> Float:
        through = exp(-self.optical_depth(progress))
        return saturate(through * ((number("clouds.sealed") - 1) * _FULL) + _FULL)

    def is_over(self, progress: Progress) -> Float:
        through = progress.height > number("clouds.depth") * 0.999
        return maximum(self.optical_depth(progress) > _OPAQUE_DEPTH, through)

    def _advance(self, index: Scalar, *state: Scalar) -> Progress:
        """Late steps lengthen, so that the last one nears the top of the layer."""
        done, path = index / (self._steps - 1), self._path
        share = (done * done * done * (_LAST_SHARE - _FIRST_SHARE) + _FIRST_SHARE) / (
            self._steps - index
        )
        field = (path.entry, path.heading, path.climb, path.inset, path.drying)
        return self._step(*state, *field, self._unevenness * share, self._shortest, self._lit_share)
