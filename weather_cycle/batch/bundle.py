"""An Open Job Description bundle: chunks of frames, then the video."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..core.files import atomically
from .options import Options

SCENE, TEMPLATE = "scene.blend", "template.json"
_MOST_CHUNKS = 1024  # the standard's limit on a list of values


def write_template(folder: Path, frames: Sequence[int], options: Options) -> None:
    """It holds none of the user's text: paths arrive as parameters, and no shell reads them."""
    size = max(options.chunk_frames, -(-len(frames) // _MOST_CHUNKS))
    chunks = [_spelled(frames[at : at + size]) for at in range(0, len(frames), size)]
    render = ["render", "{{Param.Scene}}", "--out", "{{Param.Out}}", *options.passed_on]
    parameter = {"name": "Frames", "type": "STRING", "range": chunks}
    template = {
        "specificationVersion": "jobtemplate-2023-09",
        "name": "Weather Cycle time-lapse",
        "parameterDefinitions": [
            _path("Scene", "FILE", "IN", SCENE),
            _path("Out", "DIRECTORY", "INOUT", "out"),
            {"name": "Command", "type": "STRING", "default": "weather-cycle"},
        ],
        "steps": [
            _step("Render", [*render, "--only={{Task.Param.Frames}}", "--frames-only"])
            | {"parameterSpace": {"taskParameterDefinitions": [parameter]}},
            _step("Encode", [*render, *(["--codec", options.codec] if options.codec else [])])
            | {"dependencies": [{"dependsOn": "Render"}]},
        ],
    }
    with atomically(folder / TEMPLATE) as partial:
        partial.write_text(json.dumps(template, indent=1), encoding="utf-8")


def _spelled(frames: Sequence[int]) -> str:
    is_run = frames[-1] - frames[0] == len(frames) - 1
    return f"{frames[0]}-{frames[-1]}" if is_run else ",".join(map(str, frames))


def _path(name: str, kind: str, flow: str, default: str) -> dict[str, str]:
    return {"name": name, "type": "PATH", "objectType": kind, "dataFlow": flow, "default": default}


def _step(name: str, arguments: list[str]) -> dict[str, object]:
    action = {"command": "{{Param.Command}}", "args": arguments}
    return {"name": name, "script": {"actions": {"onRun": action}}}
