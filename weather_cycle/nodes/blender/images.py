"""Tables that shaders read as images. They are packed, so a saved file needs nothing else."""

import math
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image

from ...core.arrays import Array
from ...core.patterns import DEVIATIONS, as_texture, fine_patterns, footprints
from ..builder import (
    Float,
    Node,
    Vector,
    cos,
    current_tree,
    scalar_math,
    sin,
    target_engine,
    vector,
    vector_math,
)
from .stamps import copies_of, find_part, identity, stamp

_DATA = Path(__file__).parents[2] / "data"


def table_image(name: str, make_pixels: Callable[[], Array], precise: bool = True) -> Image:
    """The image of this name, made on first use from rows of RGB or RGBA, bottom row first."""
    return find_part(name, bpy.data.images) or _new_table(name, make_pixels(), precise)


def shipped_image(name: str) -> Image:
    """The picture of this name in `data/`, which a script in `tools/` has made."""
    if found := find_part(name, bpy.data.images):
        return found
    content = (_DATA / f"{name.lower().replace(' ', '-')}.png").read_bytes()
    image = bpy.data.images.new(f"WC {name}", 1, 1, is_data=True)
    image.pack(data=content, data_len=len(content))
    image.source = "FILE"
    return stamp(image, name, f"WC {name}")


def lasting_image(name: str, make_pixels: Callable[[], Array], precise: bool = True) -> Image:
    """As `table_image`, for pixels that belong to the file, and that no update may replace."""
    return stored_image(name) or _new_table(name, make_pixels(), precise)


def stored_image(name: str) -> Image | None:
    """An appended file's copy comes later, since Blender numbers its name."""
    return next(iter(copies_of(name, bpy.data.images)), None)


def replace_table(name: str, pixels: Array) -> None:
    """A new image takes the old one's place: undo would not restore edited pixels."""
    old, new = stored_image(name), _new_table(name, pixels, precise=True)
    new.use_half_precision = False
    if old:
        old.user_remap(new)
        bpy.data.images.remove(old)
        new.name = f"WC {name}"


def pixels_of(image: Image) -> Array:
    """RGBA, bottom row first."""
    width, height = image.size
    pixels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(pixels)
    return pixels.reshape(height, width, 4)


def read_tables_as_data() -> None:
    """Another OpenColorIO config does not know the name of the space that they were saved in."""
    for image in (each for each in bpy.data.images if identity(each)):
        if not image.colorspace_settings.is_data:
            image.colorspace_settings.is_data = True


def set_pixels(image: Image, pixels: Array) -> None:
    image.pixels.foreach_set(pixels.ravel())  # type: ignore[arg-type]


def _new_table(name: str, pixels: Array, precise: bool) -> Image:
    height, width, channels = pixels.shape
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., :channels] = pixels
    image = bpy.data.images.new(
        f"WC {name}", width, height, alpha=channels == 4, float_buffer=precise, is_data=True
    )
    image.alpha_mode = "CHANNEL_PACKED"
    set_pixels(image, rgba)
    image.pack()
    return stamp(image, name, f"WC {name}")


def look_up(
    image: Image, at: Vector, interpolation: str = "Linear", extension: str = "EXTEND"
) -> Node:
    """The image at X and Y from 0 to 1, with no mipmaps in any engine.

    "CLIP" promises that it is never read near its edge. Only Cycles filters its alpha.
    """
    sampling = {"interpolation": interpolation, "extension": extension}
    if current_tree().bl_idname == "GeometryNodeTree":
        return Node("GeometryNodeImageTexture", image, at, **sampling)
    if interpolation == "Closest" or target_engine() == "CYCLES":
        return Node("ShaderNodeTexImage", at, image=image, **sampling)
    # EEVEE's Image Texture filters by screen-space derivatives, which blurs a table and stalls
    # software renderers for minutes. Its Environment Texture does not.
    if extension == "REPEAT":
        at = vector_math("FRACTION", at).vector()
    elif extension == "EXTEND":
        at = vector(_within_texels(at.x, image.size[0]), _within_texels(at.y, image.size[1]), 0)
    turn, pitch = at.x * -math.tau + math.pi, at.y * (math.pi * 0.99999) + -math.pi * 0.499995
    direction = vector(cos(turn), sin(turn), scalar_math("TANGENT", pitch))
    return Node("ShaderNodeTexEnvironment", direction, image=image)


def _within_texels(position: Float, size: int) -> Float:
    return Node("ShaderNodeClamp", position, 0.5 / size, 1 - 0.5 / size).float()


def footprint_texels(tiles: Vector) -> Vector:
    image = table_image("Footprints", lambda: as_texture(footprints()), precise=False)
    return look_up(image, tiles, extension="REPEAT").vector()


def pattern(tiles: Vector, kind: str, interpolation: str = "Linear") -> Float:
    """The "cells" or "fractal" pattern, with mean 0 and deviation 1."""
    image = table_image("Patterns", lambda: as_texture(fine_patterns()), precise=False)
    texels = Node("ShaderNodeSeparateXYZ", look_up(image, tiles, interpolation, "REPEAT").vector())
    return texels.float(("cells", "fractal").index(kind)) * DEVIATIONS + -DEVIATIONS / 2
