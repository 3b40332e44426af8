"""Physical light from the sun, the moon and the night sky, in lux."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from ..timeline.weather import cloud_transmission
from .ephemeris import refracted
from .table import (
    LUMINANCE,
    SUN_ELEVATIONS_DEG,
    beam_transmittance,
    between,
    level_irradiance,
    sky_table,
    slice_position,
)

SUN_LUX = 128_000.0  # above the air
FULL_MOON_LUX = 0.34
NIGHT_SKY_LUX = 0.001  # stars and airglow
# The table's isotropic scattering overfills twilight; this brings it to the measured curve.
_TWILIGHT_CORRECTION, _TWILIGHT_DEG = 0.55, (0.0, -4.0)
_BEAM_RISES_DEG = (0.0, 2.5)


class Daylight(NamedTuple):
    """What one body gives under a clear sky, for each lux that it gives above the air."""

    beam: Array  # RGB on a surface that faces it
    sky: float  # on level ground, from the sky that it lights
    sky_color: Array  # of that light, with a luminance of 1
    level: float  # beam and sky together on level ground
    slice: float  # its place in the sky table


@lru_cache(maxsize=8)
def daylight(elevation: float) -> Daylight:
    log_irradiance, colors = _slices()
    position = slice_position(elevation)
    sky = math.exp(between(log_irradiance, position))
    sky *= math.exp(min(elevation - SUN_ELEVATIONS_DEG[0], 0.0))  # on past the table's end
    sky *= 1 - (1 - _TWILIGHT_CORRECTION) * smoothstep(*_TWILIGHT_DEG, elevation)
    apparent = refracted(elevation)
    beam = beam_transmittance(apparent) * smoothstep(*_BEAM_RISES_DEG, elevation)
    level = sky + float(beam @ LUMINANCE) * math.sin(math.radians(apparent))
    return Daylight(beam, sky, between(colors, position), level, position)


def moon_lux(illuminated: float) -> float:
    """Above the air, by Allen's phase law: a half moon gives a tenth of a full one."""
    phase_angle = math.degrees(math.acos(min(max(2 * illuminated - 1, -1.0), 1.0)))
    magnitudes = 0.026 * phase_angle + 4e-9 * phase_angle**4
    return float(FULL_MOON_LUX * 10 ** (-0.4 * magnitudes))


def clear_lux(sun_elevation: float, moon_elevation: float, moon_illuminated: float) -> float:
    moonlight = moon_lux(moon_illuminated) * daylight(moon_elevation).level
    return SUN_LUX * daylight(sun_elevation).level + moonlight + NIGHT_SKY_LUX


def level_lux(
    sun_elevation: float, moon_elevation: float, moon_illuminated: float, cover: float, rain: float
) -> float:
    clear = clear_lux(sun_elevation, moon_elevation, moon_illuminated)
    return clear * float(cloud_transmission(cover, rain))


@cache
def _slices() -> tuple[Array, Array]:
    table = sky_table()
    return np.log(table.irradiance), level_irradiance(table.radiance)
