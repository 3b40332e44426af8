"""Make the picture of cirrus: `python -m tools.clouds.make_cirrus`.

Ice falls from clustered heads through shear and turbulence, and is counted from below. Red holds
mares' tails, green long bands and blue veils, each as the root of its optical depth. Places are
x + iy in texels, and the wind blows along x.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from weather_cycle.core.arrays import Array, smoothstep

from .fields import blurred, eddies, fractal, in_steps, sampled
from .png import save_table

SIZE, _SEED = 2048, 3


class Kind(NamedTuple):
    """Typical values: each family of trails strays from them, and each trail from its family."""

    families: int  # along a side of the tile
    tufts: int  # in a family
    row: float  # texels: the length of a family's row of heads
    slant: float  # radians between that row and the wind
    head: float  # texels: the radius of a tuft
    trail: float  # texels
    hook: float  # radians that a trail turns as it leaves its head
    veer: float  # radians between a family's wind and the mean
    ragged: float  # texels that eddies move the ice in a head
    spread: float  # texels that a fibre widens by
    particles: int  # in a tuft


_TAILS = Kind(6, 18, 280, 1.0, 8, 190, 1.1, 0.35, 2.6, 2.4, 7200)
_BANDS = Kind(5, 26, 520, 0.45, 11, 300, 0.35, 0.15, 2.0, 3.0, 8640)
_VEILS = Kind(5, 24, 480, 0.9, 27, 280, 0.5, 0.25, 7.0, 8.0, 5760)

# Deviations of logarithms.
_FAMILY_SCATTER, _TUFT_SCATTER, _TUFT_ICE_SCATTER, _FIBRE_SCATTER = 0.3, 0.42, 0.6, 0.6
_LONGEST_FIBRE = 1.8  # times the usual: a longer one would break up into dots
_STRANDS, _FIBRES = 6, 48  # in a tuft: fibres bunch into strands
_STRAND_RADIUS = 0.33  # of the tuft's
_ROW_WANDER, _ROW_BOW = 0.08, 0.6  # of the row's length
_BEND_RAD, _TUFT_VEER_RAD, _FIBRE_VEER_RAD = 0.45, 0.07, 0.035
_HOOK_SHARE, _HEAD_SHARE, _ONSET_SHARE = 0.22, 0.2, 0.13  # of a trail's length
_HOOK_RANGE = (0.0, 1.5)  # times the usual
_ICE_POWER, _SUBLIMATION = 1.2, 1.3  # powers of a tuft's size, and of the life that is left
_FIRST_SPREAD = 0.25  # of what a fibre gains
_RAGGED_IN_TAIL = 0.13  # of that in the head: the air below is stable
_EDDY_SIZE, _EDDY_SPECTRUM = 512, (60, 3, 0.55)  # texels, then as `fractal` takes it
_EDDY_LEAN, _MEANDER_LEAN = 70, 8  # texels over a whole fall: each height has its own eddies
_MEANDER, _MEANDER_SCALE = 9.0, 4.0  # texels, and texels for each of its field's
_MEANDER_SPECTRUM = (110, 22, 1.2)
_BLURS = (0.65, 1.5, 3.6, 12.0)  # texels: ice is counted by how far it has spread
_HALO_SHARE = 0.3  # of the ice, which is small enough to linger round the trails
_MOTTLE, _MOTTLE_SPECTRUM = 0.15, (90, 4, 0.55, 1.6)
_DENSE_PERCENTILE, _DENSE_DEPTH = 99.3, 0.9
_FAINTEST_ROOT, _BYTE_STEP = 0.06, 4


def _scatter(rng: Generator, count: int) -> Array:
    return np.asarray(rng.normal(size=count) + 1j * rng.normal(size=count))


def _flow_at(flow: Array, at: Array) -> Array:
    return np.asarray(sampled(flow.real, at) + 1j * sampled(flow.imag, at))


def _family(
    rng: Generator, kind: Kind, centre: complex, flow: Array, waves: Array
) -> tuple[Array, Array, Array]:
    """Each particle's place, its ice, and how far it has spread."""
    scale, ragged, richness = rng.lognormal(0, _FAMILY_SCATTER, 3)
    wind, side = rng.normal(0, kind.veer), rng.choice([-1, 1])
    hook, bend = side * kind.hook * rng.uniform(*_HOOK_RANGE), rng.normal(0, _BEND_RAD)
    tufts = max(int(kind.tufts * rng.lognormal(0, _FAMILY_SCATTER)), 2)
    along = rng.uniform(-0.5, 0.5, tufts)
    row = along + 1j * rng.normal(0, _ROW_BOW) * along**2 + _ROW_WANDER * _scatter(rng, tufts)
    heads = centre + row * kind.row * scale * np.exp(1j * (wind - side * kind.slant))
    sizes = scale * rng.lognormal(0, _TUFT_SCATTER, tufts) * np.exp(along * rng.normal())
    ice = richness * sizes**_ICE_POWER * rng.lognormal(0, _TUFT_ICE_SCATTER, tufts)
    veers = wind + along * rng.normal(0, kind.veer) + rng.normal(0, _TUFT_VEER_RAD, tufts)

    count = tufts * _FIBRES
    tuft = np.arange(count) // _FIBRES
    strand = np.arange(count) // (_FIBRES // _STRANDS)
    within = _scatter(rng, tufts * _STRANDS)[strand] + _STRAND_RADIUS * _scatter(rng, count)
    starts = heads[tuft] + within * kind.head * sizes[tuft] / np.sqrt(2)
    reach = np.sqrt(sizes * scale)[tuft] * rng.lognormal(0, _TUFT_SCATTER, count)
    lengths = kind.trail * np.minimum(reach, _LONGEST_FIBRE)
    headings = veers[tuft] + rng.normal(0, _FIBRE_VEER_RAD, count)
    weights = ice[tuft] * rng.lognormal(0, _FIBRE_SCATTER, count)
    widths = kind.spread * rng.lognormal(0, _FIBRE_SCATTER, count) * np.sqrt(sizes)[tuft]

    # Even steps along each fibre leave less grain than random ones.
    steps = kind.particles // _FIBRES
    life = (np.arange(steps) + rng.uniform(size=(count, 1))) / steps
    fall = life * (lengths / (kind.trail * scale))[:, None]
    turn = headings[:, None] + hook * np.exp(-fall / _HOOK_SHARE) + bend * np.tanh(fall)
    at = starts[:, None] + np.cumsum(np.exp(1j * turn), axis=1) * (lengths / steps)[:, None]
    at += _MEANDER * _flow_at(waves, at / _MEANDER_SCALE + 1j * _MEANDER_LEAN * fall)
    stirred = kind.ragged * ragged * (_RAGGED_IN_TAIL + np.exp(-fall / _HEAD_SHARE))
    level = fall + rng.uniform(size=tufts)[tuft, None]
    at += stirred * _flow_at(flow, at + 1j * _EDDY_LEAN * level)
    onset = (
        _ONSET_SHARE * rng.lognormal(0, _FIBRE_SCATTER) * rng.lognormal(0, _FIBRE_SCATTER, count)
    )
    left = weights[:, None] * (1 - life) ** _SUBLIMATION * smoothstep(0, 1, life / onset[:, None])
    return at.ravel(), left.ravel(), (widths[:, None] * (_FIRST_SPREAD + life)).ravel()


