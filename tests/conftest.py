import os
from functools import cache
from pathlib import Path

import bpy
import pytest

import weather_cycle
from tests.support.studio import aim, empty_file
from tools.prebuild import prebuild
from weather_cycle.nodes.air.haze import hazy
from weather_cycle.nodes.surfaces.wet.water import weathering_and_passes

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

# With no GPU, EEVEE's tests mostly wait for Mesa to compile shaders. These halve that wait.
os.environ.setdefault("GALLIVM_PERF", "nopt")
os.environ.setdefault("LP_NATIVE_VECTOR_WIDTH", "128")


def pytest_sessionstart():
    prebuild()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    slow = set(Path(__file__).with_name("slow.txt").read_text().splitlines())
    for item in (each for each in items if each.name in slow):
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def scene():
    """An empty factory scene, with the add-on registered."""
    empty_file()
    weather_cycle.register()
    return bpy.context.scene


@pytest.fixture(scope="session")
def rigged_file(tmp_path_factory):
    @cache
    def rigged_file(quality):
        empty_file()
        weather_cycle.register()
        scene = bpy.context.scene
        aim(scene)
        if quality != scene.weather_cycle.quality:
            scene.weather_cycle.quality = quality
        bpy.ops.weather_cycle.setup()
        # Drawn in software, these take nine tenths of a frame. A test turns on what it needs.
        scene.eevee.use_shadows = scene.eevee.use_raytracing = False
        for group in (weathering_and_passes, hazy):  # or each test would build them again
            group.tree().use_fake_user = True
        path = str(tmp_path_factory.mktemp("rig") / "rigged.blend")
        bpy.ops.wm.save_as_mainfile(filepath=path, compress=False)
        return path

    return rigged_file


@pytest.fixture
def rigged(rigged_file, request):
    """An empty scene with a camera, already set up. Opening is quicker than setting up."""
    path = rigged_file("STANDARD" if request.node.get_closest_marker("standard") else "DRAFT")
    weather_cycle.register()
    bpy.ops.wm.open_mainfile(filepath=path, load_ui=False)
    for group in bpy.data.node_groups:
        if group.use_fake_user:
            group.use_fake_user = False
    return bpy.context.scene


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("other people's scenes and records are not beside this checkout")
    return SHARED_DATA
