"""Photograph the panel in a real Blender. Run `python run.py extension` first, for its wheels.

xvfb-run -s "-screen 0 1000x4400x24 -fbdir /tmp" blender --factory-startup -p 0 0 1000 4400 \\
    -P tools/make_panel_picture.py [-- COLUMNS FILE]
"""

import importlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

ROOT = Path(__file__).resolve().parents[1]
SCREEN = Path("/tmp/Xvfb_screen0")
COLUMN_HEIGHT_PX = 586


def photograph(columns: int, target: Path) -> Iterator[float]:
    """Yields the seconds to let Blender draw."""
    context = bpy.context
    ops: Any = bpy.ops
    sys.path += map(str, [ROOT, *ROOT.glob("wheels/*.whl")])
    for panel in importlib.import_module("weather_cycle.ui.panels").PANELS:
        panel.bl_options = set()  # open
    importlib.import_module("weather_cycle").register()
    ops.weather_cycle.setup()
    ops.weather_cycle.apply_preset(name="golden-hour")
    for frame, look in ((60, "downpour"), (140, "moonlit")):
        ops.weather_cycle.add_cue(preset=look)
        context.scene.weather_cycle.cues[-1].frame = frame
    window = context.window_manager.windows[0]
    area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
    area.spaces.active.show_region_ui = True
    yield 2.0
    sidebar = next(region for region in area.regions if region.type == "UI")
    sidebar.active_panel_category = "Weather"  # type: ignore[assignment]
    for _ in range(3):  # thumbnails load in the background
        sidebar.tag_redraw()
        yield 2.0
    # Blender's own screenshot is black here, so read the X server's: a header, then BGRA rows.
    screen = np.fromfile(SCREEN, np.uint8)[-window.width * window.height * 4 :]
    pixels = screen.reshape(window.height, -1, 4)[::-1, :, (2, 1, 0, 3)] / np.float32(255)
    pixels[..., 3] = 1
    top = sidebar.y + sidebar.height
    strip = pixels[top - columns * COLUMN_HEIGHT_PX : top, sidebar.x : sidebar.x + sidebar.width]
    sheet = np.hstack(np.vsplit(strip, columns)[::-1])
    importlib.import_module("tools.shooting").save_jpeg(sheet, target)
    os._exit(0)


if __name__ == "__main__":
    given = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    count, name = given or ("2", str(ROOT / "docs" / "pictures" / "panel.jpg"))
    preferences = bpy.context.preferences
    preferences.view.show_splash = False
    steps = photograph(int(count), Path(name))
    bpy.app.timers.register(lambda: next(steps), first_interval=1)
