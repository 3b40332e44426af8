"""Where the sun and the moon stand in the sky.

Astronomy Engine takes over a millisecond for both, so it is asked once for each day, and
positions in between come from a polynomial through six days. That adds under 0.001°.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import astronomy
import numpy as np

from ..arrays import Array
from ..timeline.clock import DAY_S

J2000_S = 946_728_000.0
DEGREES_AN_HOUR = 15  # of longitude, or of sidereal angle
_AU_KM = 149_597_870.7
_EARTH_RADIUS_AU = 6378.137 / _AU_KM
_POLAR_RATIO = 0.99664719
_COS_OBLIQUITY, _SIN_OBLIQUITY = 0.91748, 0.39778
_REFRACTION_HELD_DEG = -1.0  # lower down it tapers, to nothing at the nadir
_KNOT_DAYS = np.arange(-2, 4)
_TO_COEFFICIENTS = np.linalg.inv(np.vander(_KNOT_DAYS, increasing=True))


class Heavens(NamedTuple):
    """Topocentric degrees, before refraction."""

    sun_azimuth: float
    sun_elevation: float
    moon_azimuth: float
    moon_elevation: float
    moon_illuminated: float
    moon_phase: float
    sidereal_angle: float


def heavens(time_s: float, latitude: float, longitude: float) -> Heavens:
    days = (time_s - J2000_S) / DAY_S
    whole = math.floor(days)
    values = (days - whole) ** np.arange(len(_KNOT_DAYS)) @ _polynomial(whole)
    sun, moon = values[0:3], values[3:6]
    sidereal = (float(mean_sidereal_angle(days)) + float(values[6]) + longitude) % 360

    to_sun = sun - moon
    cos_phase_angle = -(to_sun @ moon) / math.sqrt((to_sun @ to_sun) * (moon @ moon))
    elongation = _ecliptic_longitude(moon) - _ecliptic_longitude(sun)
    return Heavens(
        *_horizontal(sun, sidereal, latitude),
        *_horizontal(moon, sidereal, latitude),
        moon_illuminated=float(1 + cos_phase_angle) / 2,
        moon_phase=elongation / math.tau % 1,
        sidereal_angle=sidereal,
    )


def refracted(elevation: float) -> float:
    """Apparent elevation in a standard atmosphere, by Saemundsson's formula."""
    held = max(elevation, _REFRACTION_HELD_DEG)
    lift = 1.02 / 60 / math.tan(math.radians(held + 10.3 / (held + 5.11)))
    taper = min((elevation + 90) / (_REFRACTION_HELD_DEG + 90), 1.0)
    return elevation + max(lift, 0.0) * taper


def direction(azimuth: float, elevation: float) -> Array:
    """The unit vector, as east, north and up."""
    a, e = math.radians(azimuth), math.radians(elevation)
    return np.array([math.sin(a) * math.cos(e), math.cos(a) * math.cos(e), math.sin(e)])


def mean_sidereal_angle(days: Array | float) -> Array | float:
    """Greenwich mean sidereal time in degrees, this many days after J2000."""
    return 280.46061837 + 360.98564736629 * days


@lru_cache(maxsize=4096)
def _knot(day: int) -> tuple[float, ...]:
    """Sun and moon from the Earth's centre, on the equator of date, and the sidereal residue."""
    time = astronomy.Time(float(day))
    rotation = astronomy.Rotation_EQJ_EQD(time)
    sun, moon = (
        astronomy.RotateVector(rotation, astronomy.GeoVector(body, time, True))
        for body in (astronomy.Body.Sun, astronomy.Body.Moon)
    )
    apparent = astronomy.SiderealTime(time) * DEGREES_AN_HOUR
    residue = (apparent - mean_sidereal_angle(day) + 180) % 360 - 180
    return (sun.x, sun.y, sun.z, moon.x, moon.y, moon.z, residue)


@lru_cache(maxsize=64)
def _polynomial(day: int) -> Array:
    return np.asarray(_TO_COEFFICIENTS @ np.array([_knot(day + int(k)) for k in _KNOT_DAYS]))


def _ecliptic_longitude(body: Array) -> float:
    return math.atan2(_COS_OBLIQUITY * body[1] + _SIN_OBLIQUITY * body[2], body[0])


def _horizontal(body: Array, sidereal_angle: float, latitude: float) -> tuple[float, float]:
    x, y, z = body.tolist()
    turn, lat = math.radians(sidereal_angle), math.radians(latitude)
    # The observer stands on the ellipsoid, which moves the moon by up to a degree.
    radius = _EARTH_RADIUS_AU / math.hypot(math.cos(lat), _POLAR_RATIO * math.sin(lat))
    outward = x * math.cos(turn) + y * math.sin(turn) - radius * math.cos(lat)
    polar = z - radius * _POLAR_RATIO**2 * math.sin(lat)
    east = y * math.cos(turn) - x * math.sin(turn)
    north = polar * math.cos(lat) - outward * math.sin(lat)
    up = polar * math.sin(lat) + outward * math.cos(lat)
    azimuth = math.degrees(math.atan2(east, north)) % 360
    return azimuth, math.degrees(math.atan2(up, math.hypot(east, north)))
