"""Moist convection over warm ground: Boussinesq flow that carries heat and water.

The box tiles sideways. Arrays run x, y, z, and each wind sits on its cell's far face.
"""

from collections.abc import Iterator

import numba
import numpy as np
from scipy import fft, ndimage

from weather_cycle.core.arrays import Array
from weather_cycle.core.patterns import gaussian_field

WARMTH, WATER = 3, 4  # after the three winds: liquid potential temperature in K, and g/kg
GROUND_K, GRAVITY_M_S2 = 299.0, 9.81

# A trade-wind sounding, with a low inversion.
_HEIGHTS_M = (0, 700, 900, 1500, 1850, 2400)
_WARMTH_K = (0, 0, 0.7, 3.9, 8.5, 14.0)
_WATER_G_KG = (15.5, 15.1, 13.4, 10.6, 6.0, 4.0)
_SHEAR_PER_S = 0.0012
_CLIMATE_S = 900.0  # each level's mean returns to the sounding in this time
_GROUND_WARMTH_K, _GROUND_WATER_G_KG, _GROUND_FLICKER = 0.24, 0.5, 0.5
_PATCHINESS, _PATCH_CYCLES = 0.4, 10.0
_MIXING, _MOST_MIXING = 0.035, 0.12  # Smagorinsky's constant squared, and what stays stable
_SPONGE_M, _SPONGE_S = 250.0, 60.0  # soaks up waves under the lid
_LATENT_K, _VAPOUR_LIFT_K = 2.1, 0.18  # buoyancy, for each g/kg


@numba.njit(cache=True, fastmath=True, parallel=True)  # type: ignore[untyped-decorator]
def _advect(air: Array, cells: Array, moved: Array, bounds: Array, result: Array) -> None:
    """MacCormack's scheme, in two calls. Given `moved`, it takes out the first call's error."""
    side, _, levels, parts = air.shape
    is_second = moved is not air
    sign = np.float32(1 if is_second else -1)
    for i in numba.prange(side):
        for j in range(side):
            for k in range(levels):
                x = i + side + sign * cells[i, j, k, 0]
                y = j + side + sign * cells[i, j, k, 1]
                z = min(max(k + sign * cells[i, j, k, 2], 0.0), levels - 1.001)
                u, v, w = np.float32(x - int(x)), np.float32(y - int(y)), np.float32(z - int(z))
                west, south, low = int(x) % side, int(y) % side, int(z)
                east, north = (west + 1) % side, (south + 1) % side
                for part in range(parts):
                    a, b = moved[west, south, low, part], moved[west, south, low + 1, part]
                    c, d = moved[west, north, low, part], moved[west, north, low + 1, part]
                    e, f = moved[east, south, low, part], moved[east, south, low + 1, part]
                    g, h = moved[east, north, low, part], moved[east, north, low + 1, part]
                    near, far = a + (b - a) * w, e + (f - e) * w
                    near += (c + (d - c) * w - near) * v
                    far += (g + (h - g) * w - far) * v
                    value = near + (far - near) * u
                    if is_second:
                        value = moved[i, j, k, part] + (air[i, j, k, part] - value) / 2
                        least, most = bounds[i, j, k, part, 0], bounds[i, j, k, part, 1]
                        value = min(max(value, least), most)
                    else:
                        bounds[i, j, k, part, 0] = min(a, b, c, d, e, f, g, h)
                        bounds[i, j, k, part, 1] = max(a, b, c, d, e, f, g, h)
                    result[i, j, k, part] = value


@numba.njit(cache=True, fastmath=True, parallel=True)  # type: ignore[untyped-decorator]
def _mix(air: Array, cells: Array, result: Array) -> None:
    """Eddies too small for the cells stir the air where it shears. Without them it turns ragged."""
    side, _, levels, parts = air.shape
    for i in numba.prange(side):
        for j in range(side):
            west, east, south, north = i - 1, (i + 1) % side, j - 1, (j + 1) % side
            for k in range(levels):
                low, high, shear = max(k - 1, 0), min(k + 1, levels - 1), 0.0
                for n in range(3):
                    here = cells[i, j, k, n]
                    shear += (cells[west, j, k, n] - here) ** 2 + (cells[east, j, k, n] - here) ** 2
                    shear += (cells[i, south, k, n] - here) ** 2
                    shear += (cells[i, north, k, n] - here) ** 2
                share = min(_MIXING * np.sqrt(shear), _MOST_MIXING)
                for n in range(parts):
                    around = air[west, j, k, n] + air[east, j, k, n] + air[i, j, low, n]
                    around += air[i, south, k, n] + air[i, north, k, n] + air[i, j, high, n]
                    result[i, j, k, n] = air[i, j, k, n] + share * (around - 6 * air[i, j, k, n])


def _heights_m(levels: int, cell_m: float) -> Array:
    return np.asarray((np.arange(levels, dtype=np.float32) + 0.5) * cell_m)


def _sounding(heights_m: Array) -> Array:
    columns = [np.interp(heights_m, _HEIGHTS_M, each) for each in (_WARMTH_K, _WATER_G_KG)]
    return np.stack(columns, axis=-1).astype(np.float32)