def _counted(at: Array, ice: Array) -> Array:
    """Each particle is shared between the four nearest texels."""
    total = np.zeros(SIZE * SIZE)
    column, row = np.floor(at.real).astype(int), np.floor(at.imag).astype(int)
    right, up = at.real - column, at.imag - row
    for x, x_share in enumerate((1 - right, right)):
        for y, y_share in enumerate((1 - up, up)):
            index = (row + y) % SIZE * SIZE + (column + x) % SIZE
            total += np.bincount(index, ice * x_share * y_share, SIZE * SIZE)
    return np.asarray(total.reshape(SIZE, SIZE), np.float32)


def _layer(rng: Generator, kind: Kind) -> Array:
    flow = eddies(rng, _EDDY_SIZE, *_EDDY_SPECTRUM)
    waves = eddies(rng, _EDDY_SIZE, *_MEANDER_SPECTRUM)
    centres = [
        complex(x + rng.uniform(), y + rng.uniform()) * SIZE / kind.families
        for x, y in np.ndindex(kind.families, kind.families)
    ]
    families = [_family(rng, kind, centre, flow, waves) for centre in centres]
    at, ice, spread = (np.concatenate(each) for each in zip(*families, strict=True))
    rank = np.interp(spread, _BLURS, range(len(_BLURS)))
    depth = np.zeros((SIZE, SIZE), np.float32)
    for index, radius in enumerate(_BLURS):
        share = 1 - abs(rank - index)
        depth += blurred(_counted(at[share > 0], (ice * share)[share > 0]), radius)
    depth += _HALO_SHARE * blurred(depth, _BLURS[-1])
    depth *= np.exp(_MOTTLE * fractal(rng, SIZE, *_MOTTLE_SPECTRUM))
    depth = np.maximum(depth, 0) * (_DENSE_DEPTH / np.percentile(depth, _DENSE_PERCENTILE))
    root = (np.sqrt(1 - np.exp(-depth)) - _FAINTEST_ROOT) / (1 - _FAINTEST_ROOT)
    return in_steps(root, _BYTE_STEP)


def main() -> None:
    kinds = enumerate((_TAILS, _BANDS, _VEILS))
    layers = [_layer(np.random.default_rng([_SEED, index]), kind) for index, kind in kinds]
    save_table("cirrus", np.stack(layers, axis=-1))


if __name__ == "__main__":
    main()
