"""Meshes with no material borrow a plain one, so that they too get wet and hazy."""

from collections.abc import Iterable
from functools import cache

import bpy
from bpy.types import ID, Material, Mesh, Object

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import copies_of
from ..blender.shaders import source_of
from ..blender.splice import value_of

NAME = "WC Plain"
_NAMED = "weather_cycle_name"
# While these keep their defaults no other input shows. Blender changes those others' defaults.
_SEEN = frozenset({
    "Base Color", "Metallic", "Roughness", "IOR", "Alpha", "Diffuse Roughness", "Subsurface Weight",
    "Specular IOR Level", "Specular Tint", "Anisotropic", "Transmission Weight", "Coat Weight",
    "Sheen Weight", "Emission Strength", "Thin Film Thickness",
})  # fmt: skip


def plain_material() -> Material | None:
    """The borrowed material, if any mesh has it."""
    return next(iter(copies_of(NAME, bpy.data.materials)), None)


def lend_plain_material(objects: Iterable[Object]) -> None:
    for mesh in _meshes(objects):
        if not mesh.materials:
            mesh.materials.append(lent_material())


def lent_material() -> Material:
    return plain_material() or _new_plain()


def take_back_plain_material(objects: Iterable[Object], keep: Iterable[ID] = ()) -> None:
    for mesh in _meshes(objects) - _meshes(keep):
        slots = [index for index, m in enumerate(mesh.materials) if m and m.get(OWNER_TAG) == NAME]
        if slots and len(mesh.materials) == 1:
            mesh.materials.clear()
        else:  # the user has added slots, and faces count on their order
            for index in slots:
                mesh.materials[index] = None


def settle_ownership(held: Iterable[ID] = ()) -> None:
    """A plain material that the user has copied, renamed or edited is theirs. Twins are merged."""
    for material in copies_of(NAME, bpy.data.materials):
        is_appended = material.library_weak_reference and material.name.startswith(f"{NAME}.")
        if not (
            (is_appended or material.name == material.get(_NAMED, NAME)) and _is_bare(material)
        ):
            del material[OWNER_TAG]
            material.pop(_NAMED, None)
            material.name = "Plain" if material.name == NAME else material.name
        elif material != plain_material() and material not in held:
            material.user_remap(plain_material())


def _new_plain() -> Material:
    material = bpy.data.materials.new(NAME)
    material[OWNER_TAG], material[_NAMED] = NAME, material.name
    return material


def _is_bare(material: Material) -> bool:
    if material.use_fake_user or material.node_tree.animation_data:
        return False
    return _look_of(material) == _default_look()


@cache
def _default_look() -> list[object]:
    material = bpy.data.materials.new(NAME)
    try:
        return _look_of(material)
    finally:
        bpy.data.materials.remove(material)


def _look_of(material: Material) -> list[object]:
    """The user's nodes and their values, whether or not our splices stand in for those."""
    own = material.weather_cycle
    look = [material.diffuse_color[:], own.exclude, own.porosity_manual, own.puddles, own.dry_mask]
    for node in (each for each in material.node_tree.nodes if OWNER_TAG not in each):
        look.append(node.bl_idname)
        for socket in (each for each in node.inputs if each.identifier in _SEEN):
            source = source_of(socket) if socket.is_linked else None
            if source and OWNER_TAG in source.node:
                look.append(value_of(source.node.inputs[source.node.outputs[:].index(source)]))
            else:
                look.append(value_of(socket))
    return look


def _meshes(objects: Iterable[ID]) -> set[Mesh]:
    meshes = (each.data for each in objects if isinstance(each, Object))
    return {each for each in meshes if isinstance(each, Mesh) and each.is_editable}
