"""A collection of the demo scene, and the means to put objects in it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import ID, Material, Object, Scene

from .materials import Surface
from .mesh import MeshBuilder


class Stage:
    def __init__(self, scene: Scene, name: str, materials: Mapping[Surface, Material]) -> None:
        self.materials = materials
        self._collection = bpy.data.collections.new(name)
        scene.collection.children.link(self._collection)

    def place(
        self, name: str, data: ID | None, location: Any = (0, 0, 0), turn_rad: float = 0
    ) -> Object:
        """A new object. Objects that are given the same mesh render as instances."""
        placed = bpy.data.objects.new(name, data)
        placed.location = location
        placed.rotation_euler.z = turn_rad
        self._collection.objects.link(placed)
        return placed

    def build(
        self, name: str, builder: MeshBuilder, location: Any = (0, 0, 0), turn_rad: float = 0
    ) -> Object:
        return self.place(name, builder.to_mesh(name, self.materials), location, turn_rad)
