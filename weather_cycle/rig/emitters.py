"""Where drips and spray come from. Each list is kept as the vertices of a rig object."""

from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.version import OWNER_TAG
from ..nodes.falling.splashes import EVENT_TIME, EVENT_VELOCITY, LANDING

DRIPS, SPRAY = "WC Drips", "WC Spray"


def store_eaves(scene: Any, eaves: Array) -> None:
    """Rows of x, y, z and the height that a drip falls to."""
    _fill(scene, DRIPS, eaves[:, :3], {LANDING: eaves[:, 3]})


def store_contacts(scene: Any, contacts: Array) -> None:
    """Rows of x, y, z, shot seconds, and a velocity in metres a second."""
    _fill(
        scene, SPRAY, contacts[:, :3], {EVENT_TIME: contacts[:, 3], EVENT_VELOCITY: contacts[:, 4:]}
    )


def _fill(scene: Any, part: str, places: Array, attributes: dict[str, Array]) -> None:
    for mesh in (each.data for each in scene.objects if each.get(OWNER_TAG) == part):
        mesh.clear_geometry()
        mesh.vertices.add(len(places))
        mesh.vertices.foreach_set("co", places.astype(np.float32).ravel())
        for name, values in attributes.items():
            kind, field = ("FLOAT", "value") if values.ndim == 1 else ("FLOAT_VECTOR", "vector")
            layer = mesh.attributes.get(name) or mesh.attributes.new(name, kind, "POINT")
            layer.data.foreach_set(field, values.astype(np.float32).ravel())
        mesh.update()
