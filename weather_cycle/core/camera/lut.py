"""Reading .cube files, in Adobe's dialect and in Resolve's.

OpenColorIO reads them too, but Linux distributions' builds of Blender lack its Python module.
"""

import math
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..errors import InputError

MOST_BYTES = 32 * 2**20
CUBE_SIDE = 65  # at most
_MOST_POINTS = {"LUT_1D_SIZE": 65_536, "LUT_3D_SIZE": CUBE_SIDE}
_NUMBERS_AFTER = dict.fromkeys(_MOST_POINTS, 1) | {
    "DOMAIN_MIN": 3,
    "DOMAIN_MAX": 3,
    "LUT_1D_INPUT_RANGE": 2,
    "LUT_3D_INPUT_RANGE": 2,
}
_LARGEST_NUMBER = 1e37  # Adobe's limit
_BRIGHTEST = 16.0  # far past a display's white: the file holds code values or scene light

Header = dict[str, list[float]]


def read_lut(path: Path) -> Array:
    """The output colour, indexed by blue, green and red in even steps from 0 to 1."""
    try:
        if not path.is_file():
            raise InputError("there is no such file")
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"it is past the limit of {MOST_BYTES // 2**20} MB")
        return _as_cube(*_parse(path.read_text(encoding="utf-8-sig", errors="replace")))
    except (InputError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"Cannot use the LUT {path}: {cause}.") from None


def _parse(text: str) -> tuple[Header, Array]:
    if "\0" in text:
        raise InputError("it is not plain UTF-8 text")
    header: Header = {}
    rows = []
    for line_number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].split()
        keyword = words[0].upper() if words else ""
        if keyword in ("", "TITLE"):
            continue
        if keyword in header:
            raise InputError(f"line {line_number} repeats {keyword}")
        if keyword in _NUMBERS_AFTER:
            header[keyword] = _numbers(words[1:], _NUMBERS_AFTER[keyword], line_number, line)
        elif keyword.startswith("LUT_"):
            raise InputError(f"line {line_number} has the unsupported keyword {keyword[:40]}")
        else:
            rows.append(_numbers(words, 3, line_number, line))
    return header, np.array(rows)


def _numbers(words: list[str], count: int, line_number: int, line: str) -> list[float]:
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(abs(each) <= _LARGEST_NUMBER for each in numbers):
        wanted = "one number" if count == 1 else f"{count} numbers such as 0.5, with spaces between"
        raise InputError(f"line {line_number} should hold {wanted}, not {line.strip()[:40]!r}")
    return numbers


def _as_cube(header: Header, rows: Array) -> Array:
    curve_points, side = (_size(header, keyword) for keyword in _MOST_POINTS)
    if not curve_points and not side:
        raise InputError("it has no LUT_3D_SIZE or LUT_1D_SIZE line")
    if len(rows) != (expected := curve_points + side**3):
        raise InputError(f"its size calls for {expected:,} rows, and it has {len(rows):,}")
    curves, cube = rows[:curve_points], rows[curve_points:].reshape(side, side, side, 3)

    # Curves and other input ranges are folded into the finest cube.
    is_plain = not curve_points and _domain(header, "3D").tolist() == [[0] * 3, [1] * 3]
    steps = np.linspace(0, 1, side if is_plain else CUBE_SIDE)
    levels = np.repeat(steps[:, None], 3, axis=1)
    if curve_points:
        at = _position(levels, _domain(header, "1D"), curve_points)
        points = np.arange(curve_points)
        levels = np.array([np.interp(at[:, n], points, curves[:, n]) for n in range(3)]).T
    if side:
        at = _position(levels, _domain(header, "3D"), side)
        for axis, channel in enumerate((2, 1, 0)):
            cube = _resampled(cube, axis, at[:, channel])
    else:
        cube = np.stack(np.meshgrid(*levels.T[::-1], indexing="ij")[::-1], axis=-1)
    if (peak := abs(cube).max()) > _BRIGHTEST:
        raise InputError(f"its colours reach {peak:g}, and a display's run from 0 to 1")
    return cube


def _size(header: Header, keyword: str) -> int:
    if keyword not in header:
        return 0
    [size], most = header[keyword], _MOST_POINTS[keyword]
    if size != math.floor(size) or not 2 <= size <= most:
        raise InputError(f"{keyword} is a whole number from 2 to {most:,}, not {size:g}")
    return int(size)


def _domain(header: Header, table: str) -> Array:
    """The least and the greatest input. DOMAIN lines speak of the file's first table."""
    low, high = header.get(f"LUT_{table}_INPUT_RANGE", (0.0, 1.0))
    ends = [[low] * 3, [high] * 3]
    if table == "1D" or "LUT_1D_SIZE" not in header:
        ends = [header.get("DOMAIN_MIN", ends[0]), header.get("DOMAIN_MAX", ends[1])]
    if any(least >= most for least, most in zip(*ends, strict=True)):
        raise InputError("its input range does not rise from its minimum to its maximum")
    return np.array(ends)


def _position(levels: Array, domain: Array, points: int) -> Array:
    low, high = domain
    return np.asarray(np.clip((levels - low) / (high - low), 0, 1) * (points - 1))


def _resampled(cube: Array, axis: int, at: Array) -> Array:
    below = np.minimum(at.astype(int), cube.shape[axis] - 2)
    share = (at - below).reshape([-1 if n == axis else 1 for n in range(4)])
    return np.asarray(cube.take(below, axis) * (1 - share) + cube.take(below + 1, axis) * share)
