"""Graphics cards and Windows, by stand-ins."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from weather_cycle.batch.device import cards_in_use
from weather_cycle.core import files


def preferences(backend, ticks):
    devices = {
        kind: [SimpleNamespace(name=n, type=kind, use=t) for n, t in zip("AB", ticks, strict=True)]
        for kind in ("CUDA", "OPTIX")
    }
    return SimpleNamespace(
        compute_device_type=backend,
        get_device_types=lambda _: [("NONE",), ("CUDA",), ("OPTIX",)],
        get_devices_for_type=lambda kind: devices[kind],
    )


@pytest.mark.parametrize(
    ("backend", "ticks", "is_asked", "used"),
    [
        ("CUDA", (False, True), False, "B (CUDA)"),
        ("CUDA", (False, True), True, "B (CUDA)"),
        ("CUDA", (False, False), False, ""),
        ("CUDA", (False, False), True, "A, B (CUDA)"),
        ("NONE", (False, False), False, "A, B (OPTIX)"),
    ],
)
def test_a_batch_keeps_to_the_cards_that_were_chosen(backend, ticks, is_asked, used):
    chosen = preferences(backend, ticks)
    assert cards_in_use(chosen, is_asked) == used
    assert chosen.compute_device_type == backend.replace("NONE", "OPTIX")


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (99, "old")])
def test_a_file_that_is_held_open_is_waited_for(tmp_path, monkeypatch, refusals, content):
    path, replace, tries = tmp_path / "video", Path.replace, iter(range(100))

    def held(self, target):
        if next(tries) < refusals:
            raise PermissionError
        return replace(self, target)

    def write():
        with files.atomically(path) as partial:
            partial.write_text("new")

    path.write_text("old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    if content == "old":
        with pytest.raises(OSError, match="Close the program"):
            write()
    else:
        write()
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], content)
