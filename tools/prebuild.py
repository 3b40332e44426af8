"""Build the library that Set Up appends its parts from: python -m tools.prebuild"""

import shutil

import bpy

import weather_cycle
from weather_cycle.core.needs import Need
from weather_cycle.core.version import OWNER_TAG
from weather_cycle.nodes.blender.needs import set_switches
from weather_cycle.rig.blender.typed import set_engine
from weather_cycle.rig.lifecycle.prebuilt import LIBRARY
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.precipitation.shelter import store_map


def prebuild() -> None:
    if LIBRARY.is_file():
        return
    weather_cycle.register()
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    set_engine(scene, "CYCLES")
    set_up(scene)
    store_map(scene, None)
    set_switches(set(Need))
    shutil.rmtree(LIBRARY.parent, ignore_errors=True)
    LIBRARY.parent.mkdir()
    parts = {each for each in (*bpy.data.node_groups, *bpy.data.materials) if OWNER_TAG in each}
    bpy.data.libraries.write(str(LIBRARY), parts)


if __name__ == "__main__":
    prebuild()
