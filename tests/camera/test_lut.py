"""Reading .cube files."""

import numpy as np
import pytest

from tests.support.camera import write_cube
from weather_cycle.core.camera.lut import MOST_BYTES, read_lut
from weather_cycle.core.errors import InputError

CORNERS = "".join(f"{n & 1} {n >> 1 & 1} {n >> 2}\n" for n in range(8))


def cube_of(tmp_path, text):
    (tmp_path / "look.cube").write_bytes(text.encode())
    return read_lut(tmp_path / "look.cube")


def test_red_changes_fastest(tmp_path):
    write_cube(tmp_path / "a.cube", lambda r, g, b: (r, g * g, 1 - b))
    assert read_lut(tmp_path / "a.cube")[1, 2, 3] == pytest.approx((0.75, 0.25, 0.75))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff# é\r\nlut_3d_size\t2 # two\r\n\r\n" + CORNERS.replace("\n", "\r"), (1, 0, 1)),
        ("LUT_3D_SIZE 2\nDOMAIN_MIN 0 -1 0\nDOMAIN_MAX 2 1 4\n" + CORNERS, (0.5, 0.5, 0.25)),
        ("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n" + CORNERS, (0.5, 0, 0.5)),
        ("LUT_1D_SIZE 2\n0.1 0.2 0.3\n0.7 0.8 0.9\n", (0.7, 0.2, 0.9)),
        ("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n1 1 1\n0 0.5 0.25\n" + CORNERS, (0, 1, 0.25)),
    ],
)
def test_what_becomes_of_magenta(tmp_path, text, expected):
    assert np.allclose(cube_of(tmp_path, text)[-1, 0, -1], expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no LUT_3D_SIZE"),
        ("LUT_3D_SIZE 3\n" + CORNERS, "27 rows, and it has 8"),
        ("LUT_3D_SIZE 129\n", "from 2 to 65, not 129"),
        ("LUT_3D_SIZE 2\n0,5 0,5 0,5\n", "line 2 should hold 3 numbers"),
        ("LUT_3D_SIZE 2\nnan 0 0\n", "line 2 should hold 3 numbers"),
        ("LUT_3D_SIZE 2\nLUT_3D_SIZE 2\n", "line 2 repeats"),
        ("LUT_2D_SIZE 2\n", "unsupported keyword LUT_2D_SIZE"),
        ("LUT_3D_SIZE 2\nDOMAIN_MAX 1 0 1\n" + CORNERS, "does not rise"),
        ("LUT_3D_SIZE 2\n" + CORNERS.replace("1", "1023"), "reach 1023"),
        ("L\0U\0T\0", "not plain UTF-8"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"look\.cube: .*{cause}"):
        cube_of(tmp_path, text)


def test_missing_and_huge_files(tmp_path):
    path = tmp_path / "look.cube"
    with pytest.raises(InputError, match="no such file"):
        read_lut(path)
    with path.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(InputError, match="limit of 32 MB"):
        read_lut(path)
