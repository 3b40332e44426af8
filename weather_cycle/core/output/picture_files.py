"""Telling from its structure whether a picture file is all there.

Blender's loaders take some cut files for whole ones, and cannot open a multilayer EXR at all.
OpenImageIO could tell, but Linux distributions' builds of Blender come without its Python module.
"""

import struct
import zlib

_EXR_MULTIPART = 0x1000


def is_complete(content: bytes) -> bool | None:
    """None for a format other than PNG, EXR and JPEG."""
    try:
        if content.startswith(b"\x89PNG"):
            return _png_is_complete(content)
        if content.startswith(b"\x76\x2f\x31\x01"):
            return _exr_is_complete(content)
    except (struct.error, ValueError, OverflowError):
        return False
    return content.endswith(b"\xff\xd9") if content.startswith(b"\xff\xd8") else None


def _png_is_complete(content: bytes) -> bool:
    """Every chunk, up to the closing one, has its checksum."""
    at, kind = 8, b""
    while kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", content, at)
        end = at + 8 + size
        if struct.unpack_from(">I", content, end) != (zlib.crc32(content[at + 4 : end]),):
            return False
        at = end + 4
    return True


def _exr_is_complete(content: bytes) -> bool:
    """Its blocks of scan lines follow the table of their offsets, without a gap, to the end."""
    is_multipart = bool(struct.unpack_from("<I", content, 4)[0] & _EXR_MULTIPART)
    at = _past_header(content, 8)
    while is_multipart and content[at : at + 1] != b"\0":
        at = _past_header(content, at)
    at += is_multipart
    offsets, first = [], len(content)
    while at < first:
        offsets.append(struct.unpack_from("<Q", content, at)[0])
        at, first = at + 8, min(first, offsets[-1])
    before_size = 8 if is_multipart else 4
    for offset in sorted(offsets):
        if offset != at:
            return False
        at += before_size + 4 + struct.unpack_from("<I", content, at + before_size)[0]
    return bool(offsets) and at == len(content)


def _past_header(content: bytes, at: int) -> int:
    while content[at : at + 1] != b"\0":  # each attribute: name, type, size and value
        at = content.index(0, content.index(0, at) + 1) + 1
        at += 4 + struct.unpack_from("<I", content, at)[0]
    return at + 1
