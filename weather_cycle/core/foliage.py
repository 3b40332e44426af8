"""What swaying plants and blown leaves need at one frame."""

from typing import NamedTuple

from .stage import Look, Stage
from .state import State

FOLIAGE_CHANNELS: dict[str, dict[str, tuple[int, str]]] = {}


class Foliage(NamedTuple):
    pass


def foliage(state: State, look: Look, stage: Stage) -> Foliage:
    return Foliage()
