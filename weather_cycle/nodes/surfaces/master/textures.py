"""What a new material's Image Texture nodes hold until the artist opens their own."""

from typing import Any

import numpy as np

from ....core.arrays import Array, smoothstep
from ....core.patterns import gaussian_field
from ...blender.images import lasting_image

_GRAIN_TEXELS, _SPRITE_TEXELS = 512, 128
ATLAS_SIDE = 2  # sprites


def plain_image(name: str, *color: float) -> Any:
    """An empty Image Texture node would render pink."""
    return lasting_image(name, lambda: np.full((4, 4, 3), color))


def _fractal(texels: int, seed: int, falloff: float, largest: float) -> Array:
    """`largest` is how many of the broadest features fit across the tile."""
    return gaussian_field(texels, seed, lambda x, y: (x * x + y * y + largest**2) ** (-falloff / 2))


def grain_image() -> Any:
    """A tiling grey mottle round 0.5."""

    def pixels() -> Array:
        return np.dstack([np.clip(0.5 + 0.13 * _fractal(_GRAIN_TEXELS, 5, 1.35, 5), 0, 1)] * 3)

    return lasting_image("Grain", pixels, precise=False)


def _puff(seed: int) -> Array:
    across = np.linspace(-1, 1, _SPRITE_TEXELS)
    x, y = np.meshgrid(across, across)
    push_x, push_y, lumps = (
        _fractal(_SPRITE_TEXELS, 3 * seed + part, falloff, 2.5)
        for part, falloff in enumerate((2.6, 2.6, 1.9))
    )
    body = smoothstep(0.85, 0.0, np.hypot(x + 0.11 * push_x, y + 0.11 * push_y))
    inside = smoothstep(0.98, 0.7, np.hypot(x, y))
    return np.asarray((1 - np.exp(-1.3 * body * np.exp(0.45 * lumps))) * inside)


def puffs_image() -> Any:
    """Sixteen puffs: a grid of them in each channel."""

    def channel(first: int) -> Array:
        seeds = first * ATLAS_SIDE**2 + np.arange(ATLAS_SIDE**2).reshape(ATLAS_SIDE, -1)
        return np.block([[_puff(int(seed)) for seed in row] for row in seeds])

    return lasting_image("Puffs", lambda: np.dstack([channel(n) for n in range(4)]), precise=False)
