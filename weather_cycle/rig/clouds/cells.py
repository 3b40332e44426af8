"""Following the storm cells through the shot, since the weather's history depends on them."""

import numpy as np
from bpy.types import Depsgraph, Scene

from ...core.arrays import Array
from ...core.clouds.cells import Cell
from ..blender.frames import is_between_frames, keyed_frame
from ..blender.motion import (
    camera_in,
    camera_travels,
    glimpses,
    is_carried,
    shot_frames,
    world_matrix,
)
from ..blender.sources import Sources
from ..lifecycle.feature import Feature, Update
from ..scene.helpers import SHOT, STORM_CELL, as_shown, helpers
from ..scene.stage import helper_radius, meters_per_unit

STORE = "weather_cycle_cells"

_MOVED_M = 2.0


def stored_cells(scene: Scene) -> tuple[Cell, ...]:
    store = scene.get(STORE)
    if not store:
        return ()
    owned = zip(store["cells"].values(), store["shots"], strict=True)
    return tuple(Cell(store["start"], bytes(rows), shot) for rows, shot in owned)


def overruling_cells(scene: Scene, depsgraph: Depsgraph) -> tuple[Cell, ...] | None:
    """The cells as the depsgraph has them, if that is not where they were followed to.

    They then stand there for the whole history, until they are followed again.
    """
    shown = scene.evaluated_get(depsgraph)
    if is_between_frames(shown):
        return None
    now, frame = _rows(depsgraph), np.array([keyed_frame(shown)])
    known = np.array([cell.at(frame) for cell in stored_cells(scene)]).reshape(-1, 4)
    if now.shape == known.shape and np.allclose(now, known, atol=_MOVED_M):
        return None
    return tuple(Cell.of(0, *each) for each in zip(now, _shots(scene), strict=True))


def _shots(scene: Scene) -> list[int]:
    return [cell.get(SHOT, 0) for cell in helpers(scene, STORM_CELL)]


def _rows(depsgraph: Depsgraph) -> Array:
    shown, camera = depsgraph.scene_eval, camera_in(depsgraph)
    controls, unit_m, rows = shown.weather_cycle, meters_per_unit(shown), []
    for cell in as_shown(helpers(shown, STORM_CELL), depsgraph):
        place = world_matrix(cell)[:3, 3]
        eye = world_matrix(camera)[:3, 3] if camera else np.array(controls.site)
        x_m, y_m, _ = (place - controls.site) * unit_m
        rows.append((x_m, y_m, helper_radius(cell) * unit_m, np.hypot(*(place - eye)[:2]) * unit_m))
    return np.array(rows).reshape(-1, 4)


def _follow(update: Update) -> None:
    scene, cells = update.scene, helpers(update.scene, STORM_CELL)
    if not cells:
        scene.pop(STORE, None)
        return
    frames, controls = shot_frames(scene), scene.weather_cycle
    sources = Sources(scene).add_cameras().add_helpers(cells)
    digest = sources.add(controls.site, meters_per_unit(scene)).digest()
    store = scene.get(STORE)
    if store and store["sources"] == digest and not update.is_asked:
        if store["start"] <= frames.start and frames.stop <= store["stop"]:
            return
        # A farm's short range must not shorten the history.
        frames = range(min(frames.start, store["start"]), max(frames.stop, store["stop"]))
    followed = frames if camera_travels(scene) or any(map(is_carried, cells)) else frames[:1]
    rows = np.array([_rows(at) for at in glimpses(scene, followed, cells)])
    packed = {
        str(n): Cell.of(frames.start, own).packed for n, own in enumerate(rows.swapaxes(0, 1))
    }
    scene[STORE] = {"start": frames.start, "stop": frames.stop, "sources": digest, "cells": packed}
    scene[STORE]["shots"] = _shots(scene)


FEATURE = Feature(fit=_follow, remove=lambda scene: scene.pop(STORE, None))
