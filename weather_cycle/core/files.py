"""Writing a file whole or not at all, and knowing it again."""

import hashlib
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_WAITS_S = (0.02, 0.1, 0.5, 1.0, 2.0, 4.0, 0.0)


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """A name to write to. `path` is replaced only once the file is whole."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        yield partial
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses while any program has the file open."""
    for wait_s in _WAITS_S:
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(wait_s)
    raise OSError(f"Cannot replace {path}. Close the program that has it open, and run again.")


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sweep_partials(folder: Path, names: Collection[str]) -> None:
    """Delete what a killed process left of these files. Others may still be being written."""
    for partial in folder.glob(".*.????????.partial"):
        if partial.name[1:].rsplit(".", 2)[0] in names:
            partial.unlink(missing_ok=True)
