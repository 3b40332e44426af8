"""Meshes with no material borrow a plain one, so that they too get wet and hazy."""

from collections.abc import Iterable
from typing import Any

import bpy

from ..core.version import OWNER_TAG

NAME = "WC Plain"


def plain_material() -> Any:
    """The borrowed material, if any mesh has it."""
    return next((m for m in bpy.data.materials if m.get(OWNER_TAG) == NAME and m.is_editable), None)


def dress(objects: Iterable[Any]) -> None:
    for mesh in _meshes(objects):
        if not mesh.materials:
            material = plain_material() or bpy.data.materials.new(NAME)
            material[OWNER_TAG] = NAME
            mesh.materials.append(material)


def undress(objects: Iterable[Any], keep: Iterable[Any] = ()) -> None:
    for mesh in _meshes(objects) - _meshes(keep):
        slots = [index for index, m in enumerate(mesh.materials) if m and m.get(OWNER_TAG) == NAME]
        if slots and len(mesh.materials) == 1:
            mesh.materials.clear()
        else:  # the user has added slots, and faces count on their order
            for index in slots:
                mesh.materials[index] = None


def _meshes(objects: Iterable[Any]) -> set[Any]:
    return {each.data for each in objects if each.type == "MESH" and each.data.is_editable}
