"""How a feature declares what it adds to a scene, keeps fresh and takes out."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from bpy.types import ID, Object, Scene

from .held import held_blocks

Measure = TypeVar("Measure")


@dataclass
class Update:
    """One run of `reconcile`."""

    scene: Scene
    is_asked: bool = False  # by the user: measure everything again, whatever seems unchanged
    control: str = ""  # the one whose change began it
    notes: list[str] = field(default_factory=list)
    _measures: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def held(self) -> set[ID]:
        return held_blocks()

    def measured(self, measure: Callable[[Scene], Measure]) -> Measure:
        """`measure(scene)`, worked out once for all the features that want it."""
        if measure not in self._measures:
            self._measures[measure] = measure(self.scene)
        found: Measure = self._measures[measure]
        return found


def nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class RigObject:
    """It is built again in place, so that whatever the user has tied to it holds."""

    name: str
    new_data: Callable[[str], ID | None]
    build: Callable[[Object], None]  # its drivers and settings, once for each revision
    follow: Callable[[Object, Scene], None] = nothing  # given it and its scene, on every update
    is_wanted: Callable[[Scene], bool] = lambda scene: True
    is_essential: bool = True  # or it comes with the next update, and is not missed until then
    collection: str = ""  # inside the rig's own


@dataclass(frozen=True)
class Feature:
    objects: Sequence[RigObject] = ()
    check: Callable[[Update], object] = nothing  # raises InputError before anything has changed
    fit: Callable[[Update], None] = nothing  # adds and refreshes; on a fresh scene, writes nothing
    remove: Callable[[Scene], None] = nothing  # from one scene
    # Gives back what scenes share, except the objects and materials that it is told to keep.
    release: Callable[[set[ID]], None] = nothing
    problems: Callable[[Scene], list[str]] = lambda scene: []  # that Repair would mend
    controls: Collection[str] = ()  # a change to one of these fits it at once
    needs_rig: bool = True
