"""The march: each step is as long as the distance to the nearest cloud allows."""

import math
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
    normalize,
    repeat,
    saturate,
)
from ..builder.groups import registered
from .path import Path, leaning
from .shape import (
    Drying,
    Fineness,
    Inset,
    Point,
    cloud_distance,
    fine_cloud_distance,
    firmness,
)

# Droplets mostly bend light only a little, so the sky shows through a cloud's edge. This share of
# the optical depth turns it right aside: away from the sun, and toward it.
_TURNED_SHARES, _SUNWARD_POWER = (0.2, 0.4), 6
_OPAQUE_DEPTH = 15.0  # what still gets through is taken as none
_FULL = 1 / -math.expm1(-_OPAQUE_DEPTH * _TURNED_SHARES[0])
_SHORTEST, _SHORTEST_PER_DISTANCE = 0.55, 0.04  # divided by the steps; cloud units
_SHORTEST_FREE_PATHS = 14.0
_FIRST_SHARE, _LAST_SHARE = 0.04, 0.8  # of an even stride through the height that is left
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
    even_steps: int
    rays_per_pixel: float  # on the plate


DETAIL = {
    "STANDARD": Detail(36, (9, 15, 24), False, even_steps=72, rays_per_pixel=1),
    "HIGH": Detail(72, (15, 27, 45), True, even_steps=144, rays_per_pixel=2),
}


class Progress(NamedTuple):
    height: Annotated[Float, Port("In the layer, in cloud units")]
    gathered: Annotated[Float, Port("Firmness, summed over height")]
    scattered_at: Annotated[Float, Port("The height at which the ray will be lit")]


def _step(name: str, is_fine: bool) -> Group[Progress]:
    def step(
        height: Float,
        gathered: Float,
        scattered_at: Float,
        entry: Point,
        heading: Vector,
        free_climb: Annotated[Float, Port("Height to gain for each unit of clear distance")],
        inset: Inset,
        drying: Drying,
        fineness: Fineness,
        least_share: Annotated[Float, Port("Of the remaining height, to cover now", 0, 1)],
        shortest: Annotated[Float, Port("The least height to gain")],
        lit_share: Annotated[Float, Port("A random depth, at which the ray is lit")],
    ) -> Progress:
        """One step. It keeps a single scattering point: a mean one would land between clouds."""
        depth = number("clouds.depth")
        at = (heading * height + entry, inset, drying)
        here = fine_cloud_distance(*at, fineness) if is_fine else cloud_distance(*at)
        free = here.distance * free_climb
        stride = maximum(free, (depth - height) * least_share + shortest)
        # A long stride lands deeper than the eye would see, so the point backs toward the skin.
        backed = maximum(free, -stride) * _BACKING + height
        return Progress(
            height=minimum(height + stride, depth),
            gathered=firmness(here) * stride + gathered,
            scattered_at=mix(scattered_at, backed, (gathered < lit_share) * (free < 0.0)),
        )

    return registered(Group(name, step))


_STEP, _FINE_STEP = _step("Cloud Step", False), _step("Fine Cloud Step", True)


class March:
    """A march of `steps` along a path.

    `jitter` holds three random numbers from 0 to 1. Without it the steps are even, and each one
    in cloud says where it would be lit.
    """

    def __init__(self, path: Path, steps: int, is_fine: bool, jitter: Vector | None = None) -> None:
        self._step = _FINE_STEP if is_fine else _STEP
        self._path, self._steps, self._jitter = path, steps, jitter
        self._depth_per_gathered = number("clouds.density") / path.climb
        self._unevenness: Scalar = 1.0
        self._lit_share: Scalar = _ENDLESS
        first_share: Scalar = 0.0
        self._free_climb = path.climb * (_EVEN_STEP if jitter is None else _OVERSTEP)
        if jitter is not None:
            self._unevenness, first_share = lerp(*_UNEVENNESS, jitter.x), jitter.z
            lit_at = lerp(_FIRST_LIT_TRANSMITTANCE, LAST_LIT_TRANSMITTANCE, jitter.y)
            self._lit_share = log2(lit_at) * -math.log(2) / self._depth_per_gathered
        self._fineness = linearstep(*_FINE_PIXELS, path.approach * number("stage.pixel_angle"))
        free_paths = _SHORTEST_FREE_PATHS / number("clouds.density")
        shortest = path.approach * _SHORTEST_PER_DISTANCE + (free_paths + _SHORTEST)
        self._shortest = shortest * path.climb * (self._unevenness / steps)
        self.deck_base = FLOOR + number("clouds.sheet_lift")
        self._start: tuple[Scalar, ...] = (self._shortest * first_share, 0.0, self.deck_base)

    def looped(self) -> Progress:
        """In a Repeat Zone, so that EEVEE compiles one step."""
        return Progress(*repeat(self._steps, self._start, self.advance))

    def unrolled(self) -> dict[int, Progress]:
        """The progress after so many steps, so that Cycles can leave early."""
        run, state, after = _RUNS[self._steps], self._start, {}
        for first in range(0, self._steps, _RUN):
            state = after[first + _RUN] = run(*state, first, self._jitter, *self._path)
        return after

    def optical_depth(self, progress: Progress) -> Float:
        return progress.gathered * self._depth_per_gathered

    def opacity(self, progress: Progress) -> Float:
        key = normalize(leaning(triple("sky.key_direction")))
        sunward = saturate(dot(normalize(self._path.heading), key))
        turned = lerp(*_TURNED_SHARES, sunward**_SUNWARD_POWER)
        through = exp(self.optical_depth(progress) * -turned)
        return saturate(through * ((number("clouds.sealed") - 1) * _FULL) + _FULL)

    def is_over(self, progress: Progress) -> Float:
        through = progress.height > number("clouds.depth") * 0.999
        return maximum(self.optical_depth(progress) > _OPAQUE_DEPTH, through)

    def advance(
        self, index: Scalar, height: Scalar, gathered: Scalar, scattered_at: Scalar
    ) -> Progress:
        """Late steps lengthen, so that the last one nears the top of the layer."""
        done, path = index / (self._steps - 1), self._path
        share = done * done * done * (_LAST_SHARE - _FIRST_SHARE) + _FIRST_SHARE
        least_share = self._unevenness * (share / (self._steps - index))
        lengthening = self._shortest * self._depth_per_gathered * _LENGTHENING
        way = (path.entry, path.heading, self._free_climb, path.inset, path.drying, self._fineness)
        pace = (least_share, lengthening * gathered + self._shortest, self._lit_share)
        return self._step(height, gathered, scattered_at, *way, *pace)


def _run(detail: Detail) -> Group[Progress]:
    def run(
        height: Float,
        gathered: Float,
        scattered_at: Float,
        first: Annotated[Float, Port("The number of the first step")],
        jitter: Vector,
        entry: Point,
        heading: Vector,
        climb: Float,
        approach: Float,
        inset: Inset,
        drying: Drying,
    ) -> Progress:
        """A few steps of a march."""
        path = Path(entry, heading, climb, approach, inset, drying)
        march = March(path, detail.steps, detail.is_fine, jitter)
        progress = Progress(height, gathered, scattered_at)
        for index in range(_RUN):
            progress = march.advance(first + index, *progress)
        return progress

    return registered(Group(f"{_RUN} of {detail.steps} Cloud Steps", run))


_RUNS = {detail.steps: _run(detail) for detail in DETAIL.values()}
