"""Measuring a plant again once it has been reshaped, duplicated or given other modifiers."""

from collections import defaultdict
from contextlib import suppress

from bpy.types import Object

from ....core.errors import InputError
from ....nodes.blender.stamps import identity
from ...lifecycle.feature import Update
from .modifier import sway_modifiers
from .plants import SHAPE, is_swaying, shape_of, sway_foliage
from .stand_ins import modifier_holder
from .survey import MEADOW, PLANT, SCATTER

_KINDS = {"Meadow": MEADOW, "Scatter": SCATTER, "Grove": SCATTER}  # by their groups' last words


def measure_again(update: Update) -> None:
    scene = update.scene
    plants = [each for each in scene.objects if each.is_editable and not identity(each)]
    plants = [each for each in plants if is_swaying(each) and each not in update.held]
    changed = set()
    for plant in (each for each in plants if each.mode == "OBJECT"):
        if SHAPE not in plant:  # from format 1
            plant[SHAPE] = shape_of(plant)
        elif plant[SHAPE] != shape_of(plant):
            changed.add(_origin_of(plant))
    by_kind = defaultdict(list)
    for plant in (each for each in plants if _origin_of(each) in changed):
        group = sway_modifiers(modifier_holder(plant))[0].node_group
        by_kind[_KINDS.get(identity(group).split()[-1], PLANT)].append(plant)
    for kind, some in by_kind.items():
        with suppress(InputError):  # hidden ones wait until they can be measured
            sway_foliage(scene.view_layers[0], some, kind, with_children=False)


def _origin_of(plant: Object) -> tuple[float, ...]:
    """A trunk and its leaves share it, and are measured together."""
    while plant.parent and is_swaying(plant.parent):
        plant = plant.parent
    return tuple(plant.matrix_world.translation.to_tuple(3))
