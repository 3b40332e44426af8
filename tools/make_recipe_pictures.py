"""Follow each recipe of the manual, and render its picture: python -m tools.make_recipe_pictures

With --scenes FOLDER, it saves the scenes that the recipes start from, which have no weather.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from tools import landscapes, street
from tools.coupe import coupe
from tools.make_pictures import PICTURES
from tools.shooting import look_at, rendered, save_jpeg
from weather_cycle.batch.demo import build_demo_scene
from weather_cycle.nodes.builder import Node, building
from weather_cycle.rig.blender.typed import camera_data, set_engine, set_view_look
from weather_cycle.rig.output.sky_export import export_sky
from weather_cycle.rig.timeline.keys import set_keys

_FRAMES, _WIDTH_PX, _SAMPLES = 96, 720, 12
_ops: Any = bpy.ops.weather_cycle  # type: ignore[attr-defined]


class Recipe(NamedTuple):
    stage: Callable[[Scene], None]
    controls: dict[str, object]
    then: Callable[[Scene], object] = lambda scene: None
    frames: tuple[int, ...] = (1,)  # several are shown side by side


def _fields(scene: Scene) -> None:
    landscapes.land(scene, landscapes.plain)
    look_at(scene, (60, -120, 9), (60, 880, 250), 20)


def _range(scene: Scene) -> None:
    landscapes.land(scene, lambda stage: landscapes.mountains(stage, 4300))
    look_at(scene, (0, -2000, 1000), (-3000, 3500, 1750), 35)


def _parked_car(scene: Scene) -> None:
    street.street(scene, lit_share=0.4)
    coupe((0, 2.8, 0))
    for x, y in ((-1.5, 4.6), (-9, 4.6), (-18, 4.6), (-6, -4.6), (-16, -4.6)):
        street.street_lamp(x, y, 250, 3.6)
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object
    look_at(scene, (1.75, 2.2, 1.1), (0.7, 2.45, 1.0), 38)
    lens = camera_data(scene.camera).dof
    lens.use_dof, lens.focus_distance, lens.aperture_fstop = True, 0.8, 3.2


def _cabin_under_an_hdri(scene: Scene) -> None:
    """The panorama is one of our own skies, exported."""
    _ops.setup()
    _ops.apply_preset(name="overcast")
    scene.weather_cycle.weather, scene.weather_cycle.hour = 0.8, 16.9
    with tempfile.TemporaryDirectory() as folder:
        export_sky(scene, path := Path(folder, "evening.exr"), 768, discs=False)
        (panorama := bpy.data.images.load(str(path))).pack()
    _ops.remove()
    scene.property_unset("weather_cycle")
    build_demo_scene(scene)
    scene.world = bpy.data.worlds.new("Evening")
    scene.world.node_tree.nodes.clear()
    with building(scene.world.node_tree):
        color = Node("ShaderNodeTexEnvironment", image=panorama).vector()
        Node("ShaderNodeOutputWorld", Node("ShaderNodeBackground", color, 1.0).shader())


RECIPES = {
    "day": Recipe(
        build_demo_scene,
        {},
        lambda scene: set_keys(scene, "hour", [(1, 6), (_FRAMES, 19)]),
        (4, 42, 84, 92),
    ),
    "storm": Recipe(
        _fields,
        {"weather": 0.15, "time_rate": 150},
        lambda _: _ops.add_storm_cell(),
        (16, 44, 68, 92),
    ),
    "car": Recipe(_parked_car, {"hour": 17.4, "precipitation": "RAIN", "wind": 0.15}),
    "snow": Recipe(build_demo_scene, {"hour": 14, "precipitation": "SNOW", "snow_depth_cm": 25}),
    "mountain": Recipe(
        _range, {"hour": 7, "weather": 0.5, "cloud_altitude_m": 1400, "valley_fog_m": 400}
    ),
    "hdri": Recipe(_cabin_under_an_hdri, {"keep_world": True, "precipitation": "RAIN", "fog": 0.5}),
}


def staged(recipe: Recipe, width_px: int) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    recipe.stage(scene)
    set_engine(scene, "CYCLES")
    set_view_look(scene, "AgX - Medium High Contrast")
    scene.render.resolution_x, scene.render.resolution_y = width_px, width_px * 9 // 16
    scene.frame_end, scene.cycles.samples, scene.cycles.max_bounces = _FRAMES, _SAMPLES, 4
    return scene


def shoot(name: str, recipe: Recipe) -> None:
    columns = min(len(recipe.frames), 2)
    scene = staged(recipe, _WIDTH_PX // columns)
    scene.weather_cycle.keep_world = "keep_world" in recipe.controls
    _ops.setup()
    for control, value in recipe.controls.items():
        setattr(scene.weather_cycle, control, value)
    recipe.then(scene)
    tiles = [rendered(scene, {}, frame) for frame in recipe.frames]
    rows = [np.hstack(tiles[first : first + columns]) for first in range(0, len(tiles), columns)]
    save_jpeg(np.vstack(rows[::-1]), PICTURES / f"recipe-{name}.jpg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recipes", nargs="+", choices=RECIPES, default=list(RECIPES))
    parser.add_argument("--scenes", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    weather_cycle.register()
    for name in given.recipes:
        if given.scenes:
            staged(RECIPES[name], _WIDTH_PX)
            given.scenes.mkdir(parents=True, exist_ok=True)
            bpy.ops.wm.save_as_mainfile(filepath=str(given.scenes.absolute() / f"{name}.blend"))
        else:
            shoot(name, RECIPES[name])


if __name__ == "__main__":
    main()
