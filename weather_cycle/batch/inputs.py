"""The files outside a scene's own that its frames are made from."""

import glob
import json
import re
from pathlib import Path
from urllib.parse import unquote

import bpy
from bpy.types import ID

from ..core.camera.controls import LUT_FILES
from ..core.files import digest_of_file
from .options import Options

_SEEN_IN_FRAMES = {"IMAGE", "MOVIECLIP", "VOLUME", "CACHEFILE", "FONT", "LIBRARY", "OBJECT", "TEXT"}
_NUMBER = re.compile(r"<UDIM>|<UVTILE>|\d+(?=\D*$)")


def input_digests(options: Options) -> dict[str, str]:
    """By name, not by path: a farm's hosts may mount them anywhere."""
    paths = {Path(str(options.controls[name])) for name in LUT_FILES if name in options.controls}
    if options.scene and options.scene.suffix.lower() == ".gltf":
        paths |= _beside_gltf(options.scene)

    def visit(block: ID, name: str, _: object) -> None:
        if name and (block.users or block.id_type == "LIBRARY"):
            library = None if block.id_type == "LIBRARY" else block.library
            path = Path(bpy.path.abspath(name, library=library))
            paths.update(_with_siblings(path) if _is_numbered(block) else [path])

    data = bpy.data
    data.file_path_foreach(visit, visit_types=_SEEN_IN_FRAMES)
    found: dict[str, list[str]] = {}
    for path in filter(Path.is_file, paths):
        found.setdefault(path.name, []).append(digest_of_file(path))
    return {name: " ".join(sorted(digests)) for name, digests in sorted(found.items())}


def _is_numbered(block: ID) -> bool:
    is_series = getattr(block, "source", "") in ("SEQUENCE", "TILED")
    return is_series or getattr(block, "is_sequence", False)


def _with_siblings(path: Path) -> list[Path]:
    """The other tiles or frames of a numbered file."""
    pattern = glob.escape(_NUMBER.sub("\0", path.stem, count=1)).replace("\0", "*")
    return list(path.parent.glob(pattern + glob.escape(path.suffix)))


def _beside_gltf(path: Path) -> set[Path]:
    """The importer reads these once, and keeps no path to them."""
    document = json.loads(path.read_bytes())
    entries = [*document.get("buffers", ()), *document.get("images", ())]
    names = (entry.get("uri", "data:") for entry in entries)
    return {path.parent / unquote(name) for name in names if not name.startswith("data:")}
