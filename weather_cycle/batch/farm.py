"""Spreading frames over a Dask cluster. Workers need the package, but no shared disk."""

import logging
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from ..core.errors import InputError
from ..core.files import atomically
from .notes import progress_bar, tell
from .options import Options
from .output import OutputFolder

_CONNECT_S = 15
_one_render = threading.Lock()  # a render takes every core, however many threads a worker has

DaskClient: TypeAlias = Any  # `distributed` is optional, and only partly annotated


@contextmanager
def cluster(options: Options) -> Iterator[DaskClient]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--scheduler and --workers need Dask, which the package weather-cycle[farm] brings. "
            "They do not run inside Blender itself."
        ) from None
    with ExitStack() as stack:
        address = options.scheduler
        if options.workers:
            local = distributed.LocalCluster(
                n_workers=options.workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            )
            address = stack.enter_context(local).scheduler_address
        try:
            client = stack.enter_context(distributed.Client(address, timeout=_CONNECT_S))
        except (OSError, ValueError) as error:
            raise InputError(f"There is no Dask scheduler at {address}: {error}") from None
        yield client


def render_on(
    client: DaskClient,
    scene_file: Path,
    frames: Sequence[int],
    folder: OutputFolder,
    guard: Callable[[], None],
    options: Options,
) -> None:
    """Dask gives a lost worker's chunk to another."""
    import distributed

    if not client.nthreads():
        tell(["The scheduler has no worker yet. Waiting for one."])
    with warnings.catch_warnings(action="ignore"):  # about its size
        # A task, unlike scattered data, can be made again if the worker that holds it is lost.
        scene = client.submit(bytes, scene_file.read_bytes(), pure=False)
    size = options.chunk_frames
    waiting = distributed.as_completed(
        client.submit(render_chunk, scene, frames[at : at + size], options.passed_on, retries=1)
        for at in range(0, len(frames), size)
    )
    devices: set[str] = set()
    with progress_bar(len(frames)) as advance:
        for chunk in waiting:
            try:
                pictures, device = chunk.result()
            except Exception as error:  # whatever a worker raised
                raise OSError(f"A chunk failed on the farm: {error}") from None
            for name, content in pictures.items():
                with atomically(folder.frames / Path(name).name) as partial:
                    partial.write_bytes(content)
                    guard()
            devices.add(device)
            advance(len(pictures))
            chunk.release()
    tell(f"On the farm: {device}" for device in sorted(devices))


def render_chunk(
    scene: bytes, frames: Sequence[int], arguments: Sequence[str]
) -> tuple[dict[str, bytes], str]:
    """On a worker: the frames by name, and the device. Blender gets a process of its own."""
    with _one_render, tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "scene.blend")
        path.write_bytes(scene)
        only = ",".join(map(str, frames))
        command = ["render", str(path), "--out", scratch, "--only", only, "--frames-only"]
        result = subprocess.run(
            [sys.executable, "-m", str(__package__), *command, *arguments],
            capture_output=True,
            text=True,
            errors="replace",
        )
        lines = result.stderr.splitlines()
        if result.returncode:
            raise OSError(f"Frames {only}, exit status {result.returncode}. {''.join(lines[-1:])}")
        device = next(line for line in lines if " renders on " in line).removeprefix("note: ")
        return {each.name: each.read_bytes() for each in Path(scratch, "frames").iterdir()}, device
