"""Marking an MP4 or MOV as a 360° video, by Google's Spherical Video RFC."""

import os
import struct
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from uuid import UUID

_SPHERICAL = UUID("ffcc8263-f855-4a93-8814-587a02521fdd").bytes
_XML = (
    '<?xml version="1.0"?><rdf:SphericalVideo '
    'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns:GSpherical="http://ns.google.com/videos/1.0/spherical/">{}</rdf:SphericalVideo>'
)


def mark_spherical(path: Path, stereo: bool) -> None:
    fields = {
        "Spherical": "true",
        "Stitched": "true",
        "StitchingSoftware": "Weather Cycle",
        "ProjectionType": "equirectangular",
    } | ({"StereoMode": "top-bottom"} if stereo else {})
    tags = "".join(f"<GSpherical:{key}>{text}</GSpherical:{key}>" for key, text in fields.items())
    mark = _box(b"uuid", _SPHERICAL + _XML.format(tags).encode())
    with path.open("r+b") as file:
        start, size = next((at, size) for kind, at, size in _boxes(file) if kind == b"moov")
        file.seek(start + 8)
        index = file.read(size - 8)
        parts = [(kind, index[at + 8 : at + size]) for kind, at, size in _boxes(BytesIO(index))]
        marked = (
            _box(kind, body + mark * (kind == b"trak" and b"vmhd" in body)) for kind, body in parts
        )
        # The old index becomes padding and the new one goes last, so no sample moves.
        file.seek(start + 4)
        file.write(b"free")
        file.seek(0, os.SEEK_END)
        file.write(_box(b"moov", b"".join(marked)))


def _box(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", len(body) + 8, kind) + body


def _boxes(file: BinaryIO) -> Iterator[tuple[bytes, int, int]]:
    """Each one's kind, start and size."""
    start, end = 0, file.seek(0, os.SEEK_END)
    while start < end:
        file.seek(start)
        size, kind = struct.unpack(">I4s", file.read(8))
        if size == 1:  # over 4 GB
            (size,) = struct.unpack(">Q", file.read(8))
        yield kind, start, size or end - start
        start += size or end - start
