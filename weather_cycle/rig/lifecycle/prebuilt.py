"""The parts that most scenes get, built ahead: appending them is far quicker than making nodes."""

from pathlib import Path
from typing import Any

import bpy

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import REVISION
from ..scene.stage import from_rec709

# `tools/prebuild.py` makes it, for this code and this version of Blender alone.
LIBRARY = Path(__file__).parents[2] / "prebuilt" / f"{REVISION.replace(' ', '-')}.blend"


def append_prebuilt_parts() -> None:
    """Into a file that has none. The update that follows deletes those that it does not use."""
    has_parts = any(OWNER_TAG in each for each in (*bpy.data.node_groups, *bpy.data.images))
    # In another working space, Blender would convert the formulas' triples as if they were colours.
    if has_parts or from_rec709() is not None or not LIBRARY.is_file():
        return
    libraries: Any = bpy.data.libraries
    before = set(libraries)
    with libraries.load(str(LIBRARY)) as (stored, wanted):
        wanted.node_groups, wanted.materials = stored.node_groups, stored.materials
    bpy.data.batch_remove(list(set(libraries) - before))
    for kind in ("node_groups", "materials", "images", "objects", "meshes"):
        for block in (each for each in getattr(bpy.data, kind) if OWNER_TAG in each):
            if origin := block.library_weak_reference:  # or the user's file names a path of ours
                origin.filepath = ""
