import os
from pathlib import Path

import bpy
import pytest

import weather_cycle
from tests.support.studio import aim, empty_file

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

# With no GPU, EEVEE's tests mostly wait for Mesa to compile shaders. These halve that wait.
os.environ.setdefault("GALLIVM_PERF", "nopt")
os.environ.setdefault("LP_NATIVE_VECTOR_WIDTH", "128")


@pytest.fixture
def scene():
    """An empty factory scene, with the add-on registered."""
    empty_file()
    weather_cycle.register()
    return bpy.context.scene


@pytest.fixture(scope="session")
def rigged_file(tmp_path_factory):
    empty_file()
    weather_cycle.register()
    aim(bpy.context.scene)
    bpy.ops.weather_cycle.setup()
    path = str(tmp_path_factory.mktemp("rig") / "rigged.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path, compress=False)
    return path


@pytest.fixture
def rigged(rigged_file):
    """An empty scene with a camera, already set up. Opening is quicker than setting up."""
    weather_cycle.register()
    bpy.ops.wm.open_mainfile(filepath=rigged_file, load_ui=False)
    return bpy.context.scene


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("other people's scenes and records are not beside this checkout")
    return SHARED_DATA
