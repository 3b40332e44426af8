"""Where drips and spray come from. Each list is kept as the vertices of a rig object."""

from typing import Literal

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ...nodes.precipitation.splashes import EVENT_TIME, EVENT_VELOCITY, IS_ROOF, LANDING
from ..blender.typed import mesh_data
from ..scene.objects import rig_objects

DRIPS, SPRAY = "WC Drips", "WC Spray"
_SOURCES = "weather_cycle_sources"


def store_eaves(scene: Scene, eaves: Array, sources: str) -> None:
    """Rows of x, y, z, the height that a drip falls to, and whether it is a roof's."""
    _fill(scene, DRIPS, eaves[:, :3], {LANDING: eaves[:, 3], IS_ROOF: eaves[:, 4]}, sources)


def store_contacts(scene: Scene, contacts: Array, sources: str) -> None:
    """Rows of x, y, z, shot seconds, and a velocity in metres a second."""
    attributes = {EVENT_TIME: contacts[:, 3], EVENT_VELOCITY: contacts[:, 4:]}
    _fill(scene, SPRAY, contacts[:, :3], attributes, sources)


def filled_from(scene: Scene, part: str) -> str:
    """The digest that came with the list."""
    emitter = rig_objects(scene).get(part)
    return str(emitter.data.get(_SOURCES, "")) if emitter else ""


def _fill(
    scene: Scene, part: str, places: Array, attributes: dict[str, Array], sources: str
) -> None:
    if emitter := rig_objects(scene).get(part):
        mesh = mesh_data(emitter)
        mesh[_SOURCES] = sources
        mesh.clear_geometry()
        mesh.vertices.add(len(places))
        mesh.vertices.foreach_set("co", places.astype(np.float32).ravel())
        for name, values in attributes.items():
            kind: Literal["FLOAT", "FLOAT_VECTOR"]
            kind, field = ("FLOAT", "value") if values.ndim == 1 else ("FLOAT_VECTOR", "vector")
            layer = mesh.attributes.get(name) or mesh.attributes.new(name, kind, "POINT")
            layer.data.foreach_set(field, values.astype(np.float32).ravel())
        mesh.update()
