"""Compute weather_cycle/data/sky.npz: the clear sky for every elevation of the sun.

A spectral model of a spherical atmosphere: air, aerosol and ozone over dull ground. Single
scattering uses the true phase functions. Higher orders are isotropic and are carried along real
paths, which is what lights the sky once the sun is well down. Takes about a minute.

    python -m tools.make_sky_table
"""

import numpy as np

from weather_cycle.core.arrays import Array
from weather_cycle.core.sky import table as layout

EARTH_KM = 6371.0
TOP_KM = 100.0
EYE_KM = 0.05
GROUND_ALBEDO = 0.18
ORDERS = 6
BARE_SUN = np.array([1.02, 0.985, 1.09])  # as a camera balanced for daylight would record it
WAVELENGTHS_NM = np.arange(400.0, 701.0, 25.0)

AIR_PER_KM = 0.01215 * (550 / WAVELENGTHS_NM) ** 4.08  # optical depth 0.097 at 550 nm
AEROSOL_PER_KM = 0.03 * (550 / WAVELENGTHS_NM) ** 1.0  # optical depth 0.05: clean country air
AEROSOL_ALBEDO = 0.95
# The Chappuis band for 400 Dobson units. It is what makes the blue hour blue.
_OZONE_1E21_CM2 = [0.01, 0.07, 0.19, 0.50, 1.20, 2.15, 3.35, 4.75, 5.15, 3.75, 2.50, 1.50, 0.87]
OZONE_PER_KM = np.array(_OZONE_1E21_CM2) * 1e-21 * 400 * 2.687e16 / 15

# The grid on which light is stored: height, and the sun's elevation there.
HEIGHTS_KM = TOP_KM * np.linspace(0, 1, 48) ** 2
SUN_GRID_DEG = np.concatenate(
    [np.arange(-30, -12, 0.5), np.arange(-12, 6, 0.2), np.arange(6, 91, 3)]
)


def rgb_weights() -> Array:
    """From a spectrum relative to the sun's, to linear sRGB in which daylight is white."""

    def lobe(centre: float, below: float, above: float) -> Array:
        width = np.where(centre > WAVELENGTHS_NM, below, above)
        return np.asarray(np.exp(-0.5 * ((WAVELENGTHS_NM - centre) / width) ** 2))

    # The CIE 1931 observer as fitted by Wyman, Sloan and Shirley (2013).
    x = (
        1.056 * lobe(599.8, 37.9, 31)
        + 0.362 * lobe(442, 16, 26.7)
        - 0.065 * lobe(501.1, 20.4, 26.2)
    )
    y = 0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1)
    z = 1.217 * lobe(437, 11.8, 36) + 0.681 * lobe(459, 26, 13.8)
    to_rgb = [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]
    sun = WAVELENGTHS_NM**-5 / np.expm1(1.4388e7 / (WAVELENGTHS_NM * 5800))
    weights = np.array(to_rgb) @ np.array([x, y, z]) * sun
    return np.asarray((weights / weights.sum(axis=1, keepdims=True)).T * BARE_SUN)


def medium(height_km: Array) -> tuple[Array, Array, Array]:
    """Scattering by air, scattering by aerosol, and all extinction, per km."""
    h = np.maximum(height_km, 0)[..., None]
    air = AIR_PER_KM * np.exp(-h / 8.0)
    aerosol = AEROSOL_PER_KM * (np.exp(-h / 1.6) + 0.012 * np.exp(-(((h - 18) / 6) ** 2)))
    ozone = OZONE_PER_KM * np.clip(1 - abs(h - 23) / 15, 0, 1)
    return air, aerosol * AEROSOL_ALBEDO, air + aerosol + ozone


class Rays:
    """Steps along rays that leave one height at the given sines of elevation."""

    def __init__(self, height_km: float, sines: Array, steps: int) -> None:
        self.radius = EARTH_KM + height_km
        along = self.radius * sines
        under = along**2 - self.radius**2 + EARTH_KM**2
        self.grounded = (sines < 0) & (under > 0)
        to_space = np.sqrt(np.maximum(along**2 - self.radius**2 + (EARTH_KM + TOP_KM) ** 2, 0))
        reach = np.where(self.grounded, -along - np.sqrt(abs(under)), to_space - along)
        edges = reach[:, None] * np.linspace(0, 1, steps + 1) ** 2
        self.distance = (edges[:, 1:] + edges[:, :-1]) / 2
        self.radii = np.sqrt(self.radius**2 + self.distance * (self.distance + 2 * along[:, None]))
        air, aerosol, extinction = medium(self.radii - EARTH_KM)
        depth = extinction * np.diff(edges)[..., None]
        weight = np.exp(depth - depth.cumsum(axis=1)) * -np.expm1(-depth) / extinction
        self.air, self.aerosol = air * weight, aerosol * weight
        self.through = np.exp(-depth.sum(axis=1))

    def sample(self, grid: Array, sun_sine: float, cosine_to_sun: Array) -> Array:
        """A (height, sun) grid at each step. `cosine_to_sun` is (azimuth, ray)."""
        sines = (self.radius * sun_sine + self.distance * cosine_to_sun[..., None]) / self.radii
        column = np.interp(sines, np.sin(np.radians(SUN_GRID_DEG)), np.arange(len(SUN_GRID_DEG)))
        row = np.interp(self.radii - EARTH_KM, HEIGHTS_KM, np.arange(len(HEIGHTS_KM)))
        r = np.minimum(row.astype(int), len(HEIGHTS_KM) - 2)
        c = np.minimum(column.astype(int), len(SUN_GRID_DEG) - 2)
        up, right = (row - r)[..., None], (column - c)[..., None]
        lower = grid[r, c] * (1 - right) + grid[r, c + 1] * right
        upper = grid[r + 1, c] * (1 - right) + grid[r + 1, c + 1] * right
        return np.asarray(lower * (1 - up) + upper * up)


