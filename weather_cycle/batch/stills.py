"""One frame through every camera."""

from pathlib import Path

import bpy
from bpy.types import Scene

from ..rig.blender.simulations import Playhead
from ..rig.lifecycle.reconcile import reconcile
from .camera import cameras_of, use_camera
from .frames import render_still, with_progress_bar
from .notes import tell
from .options import Options


def write_stills(scene: Scene, frame: int, options: Options) -> list[Path]:
    """Numbered, since two cameras' names may make the same file name."""
    names = [options.camera] if options.camera is not None else list(cameras_of(scene))
    paths, playhead = [], Playhead(scene)
    for place in with_progress_bar(range(len(names))):
        use_camera(scene, names[place])
        tell(reconcile(scene))
        playhead.go_to(frame)
        stem = f"{place + 1:02}-{bpy.path.clean_name(names[place])}"
        paths.append(options.target / f"{stem}{scene.render.file_extension}")
        render_still(scene, paths[-1])
    return paths
