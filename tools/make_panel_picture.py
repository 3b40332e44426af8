"""Photograph the panel in a real Blender. Run `python run.py extension` first, for its wheels.

xvfb-run -s "-screen 0 1280x900x24 -fbdir /tmp" blender --factory-startup -p 0 0 1280 900 \\
    -P tools/make_panel_picture.py
"""

import importlib
import os
import runpy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

ROOT = Path(__file__).resolve().parents[1]
SCREEN = Path("/tmp/Xvfb_screen0")


def photograph() -> Iterator[float]:
    """Yields the seconds to let Blender draw."""
    context: Any = bpy.context
    ops: Any = bpy.ops
    runpy.run_path(str(ROOT / "tools" / "load_checkout.py"))
    importlib.import_module("weather_cycle").register()
    scene, window = context.scene, context.window_manager.windows[0]
    for thing in list(scene.objects):
        bpy.data.objects.remove(thing)
    importlib.import_module("weather_cycle.batch.demo").build_demo_scene(scene)
    scene.render.engine, scene.cycles.use_denoising, scene.cycles.preview_samples = (
        "CYCLES",
        False,
        6,
    )
    scene.view_settings.look = "AgX - Medium High Contrast"
    ops.weather_cycle.setup()
    scene.weather_cycle.preset = "passing-storm"
    scene.frame_set(178)
    area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
    space = area.spaces.active
    space.show_region_ui, space.show_region_toolbar = True, False
    space.region_3d.view_perspective, space.region_3d.view_camera_zoom = "CAMERA", 28
    space.overlay.show_floor = space.overlay.show_extras = space.overlay.show_text = False
    yield 2.0
    sidebar = next(region for region in area.regions if region.type == "UI")
    sidebar.active_panel_category, space.shading.type = "Weather", "RENDERED"
    for _ in range(9):  # the view and the thumbnails load in the background
        area.tag_redraw()
        yield 5.0
    _save(window, area, "panel")
    space.shading.type = "SOLID"
    with context.temp_override(window=window, area=area, region=sidebar):
        ops.weather_cycle.show_others("INVOKE_DEFAULT")
    (sheet,) = importlib.import_module("weather_cycle.ops.other_seeds").open_sheets
    while len(sheet.pictures) < len(sheet.seeds):
        yield 1.0
    yield 4.0
    _save(window, area, "others")
    os._exit(0)


def _save(window: Any, area: Any, name: str) -> None:
    """Blender's own screenshot is black here, so read the X server's: a header, then BGRA rows."""
    screen = np.fromfile(SCREEN, np.uint8)[-window.width * window.height * 4 :]
    pixels = screen.reshape(window.height, -1, 4)[::-1, :, (2, 1, 0, 3)] / np.float32(255)
    pixels[..., 3] = 1
    shown = np.ascontiguousarray(pixels[24 : area.y + area.height, : area.x + area.width])
    importlib.import_module("tools.shooting").save_jpeg(shown, ROOT / f"docs/pictures/{name}.jpg")


if __name__ == "__main__":
    bpy.context.preferences.view.show_splash = False
    steps = photograph()
    bpy.app.timers.register(lambda: next(steps), first_interval=1)
