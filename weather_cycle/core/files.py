"""Writing a file whole or not at all."""

import glob
import secrets
from collections.abc import Iterator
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


def sweep_partials(path: Path) -> None:
    """Delete what a killed process left of this file."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.????????.partial"):
        partial.unlink(missing_ok=True)
