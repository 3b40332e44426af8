"""Render docs/pictures/camera.jpg: the demo scene without Camera Effects, and with it below."""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np

import weather_cycle
from tools.shooting import rendered, save_jpeg
from weather_cycle.batch.demo.site import VIEW_BEARING_DEG
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.batch.shot import bring_to_life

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
    rows = [
        [rendered(scene, shot | {"camera_effects": on}, frame) for frame, shot in SHOTS]
        for on in (True, False)
    ]
    save_jpeg(np.vstack([np.hstack(row) for row in rows]), PICTURE)


if __name__ == "__main__":
    main()
