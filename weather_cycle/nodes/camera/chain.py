"""The one group that goes into a scene's compositor."""

import zlib
from collections.abc import Sequence
from typing import Any

from ..blender.images import pixels_of
from ..builder import Color, Group
from .drops import lens_drops
from .glare import glare
from .grade import grade
from .inputs import switch
from .luts import Looks, through_luts


def camera_group(all_looks: Sequence[Looks]) -> Any:
    """With the LUTs of each scene that shares the compositor."""

    def camera(image: Color) -> Color:
        """The way of the light: drops on the glass, glare in the lens, then grade and LUTs."""
        picture = grade(glare(switch("lens.wet", image, lens_drops(image)), image))
        for looks in all_looks:
            picture = through_luts(picture, looks)
        return switch("lens.on", image, picture)

    # What the group holds as constants names it, so an unchanged one is found again.
    built_in = [
        (each.key, [lut and zlib.crc32(pixels_of(lut)) for lut in each.images])
        for each in all_looks
    ]
    suffix = f" {zlib.crc32(repr(built_in).encode()):08x}" if all_looks else ""
    group: Group[Color] = Group(f"Camera{suffix}", camera)
    tree = group.tree("CompositorNodeTree")
    tree.interface.items_tree[0].name = tree.interface.items_tree[1].name = "Image"
    return tree