def sunlight(height_km: float, elevations_deg: Array) -> Array:
    rays = Rays(height_km, np.sin(np.radians(elevations_deg)), 256)
    return np.asarray(rays.through * ~rays.grounded[:, None])


def cosines_to_sun(sines: Array, azimuths: Array, sun_deg: float) -> Array:
    sun = np.radians(sun_deg)
    level = np.outer(np.cos(azimuths), np.sqrt(1 - sines**2))
    return np.asarray(level * np.cos(sun) + sines * np.sin(sun))


def scattered_light(direct: Array) -> Array:
    """Mean radiance of all scattered light over the grid, order by order."""
    edges = np.linspace(-1, 1, 25) ** 3  # most rays near the horizon, where twilight comes from
    sines, shares = (edges[1:] + edges[:-1]) / 2, np.diff(edges) / 2
    azimuths = (np.arange(4) + 0.5) * np.pi / 4
    sun_sines = np.sin(np.radians(SUN_GRID_DEG))
    all_rays = [Rays(max(height, 0.01), sines, 20) for height in HEIGHTS_KM]
    source = direct / (4 * np.pi)
    ground = direct[0] * np.maximum(sun_sines, 0)[:, None] * GROUND_ALBEDO / np.pi
    total = np.zeros_like(direct)
    for _ in range(ORDERS):
        mean = np.zeros_like(direct)
        for row, rays in enumerate(all_rays):
            scattering = rays.air + rays.aerosol
            for column, sun_deg in enumerate(SUN_GRID_DEG):
                cosines = cosines_to_sun(sines, azimuths, sun_deg)
                lit = rays.sample(source, sun_sines[column], cosines).mean(axis=0)
                bounce = rays.through * rays.grounded[:, None] * ground[column]
                mean[row, column] = shares @ ((lit * scattering).sum(axis=1) + bounce)
        total += mean
        source, ground = mean, mean[0] * 2 * GROUND_ALBEDO
    return total


def aerosol_phase(cosine: Array) -> Array:
    def lobe(g: float) -> Array:
        return np.asarray((1 - g * g) / (4 * np.pi) * (1 + g * g - 2 * g * cosine) ** -1.5)

    return np.asarray(0.82 * lobe(0.68) + 0.12 * lobe(0.9) + 0.06 * lobe(-0.4))


def main() -> None:
    to_rgb = rgb_weights()
    direct = np.array([sunlight(height, SUN_GRID_DEG) for height in HEIGHTS_KM])
    scattered = scattered_light(direct)
    rays = Rays(EYE_KM, layout.VIEW_SINES, 96)
    skies = []
    for sun_deg in layout.SUN_ELEVATIONS_DEG:
        cosines = cosines_to_sun(layout.VIEW_SINES, layout.VIEW_AZIMUTHS, sun_deg)
        sun_sine = np.sin(np.radians(sun_deg))
        phases = cosines[..., None, None]
        once = rays.air * 3 / (16 * np.pi) * (1 + phases**2) + rays.aerosol * aerosol_phase(phases)
        radiance = once * rays.sample(direct, sun_sine, cosines)
        radiance += (rays.air + rays.aerosol) * rays.sample(scattered, sun_sine, cosines)
        skies.append((radiance.sum(axis=2) @ to_rgb).transpose(1, 0, 2))
    sky = np.array(skies)
    sky = np.maximum(sky, 0.02 * sky.max(axis=-1, keepdims=True))  # deep red leaves sRGB's gamut
    irradiance = layout.level_irradiance(sky) @ layout.LUMINANCE
    beams = [sunlight(h + EYE_KM, layout.BEAM_ELEVATIONS_DEG) for h in layout.BEAM_HEIGHTS_KM]
    np.savez_compressed(
        layout.TABLE_PATH,
        radiance=(sky / irradiance[:, None, None, None]).astype(np.float16),
        irradiance=irradiance,
        beam=np.maximum(np.array(beams) @ to_rgb, 0).astype(np.float16),
    )


if __name__ == "__main__":
    main()
