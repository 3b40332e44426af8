"""Colour tags in ProRes frame headers (SMPTE RDD 36), which editors trust over the container's."""

import mmap
import re
import struct
from pathlib import Path

_FRAME_SIZE = struct.Struct(">I")
_COLORS_IN_FRAME = 22  # bytes from its start: primaries, transfer and matrix
_CONTAINER_COLORS = re.compile(rb"colrncl[cx]\0(.)\0(.)\0(.)", re.DOTALL)


def tag_frames(path: Path) -> None:
    """With the container's own colours, if it has any."""
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as movie:
        if not (found := _CONTAINER_COLORS.search(movie, movie.rfind(b"colrncl"))):
            return
        colors, at = b"".join(found.groups()), 0
        signature = b"icpf" + movie[(first := movie.find(b"icpf")) + 4 : first + 16]
        while (start := movie.find(signature, at) - _FRAME_SIZE.size) >= 0:
            movie[start + _COLORS_IN_FRAME : start + _COLORS_IN_FRAME + len(colors)] = colors
            at = start + _FRAME_SIZE.unpack_from(movie, start)[0]
