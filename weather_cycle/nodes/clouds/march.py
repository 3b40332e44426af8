"""The march: each step is as long as the distance to the nearest cloud allows."""

import math
from collections.abc import Callable
from typing import Annotated, NamedTuple

from ...core.clouds.cover import FLOOR
from ..blender.channels import number, triple
from ..builder import (
    Float,
    Group,
    Port,
    Scalar,
    Vector,
    dot,
    exp,
    lerp,
    linearstep,
    log2,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    repeat,
    saturate,
)
from ..builder.groups import registered
from .path import Path, leaning
from .shape import Fineness, Probe, cloud_distance, fine_cloud_distance, firmness

# Droplets mostly bend light only a little, so the sky shows through a cloud's edge. This share of
# the optical depth turns it right aside: away from the sun, and toward it.
_TURNED_SHARES, _SUNWARD_POWER = (0.2, 0.4), 6
_OPAQUE_DEPTH = 15.0  # what still gets through is taken as none
_FULL = 1 / -math.expm1(-_OPAQUE_DEPTH * _TURNED_SHARES[0])
_SHORTEST, _SHORTEST_PER_DISTANCE = 0.55, 0.04  # divided by the steps; cloud units
_SHORTEST_FREE_PATHS = 14.0
_FIRST_SHARE, _LAST_SHARE = 0.04, 0.8  # of an even stride through the span that is left
_OVERSTEP = 1.2  # of the distance to the nearest cloud, which is seldom dead ahead
_EVEN_STEP = 0.7  # with no samples to average, a step past a wisp would show as grain
_LENGTHENING = 0.25  # for each unit of optical depth: little is seen of what lies deep
_BACKING = 0.6
_UNEVENNESS = (0.75, 1.25)  # or the steps show as slices
_FIRST_LIT_TRANSMITTANCE, LAST_LIT_TRANSMITTANCE = 0.95, 0.1
_FINE_PIXELS = (0.008, 0.002)  # cloud units: in wider ones the finest billows would sparkle
_ENDLESS = 1e9
_RUN = 3  # steps in one group: Blender is slow to build a tree of many nodes


class Detail(NamedTuple):
    steps: int
    exits: tuple[int, ...]  # the steps after which Cycles may stop: whole runs
    is_fine: bool


DETAIL = {"STANDARD": Detail(36, (9, 15, 24), False), "HIGH": Detail(72, (15, 27, 45), True)}


class Progress(NamedTuple):
    along: Annotated[Float, Port("From the entry, in cloud units")]
    gathered: Annotated[Float, Port("Firmness, summed along the way")]
    scattered_at: Annotated[Float, Port("How far along the ray will be lit")]


class Pace(NamedTuple):
    free_share: Annotated[Float, Port("Of the clear distance, to cover now")]
    least_share: Annotated[Float, Port("Of the span that is left, to cover now", 0, 1)]
    shortest: Annotated[Float, Port("The least stride")]
    lit_share: Annotated[Float, Port("A random depth, at which the ray is lit")]
    fineness: Fineness


Step = Callable[[Progress, Path, Pace], Progress]


def stepped(before: Progress, span: Float, pace: Pace, here: Probe, crispness: Scalar) -> Progress:
    """It keeps a single scattering point: a mean one would land between clouds."""
    free = here.distance * pace.free_share
    stride = maximum(free, (span - before.along) * pace.least_share + pace.shortest)
    # A long stride lands deeper than the eye would see, so the point backs toward the skin.
    backed = maximum(free, -stride) * _BACKING + before.along
    is_lit_here = (before.gathered < pace.lit_share) * (free < 0.0)
    return Progress(
        along=minimum(before.along + stride, span),
        gathered=firmness(here, crispness) * stride + before.gathered,
        scattered_at=mix(before.scattered_at, backed, is_lit_here),
    )


@node_group("Cloud Step")
def plain_step(before: Progress, path: Path, pace: Pace) -> Progress:
    """One step through the low clouds."""
    here = cloud_distance(path.at(before.along), path.inset)
    return stepped(before, path.span, pace, here, number("clouds.crispness"))


@node_group("Fine Cloud Step")
def fine_step(before: Progress, path: Path, pace: Pace) -> Progress:
    """One step through the low clouds, with billows on their billows."""
    here = fine_cloud_distance(path.at(before.along), path.inset, pace.fineness)
    return stepped(before, path.span, pace, here, number("clouds.crispness"))


