from pathlib import Path

import bpy
import pytest

import weather_cycle

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture
def scene():
    """An empty factory scene, with the add-on registered."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    return bpy.context.scene


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("other people's scenes and records are not beside this checkout")
    return SHARED_DATA
