"""The march: each step is as long as the distance to the nearest cloud allows."""

from collections.abc import Iterator
from typing import NamedTuple

from ..builder import (
    Float,
    Scalar,
    Vector,
    clamp,
    exp,
    floor,
    fract,
    log2,
    madd,
    maximum,
    minimum,
    mix,
    node_group,
    repeat,
)
from ..channels import number
from .shape import Octaves, Path, Point, Threshold, cloud_distance


class Progress(NamedTuple):
    travelled: Float
    transmittance: Float
    scattered_at: Float


@node_group("Cloud Step")
def step(
    travelled: Float,
    transmittance: Float,
    scattered_at: Float,
    entry: Point,
    heading: Vector,
    span: Float,
    threshold: Threshold,
    octaves: Octaves,
    hurry: Float,
    shortest: Float,
    pick: Float,
) -> Progress:
    """One step. It keeps the place where the transmittance falls through `pick`."""
    point = madd(heading, travelled, entry)
    distance = cloud_distance(point, threshold, octaves).distance
    stride = maximum(distance * 1.15, madd(span - travelled, hurry, shortest))
    hardness = madd(point.z, -number("clouds.crispness"), -3.3)  # wispy low down, crisp on top
    density = clamp(distance, hardness)
    after = exp(density * density * stride * -number("clouds.density")) * transmittance
    surface = minimum(travelled + distance + 0.06, travelled)
    crossing = transmittance > maximum(after + 0.004, pick)
    return Progress(minimum(travelled + stride, span), after, mix(scattered_at, surface, crossing))


class March:
    """A march of `steps` along a path. `jitter` is a random number from 0 to 1."""

    def __init__(self, path: Path, jitter: Float, steps: int, finest_octaves: int) -> None:
        self.path, self._steps = path, steps
        # Far billows are smaller than a pixel, and would only make the horizon busy.
        fading = log2(maximum(path.approach / 3.0, 1.0)) * 0.8
        self.octaves = floor(maximum(finest_octaves - fading + fract(jitter * 31), 1.0))
        self._shortest = madd(path.approach, 0.002, 0.015)
        self._hurry = madd(jitter, 0.6, 0.7)
        self._pick = madd(fract(jitter * 17), 0.8, 0.1)
        self._start: tuple[Scalar, ...] = (self._shortest * jitter * 2, 1.0, 0.0)

    def looped(self) -> Progress:
        """In a Repeat Zone, so that EEVEE compiles one step."""
        return Progress(*repeat(self._steps, self._start, self._advance))

    def unrolled(self) -> Iterator[Progress]:
        """The progress after each step, so that Cycles can leave early."""
        state = self._start
        for index in range(self._steps):
            state = progress = self._advance(index, *state)
            yield progress

    def _advance(self, index: Scalar, *state: Scalar) -> Progress:
        """Late steps hurry, so that the last one reaches the top of the layer."""
        done = index / (self._steps - 1)
        hurry = self._hurry * ((done * done * 0.6 + 0.06) / (self._steps - index))
        entry, heading, span, _, threshold = self.path
        return step(
            *state, entry, heading, span, threshold, self.octaves, hurry, self._shortest, self._pick
        )
