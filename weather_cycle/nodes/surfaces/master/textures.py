"""What a new material's Image Texture nodes hold until the artist opens their own."""

import bpy
import numpy as np

from ....core.arrays import Array, smoothstep
from ....core.patterns import gaussian_field
from ...blender.images import lasting_image

ATLAS_SIDE = 2  # sprites
ATLAS_CHANNELS = 4
_PLAIN_TEXELS, _GRAIN_TEXELS, _SPRITE_TEXELS = 4, 512, 128
_GRAIN_DEVIATION = 0.13

_PUFF_FALLOFFS = (2.6, 2.6, 1.9)  # of the warp along X and Y, and of the lumps
_PUFF_WARP, _PUFF_BODY, _CARD_EDGE = 0.11, (0.85, 0.0), (0.98, 0.7)  # in the card's half width
_PUFF_OPTICAL_DEPTH, _PUFF_LUMPINESS = 1.3, 0.45


def plain_image(name: str, *color: float) -> bpy.types.Image:
    """An empty Image Texture node would render pink."""
    shape = (_PLAIN_TEXELS, _PLAIN_TEXELS, 3)
    image: bpy.types.Image = lasting_image(name, lambda: np.full(shape, color))
    return image


def _fractal(texels: int, seed: int, falloff: float, largest: float) -> Array:
    """`largest` is how many of the broadest features fit across the tile."""
    return gaussian_field(texels, seed, lambda x, y: (x * x + y * y + largest**2) ** (-falloff / 2))


def grain_image() -> bpy.types.Image:
    """A tiling grey mottle round 0.5."""

    def pixels() -> Array:
        mottle = _fractal(_GRAIN_TEXELS, seed=5, falloff=1.35, largest=5)
        return np.dstack([np.clip(0.5 + _GRAIN_DEVIATION * mottle, 0, 1)] * 3)

    image: bpy.types.Image = lasting_image("Grain", pixels, precise=False)
    return image


def _puff(seed: int) -> Array:
    across = np.linspace(-1, 1, _SPRITE_TEXELS)
    x, y = np.meshgrid(across, across)
    warp_x, warp_y, lumps = (
        _fractal(_SPRITE_TEXELS, len(_PUFF_FALLOFFS) * seed + part, falloff, largest=2.5)
        for part, falloff in enumerate(_PUFF_FALLOFFS)
    )
    body = smoothstep(*_PUFF_BODY, np.hypot(x + _PUFF_WARP * warp_x, y + _PUFF_WARP * warp_y))
    optical_depth = _PUFF_OPTICAL_DEPTH * body * np.exp(_PUFF_LUMPINESS * lumps)
    return np.asarray((1 - np.exp(-optical_depth)) * smoothstep(*_CARD_EDGE, np.hypot(x, y)))


def puffs_image() -> bpy.types.Image:
    """Sixteen puffs: a grid of them in each channel."""

    def channel(first: int) -> Array:
        seeds = first * ATLAS_SIDE**2 + np.arange(ATLAS_SIDE**2).reshape(ATLAS_SIDE, -1)
        return np.block([[_puff(int(seed)) for seed in row] for row in seeds])

    def pixels() -> Array:
        return np.dstack([channel(n) for n in range(ATLAS_CHANNELS)])

    image: bpy.types.Image = lasting_image("Puffs", pixels, precise=False)
    return image
