"""Where drips and spray come from. Each list is kept as the vertices of a rig object."""

from typing import Any

from bpy.types import Scene

from ...core.arrays import Array
from ...nodes.precipitation.splashes import EVENT_TIME, EVENT_VELOCITY, IS_ROOF, LANDING
from ..blender.meshes import fill_mesh
from ..blender.typed import mesh_data
from ..scene.objects import rig_objects

DRIPS, SPRAY = "WC Drips", "WC Spray"
_SOURCES = "weather_cycle_sources"


def store_eaves(scene: Scene, eaves: Array, sources: str) -> None:
    """Rows of x, y, z, the height that a drip falls to, and whether it is a roof's."""
    fill_part(scene, DRIPS, sources, eaves[:, :3], {LANDING: eaves[:, 3], IS_ROOF: eaves[:, 4]})


def store_contacts(scene: Scene, contacts: Array, sources: str) -> None:
    """Rows of x, y, z, shot seconds, and a velocity in metres a second."""
    attributes = {EVENT_TIME: contacts[:, 3], EVENT_VELOCITY: contacts[:, 4:]}
    fill_part(scene, SPRAY, sources, contacts[:, :3], attributes)


def filled_from(scene: Scene, part: str) -> str:
    """The digest that came with the list."""
    emitter = rig_objects(scene).get(part)
    return str(emitter.data.get(_SOURCES, "")) if emitter else ""


def fill_part(scene: Scene, part: str, sources: str, *contents: Any) -> None:
    """`contents` are as for `fill_mesh`."""
    if holder := rig_objects(scene).get(part):
        fill_mesh(mesh_data(holder), *contents)
        holder.data[_SOURCES] = sources
