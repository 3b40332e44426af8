"""Telling whether a bake still matches what it was made from."""

import zlib
from collections.abc import Sequence
from typing import Any

from ..core.controls import CONTROLS
from .cues import cues_of
from .curves import lasting_fingerprint
from .keys import PREFIX, all_curves
from .samples import STORE

_RENDER_SETTINGS = (
    "fps", "fps_base", "resolution_x", "resolution_y", "resolution_percentage",
    "use_motion_blur", "motion_blur_shutter", "motion_blur_position", "film_transparent",
)  # fmt: skip
_OPTICS = ("type", "lens", "sensor_width", "ortho_scale", "clip_end")


def bake_sources(scene: Any) -> str:
    """Of all that the keys were worked out from. It is the same on every frame."""
    controls, render = scene.weather_cycle, scene.render
    parts: list[Any] = [
        _settings(scene, controls, [*CONTROLS, "site", "shelter_row", "pinned_sky"], PREFIX),
        _settings(scene, render, _RENDER_SETTINGS, "render."),
        cues_of(scene),
        [(strike.frame, *strike.location) for strike in controls.strikes],
        scene.get(STORE, {}).get("checksum"),
        (scene.unit_settings.scale_length, scene.view_settings.view_transform),
    ]
    cuts = [(marker.frame, marker.camera) for marker in scene.timeline_markers if marker.camera]
    for frame, camera in cuts or [(0, scene.camera)]:
        if camera and camera.type == "CAMERA":
            parts += [frame, _settings(camera.data, camera.data, _OPTICS)]
        while camera:
            parts.append(_settings(camera, camera, ("location", "rotation_euler", "scale")))
            camera = camera.parent
    return str(zlib.crc32(repr(parts).encode()))


def _settings(block: Any, owner: Any, names: Sequence[str], prefix: str = "") -> list[Any]:
    """Each property's keys, or its value if it has none."""
    keys: dict[str, list[Any]] = {}
    for curve in all_curves(block):
        if not (curve.mute or curve.data_path.startswith('["')):
            keys.setdefault(curve.data_path, []).append(lasting_fingerprint(curve))
    values = (keys.get(prefix + name) or getattr(owner, name) for name in names)
    return [each if isinstance(each, str | int | float) else tuple(each) for each in values]