class March:
    """A march of `steps` along a path, through cloud of this density.

    `jitter` holds three random numbers from 0 to 1. Without it the steps are even, and each one
    in cloud says where it would be lit.
    """

    def __init__(
        self, path: Path, steps: Scalar, step: Step, density: Scalar, jitter: Vector | None = None
    ) -> None:
        self.path, self.steps, self._step, self._density = path, steps, step, density
        self._unevenness: Scalar = 1.0
        self._lit_share: Scalar = _ENDLESS
        first_share: Scalar = 0.0
        self._free_share = _EVEN_STEP if jitter is None else _OVERSTEP
        if jitter is not None:
            self._unevenness, first_share = lerp(*_UNEVENNESS, jitter.x), jitter.z
            lit_at = lerp(_FIRST_LIT_TRANSMITTANCE, LAST_LIT_TRANSMITTANCE, jitter.y)
            self._lit_share = log2(lit_at) * -math.log(2) / density
        self._fineness = linearstep(*_FINE_PIXELS, path.approach * number("stage.pixel_angle"))
        shortest = path.approach * _SHORTEST_PER_DISTANCE
        shortest += _SHORTEST_FREE_PATHS / density + _SHORTEST
        self._shortest = shortest * (self._unevenness / steps)
        self._first = self._shortest * first_share

    @property
    def deck_base(self) -> Float:
        """Where a ray that finds no cloud in a sealed deck is lit."""
        return self.path.crossing(FLOOR + number("clouds.sheet_lift"))

    @property
    def start(self) -> Progress:
        return Progress(self._first, self._first * 0.0, self.deck_base)

    def looped(self) -> Progress:
        """In a Repeat Zone, so that EEVEE compiles one step."""
        end = repeat(self.steps, self.start, lambda at, *now: self.advance(at, Progress(*now)))
        return Progress(*end)

    def optical_depth(self, progress: Progress) -> Float:
        return progress.gathered * self._density

    def opacity(self, progress: Progress) -> Float:
        key = normalize(leaning(triple("sky.key_direction")))
        sunward = saturate(dot(normalize(self.path.heading), key))
        turned = lerp(*_TURNED_SHARES, sunward**_SUNWARD_POWER)
        through = exp(self.optical_depth(progress) * -turned)
        return saturate(through * ((self.path.sealed - 1) * _FULL) + _FULL)

    def is_over(self, progress: Progress) -> Float:
        through = progress.along > self.path.span * 0.999
        return maximum(self.optical_depth(progress) > _OPAQUE_DEPTH, through)

    def advance(self, index: Float, before: Progress) -> Progress:
        """Late steps lengthen, so that the last one nears the end of the path."""
        done = index / (self.steps - 1)
        share = done * done * done * (_LAST_SHARE - _FIRST_SHARE) + _FIRST_SHARE
        least_share = (share / (-index + self.steps)) * self._unevenness
        lengthening = self._shortest * self._density * _LENGTHENING
        shortest = lengthening * before.gathered + self._shortest
        pace = (self._free_share, least_share, shortest, self._lit_share, self._fineness)
        return self._step(before, self.path, Pace(*pace))  # type: ignore[arg-type]


def layer_march(path: Path, detail: Detail, jitter: Vector) -> March:
    step = fine_step if detail.is_fine else plain_step
    return March(path, detail.steps, step, number("clouds.density"), jitter)


def unrolled(path: Path, detail: Detail, jitter: Vector) -> dict[int, Progress]:
    """The progress after so many steps, so that Cycles can leave early."""
    progress, after = layer_march(path, detail, jitter).start, {}
    for first in range(0, detail.steps, _RUN):
        progress = after[first + _RUN] = _RUNS[detail](progress, first, jitter, path)
    return after


def _run(detail: Detail) -> Group[Progress]:
    def run(
        progress: Progress,
        first: Annotated[Float, Port("The number of the first step")],
        jitter: Vector,
        path: Path,
    ) -> Progress:
        """A few steps of a march."""
        march = layer_march(path, detail, jitter)
        for index in range(_RUN):
            progress = march.advance(first + index, progress)
        return progress

    return registered(Group(f"{_RUN} of {detail.steps} Cloud Steps", run))


_RUNS = {detail: _run(detail) for detail in DETAIL.values()}