def excess_water(air: Array, cell_m: float) -> Array:
    """Above saturation, in g/kg: liquid where it is positive."""
    pressure_hpa = 1015 * np.exp(-_heights_m(air.shape[2], cell_m) / 8600)
    kelvin = (air[..., WARMTH] + GROUND_K) * (pressure_hpa / 1000) ** 0.286
    vapour_hpa = 6.112 * np.exp(17.67 * (kelvin - 273.15) / (kelvin - 29.65))  # Magnus's formula
    saturated = vapour_hpa * (634 / pressure_hpa)
    return np.asarray((air[..., WATER] - saturated) / (1 + 0.155 * saturated))  # condensing warms


def still_air(side: int, levels: int, cell_m: float) -> Array:
    air, heights_m = np.zeros((side, side, levels, 5), np.float32), _heights_m(levels, cell_m)
    air[..., 0] = _SHEAR_PER_S * (heights_m - _HEIGHTS_M[2])
    air[..., WARMTH:] = _sounding(heights_m)
    return air


def refined(air: Array, dice: np.random.Generator) -> Array:
    """On cells half the size, with small eddies seeded in the updraughts."""
    for axis, mode in enumerate(("wrap", "wrap", "nearest")):
        air = ndimage.correlate1d(air.repeat(2, axis), [0.25, 0.5, 0.25], axis, mode=mode)
    stirring = 0.3 * np.minimum(abs(air[..., 2:3]), 1)
    air[..., :3] += stirring * dice.standard_normal(air[..., :3].shape, np.float32)
    return air


def _project(air: Array, laplacian: Array) -> None:
    """Take the divergence out of the wind."""
    divergence = sum(air[..., n] - np.roll(air[..., n], 1, n) for n in range(3))
    spectrum = fft.rfft2(fft.dct(divergence, axis=2), axes=(0, 1)) / laplacian
    pressure = fft.idct(fft.irfft2(spectrum, axes=(0, 1)), axis=2)
    for axis in (0, 1):
        air[..., axis] -= np.roll(pressure, -1, axis) - pressure
    air[:, :, :-1, 2] -= np.diff(pressure, axis=2)


def _laplacian(side: int, levels: int) -> Array:
    cycles = np.ix_(fft.fftfreq(side), fft.rfftfreq(side), np.arange(levels) / (2 * levels))
    values = np.asarray(sum(2 * np.cos(2 * np.pi * each) - 2 for each in cycles), np.float32)
    values[0, 0, 0] = np.inf
    return values


def _ground_heating(side: int) -> Array:
    """Fields and woods warm the air unevenly, which gathers the clouds into groups."""
    patches = gaussian_field(512, 11, lambda x, y: (np.hypot(x, y) + _PATCH_CYCLES) ** -3.0)
    sampled = np.arange(side) * 512 // side
    return np.asarray(np.maximum(1 + _PATCHINESS * patches[np.ix_(sampled, sampled)], 0))


def convect(air: Array, cell_m: float, step_s: float, dice: np.random.Generator) -> Iterator[None]:
    """Advance `air` in place, by one step for each item."""
    side, _, levels, _ = air.shape
    heights_m, laplacian = _heights_m(levels, cell_m), _laplacian(side, levels)
    sounding, heating = _sounding(heights_m), _ground_heating(side)
    in_sponge = np.clip(1 + (heights_m - heights_m[-1]) / _SPONGE_M, 0, 1)
    kept = 1 - in_sponge * (step_s / _SPONGE_S)
    kept[-1] = 0
    mixed, moved = np.empty_like(air), np.empty_like(air)
    bounds = np.empty((*air.shape, 2), np.float32)
    while True:
        cells = np.stack([air[..., n] + np.roll(air[..., n], 1, n) for n in range(3)], axis=-1)
        cells *= step_s / cell_m / 2
        _mix(air, cells, mixed)
        _advect(mixed, cells, mixed, bounds, moved)
        _advect(mixed, cells, moved, bounds, air)

        mean = np.einsum("xyzp->zp", air)[:, WARMTH:] / side**2
        air[..., WARMTH:] += (sounding - mean) * (step_s / _CLIMATE_S)
        heat = heating * (1 + _GROUND_FLICKER * dice.standard_normal((side, side)))
        air[:, :, 0, WARMTH] = _GROUND_WARMTH_K * heat
        air[:, :, 0, WATER] = _WATER_G_KG[0] + _GROUND_WATER_G_KG * heat

        liquid = np.maximum(excess_water(air, cell_m), 0)
        lift_k = air[..., WARMTH] + _LATENT_K * liquid + _VAPOUR_LIFT_K * air[..., WATER]
        lift_k -= lift_k.mean(axis=(0, 1))
        gain = step_s * GRAVITY_M_S2 / GROUND_K / 2
        air[:, :, :-1, 2] += gain * (lift_k[..., 1:] + lift_k[..., :-1])
        air[..., 2] *= kept
        _project(air, laplacian)
        yield
