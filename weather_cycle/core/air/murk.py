"""Air that is thick with something of its own: dust, smoke, or the valley fog round the camera."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look, Stage
from ..sky.ephemeris import direction
from ..state import State
from ..timeline.weather import KOSCHMIEDER
from .valley import Valley

_LOWEST_SINE, _DEFLECTED = 0.1, 0.5
_DIMMING_PER_DEPTH, _DEEPENING_PER_DEPTH = 0.3, 0.15
_DEEPEST_DISC, _BARE_DISC, _GLARE_LOSS, _DISC_LOSS = 5.0, 0.0035, 4.0, 0.3

_ARRIVES_AT, _FARTHEST_WALL_KM, _NEAREST_WALL_KM = 0.6, 18.0, 0.3  # of the control
_WALL_SHOWS, _ENGULFS = (0.0, 0.08), (0.52, 1.0)


class _Kind(NamedTuple):
    albedo: Array
    reddening: Array  # extinction of red, green and blue, against its mean


_FOG = _Kind(np.array([0.93, 0.97, 1.02]), np.ones(3))
_DUST = _Kind(np.array([0.8, 0.5, 0.2]), np.array([0.85, 1.0, 1.25]))
_SMOKE = _Kind(np.array([0.33, 0.275, 0.215]), np.array([0.5, 1.5, 2.2]))
_FOG_VISIBILITY_M = 130.0
_DUST_VISIBILITY_M, _DUST_DEPTH_M = 110.0, 130.0
_SMOKE_VISIBILITY_M, _SMOKE_DEPTH_M = 8000.0, 2200.0


class Murk(NamedTuple):
    per_m: float = 0.0
    depth: float = 0.0  # optical, straight up
    albedo: Array = np.ones(3)
    reddening: Array = np.ones(3)

    def beam_share(self, sine: float) -> Array:
        """Of red, green and blue: what still casts shadows."""
        return np.asarray(np.exp(self.reddening * (-_DEFLECTED * self._slant_depth(sine))))

    def disc_tint(self, sine: float) -> Array:
        """It loses its glare long before its outline. This undoes what the haze will take."""
        depth = min(self._slant_depth(sine), _DEEPEST_DISC)
        glare = mix(_BARE_DISC, 1.0, math.exp(-_GLARE_LOSS * depth))
        kept = 1 - _DISC_LOSS - (self.reddening - self.reddening.min())
        return np.asarray(glare * np.exp(kept * depth))

    def radiance(self, irradiance: Array) -> Array:
        """Of the murk itself, under this light. Its colour deepens with each scattering."""
        tint = self.albedo ** (1 + _DEEPENING_PER_DEPTH * self.depth)
        return np.asarray(irradiance / math.pi * tint / (1 + _DIMMING_PER_DEPTH * self.depth))

    def _slant_depth(self, sine: float) -> float:
        return self.depth / max(sine, _LOWEST_SINE)


class DustWall(NamedTuple):
    place_km: Array  # east and north
    turn: float  # anticlockwise from heading north
    shown: float


def murk(look: Look, stage: Stage, valley: Valley) -> Murk:
    fog_per_m = valley.inside * KOSCHMIEDER / _FOG_VISIBILITY_M
    dust_per_m = smoothstep(*_ENGULFS, look["dust"]) ** 2 * KOSCHMIEDER / _DUST_VISIBILITY_M
    smoke_per_m = look["smoke"] ** 2 * KOSCHMIEDER / _SMOKE_VISIBILITY_M
    if not fog_per_m + dust_per_m + smoke_per_m:
        return Murk()
    left = math.exp(-max(float(stage.eye_m[2]), 0.0) / (2 * _SMOKE_DEPTH_M))
    per_m = np.array([fog_per_m, dust_per_m * left, smoke_per_m * left])
    depths = per_m * [valley.overhead_m, _DUST_DEPTH_M, _SMOKE_DEPTH_M]
    albedo, reddening = np.average([_FOG, _DUST, _SMOKE], axis=0, weights=depths + 1e-12)
    return Murk(float(per_m.sum()), float(depths.sum()), albedo, reddening)


def dust_wall(state: State, look: Look, stage: Stage) -> DustWall:
    """It comes from upwind as the control rises, and has reached the camera a little past half."""
    come = min(look["dust"] / _ARRIVES_AT, 1.0)
    distance_km = mix(_FARTHEST_WALL_KM**0.5, _NEAREST_WALL_KM**0.5, come) ** 2
    place_km = stage.eye_m / 1000 + direction(state.wind_direction, 0.0) * distance_km
    turn = math.radians(180 - state.wind_direction)
    return DustWall(place_km[:2], turn, smoothstep(*_WALL_SHOWS, look["dust"]))
