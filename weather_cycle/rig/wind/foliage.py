"""Blown leaves, and the plants that sway."""

import bpy
from bpy.types import ID

from ...nodes.wind.leaves import blown_leaf, blown_leaves
from ..lifecycle.feature import Feature
from ..precipitation.particles import COLLECTION
from ..scene.parts import generated, own_material
from .sway.plants import still_foliage
from .sway.upkeep import measure_again

LEAVES = generated(
    "WC Leaves",
    blown_leaves,
    lambda name: own_material(name, {"ALL": blown_leaf}),
    "camera glossy transmission shadow",
    collection=COLLECTION,
)


def _release(needed: set[ID]) -> None:
    still_foliage(set(bpy.data.objects) - needed)


FEATURE = Feature(objects=[LEAVES], fit=measure_again, release=_release)
