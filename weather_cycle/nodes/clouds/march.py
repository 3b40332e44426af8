"""The march: each step is as long as the distance to the nearest cloud allows."""

import math
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from ..blender.channels import number
from ..builder import (
    Float,
    Port,
    Scalar,
    Vector,
    exp,
    floor,
    fract,
    log2,
    maximum,
    minimum,
    mix,
    node_group,
    repeat,
    saturate,
)
from .shape import Height, Inset, Octaves, Path, Point, cloud_distance

_OPAQUE_DEPTH = 2.6  # what still gets through is taken as none
_FULL = 1 / -math.expm1(-_OPAQUE_DEPTH)


class Progress(NamedTuple):
    height: Height
    gathered: Annotated[Float, Port("Density, summed over height")]
    scattered_at: Annotated[Float, Port("The height at which the ray will be lit")]


@node_group("Cloud Step")
def step(
    height: Height,
    gathered: Float,
    scattered_at: Float,
    entry: Point,
    heading: Vector,
    inset: Inset,
    octaves: Octaves,
    climb: Annotated[Float, Port("Height gained for each unit of distance")],
    least_stride: Annotated[Float, Port("The least share of the remaining height to cover", 0, 1)],
    shortest: Annotated[Float, Port("The least height to gain")],
    sampled_depth: Annotated[Float, Port("A random depth, at which the ray is lit")],
) -> Progress:
    """One step. It keeps a single scattering point: a mean one would land between clouds."""
    depth = number("clouds.depth")
    distance = cloud_distance(heading * height + entry, height, inset, octaves).distance
    free = distance * climb
    stride = maximum(free, (depth - height) * least_stride + shortest)
    edge = height * height * -number("clouds.crispness") - 2.6  # wispy low down
    firmness = saturate(distance * edge)
    density = firmness * firmness
    return Progress(
        height=minimum(height + stride, depth),
        gathered=density * stride + gathered,
        scattered_at=mix(scattered_at, free * 0.6 + height, gathered < density * sampled_depth),
    )


class March:
    """A march of `steps` along a path. `jitter` is a random number from 0 to 1."""

    def __init__(self, path: Path, jitter: Float, steps: int, finest_octaves: int) -> None:
        self._path, self._steps = path, steps
        # Far billows are smaller than a pixel, and would only make the horizon busy.
        fading = log2(maximum(path.approach / 5.0, 1.0)) * 0.9
        self.octaves = floor(maximum(fract(jitter * 31) + finest_octaves - fading, 1.0))
        self._unevenness = jitter * 0.6 + 0.7  # or the steps show as slices
        self._shortest = (
            path.approach * 0.003 + 26 / steps / number("clouds.density")
        ) * path.climb
        self._depth_per_gathered = number("clouds.density") / path.climb
        self._sampled_depth = (fract(jitter * 17) * 1.2 + 0.7) / self._depth_per_gathered
        self._start: tuple[Scalar, ...] = (self._shortest * jitter * 1.5, 0.0, 0.0)

    def looped(self) -> Progress:
        """In a Repeat Zone, so that EEVEE compiles one step."""
        return Progress(*repeat(self._steps, self._start, self._advance))

    def unrolled(self) -> Iterator[Progress]:
        """The progress after each step, so that Cycles can leave early."""
        state = self._start
        for index in range(self._steps):
            state = progress = self._advance(index, *state)
            yield progress

    def opacity(self, progress: Progress) -> Float:
        gaps = saturate(number("clouds.threshold") + 3.5)  # none in a closed deck, however thin
        return saturate(exp(-self._optical_depth(progress)) * (gaps * -_FULL) + _FULL)

    def is_over(self, progress: Progress) -> Float:
        through = progress.height > number("clouds.depth") * 0.999
        return maximum(self._optical_depth(progress) > _OPAQUE_DEPTH, through)

    def _optical_depth(self, progress: Progress) -> Float:
        return progress.gathered * self._depth_per_gathered

    def _advance(self, index: Scalar, *state: Scalar) -> Progress:
        """Late steps lengthen, so that the last one nears the top of the layer."""
        done = index / (self._steps - 1)
        least_stride = self._unevenness * ((done * done * 0.5 + 0.1) / (self._steps - index))
        path = self._path
        climb = path.climb * (self._unevenness * 0.6 + 0.75)
        field = (path.entry, path.heading, path.inset, self.octaves)
        return step(*state, *field, climb, least_stride, self._shortest, self._sampled_depth)
