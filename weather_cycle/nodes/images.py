"""Tables that shaders read as images. They are packed, so a saved file needs nothing else."""

from collections.abc import Callable
from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array
from ..core.version import OWNER_TAG, VERSION
from .builder import Node, Vector


def table_image(name: str, make_pixels: Callable[[], Array]) -> Any:
    """The image of this name, made on first use from rows of RGB or RGBA, bottom row first."""
    tag = f"{name} {VERSION}"
    for existing in bpy.data.images:
        if existing.get(OWNER_TAG) == tag and not existing.library:
            return existing
    pixels = make_pixels()
    height, width, channels = pixels.shape
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., :channels] = pixels
    image: Any = bpy.data.images.new(
        f"WC {name}", width, height, alpha=channels == 4, float_buffer=True, is_data=True
    )
    image.alpha_mode = "CHANNEL_PACKED"
    image.pixels.foreach_set(rgba.ravel())
    image.pack()
    image[OWNER_TAG] = tag
    return image


def look_up(image: Any, position: Vector, interpolation: str = "Cubic") -> Node:
    """Cubic by default: with Linear, EEVEE blurs a table by its mipmaps."""
    settings = {"image": image, "interpolation": interpolation, "extension": "EXTEND"}
    return Node("ShaderNodeTexImage", position, **settings)
