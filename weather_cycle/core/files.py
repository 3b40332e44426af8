"""Writing a file whole or not at all, and knowing it again."""

import hashlib
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """A name to write to. `path` is replaced only once the file is whole."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sweep_partials(folder: Path, names: Collection[str]) -> None:
    """Delete what a killed process left of these files. Others may still be being written."""
    for partial in folder.glob(".*.????????.partial"):
        if partial.name[1:].rsplit(".", 2)[0] in names:
            partial.unlink(missing_ok=True)
