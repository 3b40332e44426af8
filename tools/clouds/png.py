"""Writing the pictures that shaders read as tables."""

from pathlib import Path

import numpy as np
from PIL import Image

from weather_cycle.core.arrays import Array

DATA = Path(__file__).parents[2] / "weather_cycle" / "data"


def save_table(name: str, pixels: Array) -> None:
    """`pixels` run from 0 to 1, bottom row first. `shipped_image` finds it by its name."""
    levels = np.rint(np.clip(pixels[::-1], 0, 1) * 255).astype(np.uint8)
    Image.fromarray(levels).save(DATA / f"{name}.png", optimize=True)
