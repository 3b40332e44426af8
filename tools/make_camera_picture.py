"""Render docs/pictures/camera.jpg: the demo scene without Camera and Grade, and with it below."""

import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from weather_cycle.batch.demo.site import VIEW_BEARING_DEG
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.batch.shot import bring_to_life
from weather_cycle.core.arrays import Array
from weather_cycle.nodes.blender.images import set_pixels

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "pictures" / "camera.jpg"
WIDTH, HEIGHT = 384, 216
STRIKE_FRAME, STRIKE_M, STRIKE_BEARING = 80, 900, math.radians(VIEW_BEARING_DEG + 10)
LOW_SUN = {"sun_manual": True, "sun_azimuth": VIEW_BEARING_DEG + 12, "sun_elevation": 7}
HEADWIND = {"sun_manual": False, "wind": 0.4, "wind_direction": VIEW_BEARING_DEG}
SHOTS: tuple[tuple[int, dict[str, Any]], ...] = (
    (1, LOW_SUN | {"weather": 0.25}),
    (72, HEADWIND | {"weather": 1.7, "hour": 15}),
    (STRIKE_FRAME, HEADWIND | {"weather": 1.3, "hour": 21.5}),
)
OPS: Any = bpy.ops


def rendered(scene: Scene, frame: int, controls: dict[str, Any], folder: str) -> Array:
    for name, value in controls.items():
        setattr(scene.weather_cycle, name, value)
    scene.frame_set(frame)
    scene.render.filepath = str(Path(folder) / "shot.png")
    OPS.render.render(write_still=True)
    image = bpy.data.images.load(scene.render.filepath)
    return np.array(image.pixels[:], np.float32).reshape(HEIGHT, WIDTH, 4)


def main() -> None:
    weather_cycle.register()
    scene = demo_scene()
    OPS.weather_cycle.setup()
    bring_to_life(scene)
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.cycles.samples, scene.render.use_persistent_data = 4, True
    strike = scene.weather_cycle.strikes.add()
    strike.frame = STRIKE_FRAME
    strike.location = (STRIKE_M * math.sin(STRIKE_BEARING), STRIKE_M * math.cos(STRIKE_BEARING), 0)
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            [rendered(scene, frame, shot | {"camera_effects": on}, folder) for frame, shot in SHOTS]
            for on in (True, False)
        ]
    sheet = bpy.data.images.new("Sheet", len(SHOTS) * WIDTH, 2 * HEIGHT)
    set_pixels(sheet, np.vstack([np.hstack(row) for row in rows]))
    sheet.file_format = "JPEG"
    sheet.save(filepath=str(PICTURE), quality=82)


if __name__ == "__main__":
    main()
