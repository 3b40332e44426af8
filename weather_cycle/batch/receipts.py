"""Telling a file that we made from one of the user's, which is never replaced or deleted."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import InputError
from ..core.files import atomically, digest_of_file


def is_ours(path: Path) -> bool:
    """And unchanged since."""
    receipt = _receipt(path)
    return path.is_file() and receipt.is_file() and digest_of_file(path) in receipt.read_text()


def check_free(path: Path) -> None:
    if path.exists() and not is_ours(path):
        raise InputError(
            f"{path} was not made by Weather Cycle, or has been changed since. "
            "Move it away, or choose another --out."
        )


@contextmanager
def with_receipt(path: Path) -> Iterator[Path]:
    """A name to write to, as `atomically` gives."""
    with atomically(path) as partial:
        yield partial
        check_free(path)
        # The old file's digest too, in case this process dies before it is replaced.
        digests = [digest_of_file(each) for each in (partial, path) if each.is_file()]
        with atomically(_receipt(path)) as receipt:
            receipt.write_text("\n".join(digests))


def delete_if_ours(path: Path) -> None:
    if is_ours(path):
        path.unlink()
        _receipt(path).unlink()


def _receipt(path: Path) -> Path:
    return path.with_name(f".{path.name}.weather-cycle")
