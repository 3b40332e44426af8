"""The near side of the moon, painted from the places and sizes of its seas and bright craters."""

import numpy as np

from ..arrays import Array, smoothstep
from .stars import unit_vector

SIZE = 192

# Selenographic east longitude, latitude, radius in degrees, and darkness.
_SEAS = (
    (-16, 34, 17, 0.85),  # Imbrium
    (17.5, 27, 11, 0.9),  # Serenitatis
    (29, 9, 12, 1.0), (38, 9, 7, 1.0),  # Tranquillitatis
    (59, 17, 8.5, 1.0),  # Crisium
    (51, -4, 9, 0.85), (52, -14, 6, 0.8),  # Fecunditatis
    (35, -15, 5.5, 0.8), (27, -4, 4, 0.7),  # Nectaris and Asperitatis
    (-16, -20, 10, 0.8), (-23, -9, 8, 0.8),  # Nubium and Cognitum
    (-39, -24, 6.5, 0.95),  # Humorum
    (-57, 22, 17, 0.95), (-50, 2, 13, 0.95), (-58, 42, 10, 0.8), (-39, -7, 8, 0.85),  # Procellarum
    (-30, 8, 9, 0.65), (-9, 11, 5, 0.85), (1, 2, 4, 0.7), (4, 13, 4.5, 0.9),  # Insularum to Vaporum
    (-32, 58, 5, 0.6), (-14, 60, 4, 0.6), (2, 57, 4, 0.6), (18, 56, 4.5, 0.6),  # Frigoris
    (30, 38, 5, 0.5), (-9, 51.6, 1.7, 1.0), (-68, -5, 3, 1.0),  # Somniorum, Plato, Grimaldi
)  # fmt: skip
# Longitude, latitude, and how far the rays reach in degrees.
_CRATERS = ((-11, -43, 24), (-20, 10, 9), (-38, 8, 5), (-47, 24, 3.5), (47, 16, 4), (54, -32, 8))

_ARBITRARY_SEED = 1969
_BROADEST_MOTTLE = 0.03  # cycles a pixel
_SHORE_WANDER_DEG, _SHORE_INSIDE_DEG, _SHORE_OUTSIDE_DEG = 1.3, 1.2, 2.2
_HIGHLAND_ALBEDO, _MOTTLING, _SEA_DARKENING = 0.85, 0.075, 0.6
_CRATER_RADIUS_DEG, _CRATER_ALBEDO = 2.0, 0.3
_RAYS, _RAY_ALBEDO, _EJECTA_ALBEDO = 48, 0.3, 0.12
_FAINT_RAY_BIAS = 3


def moon_face() -> Array:
    """Relative albedo of the disc, north up, as it is seen from the Earth."""
    across = (np.arange(SIZE) + 0.5) / SIZE * 2 - 1
    east, north = np.meshgrid(across, across)
    surface = np.stack([np.sqrt(np.maximum(1 - east**2 - north**2, 0)), east, north], axis=-1)
    surface /= np.linalg.norm(surface, axis=-1, keepdims=True)
    rng = np.random.default_rng(_ARBITRARY_SEED)

    def mottling(slope: float) -> Array:
        frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(SIZE), np.fft.fftfreq(SIZE)))
        white = np.fft.fft2(rng.normal(size=(SIZE, SIZE)))
        spectrum = white * (frequency + _BROADEST_MOTTLE) ** -slope
        field = np.fft.ifft2(spectrum).real
        return np.asarray((field - field.mean()) / field.std())

    def degrees_from(longitude: float, latitude: float) -> Array:
        cosines = np.clip(surface @ unit_vector(longitude, latitude), -1, 1)
        return np.asarray(np.degrees(np.arccos(cosines)))

    wander, dark = _SHORE_WANDER_DEG * mottling(slope=2.0), np.zeros((SIZE, SIZE))
    for longitude, latitude, radius, darkness in _SEAS:
        shore = (radius + _SHORE_OUTSIDE_DEG, radius - _SHORE_INSIDE_DEG)
        inside = smoothstep(*shore, degrees_from(longitude, latitude) + wander)
        dark = np.maximum(dark, darkness * inside)
    albedo = (1 - _SEA_DARKENING * dark) * (_HIGHLAND_ALBEDO + _MOTTLING * mottling(slope=1.4))
    for longitude, latitude, reach in _CRATERS:
        centre = unit_vector(longitude, latitude)
        bearing = np.arctan2(north - centre[2], east - centre[1])
        strengths = rng.random(_RAYS) ** _FAINT_RAY_BIAS
        rays = np.interp(bearing, np.linspace(-np.pi, np.pi, _RAYS), strengths)
        distance = degrees_from(longitude, latitude)
        crater = _CRATER_ALBEDO * np.exp(-((distance / _CRATER_RADIUS_DEG) ** 2))
        albedo += crater + (_EJECTA_ALBEDO + _RAY_ALBEDO * rays) * np.exp(-distance / reach)
    return np.asarray(albedo)
