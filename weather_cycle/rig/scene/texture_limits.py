"""Cycles' Simplify scales every image alike, and a scaled table means nothing."""

import bpy
from bpy.types import Scene

from ...nodes.blender.stamps import identity
from ..lifecycle.feature import Feature, Update

_BEFORE = "weather_cycle_texture_limits"
_LIMITS_PX = (2048, 4096, 8192)


def spare_tables(scene: Scene) -> list[str]:
    """Raise the limits as little as will do. It mends a picture, so a baked scene has it too."""
    if not (scene.render.use_simplify and scene.is_editable):
        return []
    cycles, wanted = scene.cycles, dict[str, object]()
    widest_px = max((max(each.size) for each in bpy.data.images if identity(each)), default=0)
    for suffix in ("", "_render"):
        limit = getattr(cycles, f"texture_limit{suffix}")
        if limit != "OFF" and int(limit) < widest_px:
            fitting = (str(px) for px in _LIMITS_PX if px >= widest_px)
            wanted[f"texture_limit{suffix}"] = next(fitting, "OFF")
        if getattr(cycles, f"texture_resolution{suffix}") < 1:
            wanted[f"texture_resolution{suffix}"] = 1.0
    if not wanted:
        return []
    before = scene[_BEFORE].to_dict() if _BEFORE in scene else {}
    scene[_BEFORE] = before | {name: getattr(cycles, name) for name in wanted}
    for name, value in wanted.items():
        setattr(cycles, name, value)
    return [
        f"Simplify would scale the weather's tables, so textures now keep {widest_px:,} pixels. "
        "Remove Weather puts your limit back."
    ]


def _fit(update: Update) -> None:
    update.notes += spare_tables(update.scene)


def _put_back(scene: Scene) -> None:
    for name, value in dict(scene.pop(_BEFORE, {})).items():
        setattr(scene.cycles, name, value)


FEATURE = Feature(fit=_fit, remove=_put_back)
