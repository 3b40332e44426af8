"""What Set Up and Remove need of swaying plants and blown leaves."""

from collections.abc import Callable
from typing import Any

from ..nodes.leaves import blown_leaf, blown_leaves
from .parts import generated, own_material
from .sway.plants import still_foliage

__all__ = ["FOLIAGE_BUILDERS", "still_foliage"]


def _leaves(name: str) -> Any:
    material = own_material(name, {"ALL": blown_leaf})
    return generated(name, blown_leaves, material, {"camera", "glossy", "transmission", "shadow"})


FOLIAGE_BUILDERS: dict[str, Callable[[str], Any]] = {"WC Leaves": _leaves}
