"""Giving the glTF and FBX exporters the user's own scene. Neither looks through our groups."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any

import bpy
from bpy.types import Context, Material, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import tree_of
from ..blender.scratch import STEPPING, hushed
from ..blender.settings import borrowed
from ..blender.shaders import is_user_group
from ..blender.sockets import rewiring
from ..blender.wiring import has_wiring
from ..lifecycle.status import is_local
from ..linked.doubles import original_of
from ..surfaces.materials import restore_tree

_EXPORTERS = ("EXPORT_SCENE_OT_gltf", "EXPORT_SCENE_OT_fbx")


def wrap_exporters() -> None:
    """FBX has no hook, and glTF's is only for add-ons that are installed."""
    for exporter in _registered():
        if not hasattr(exporter.execute, OWNER_TAG):
            exporter.execute = _wrapped(exporter.execute)


def unwrap_exporters() -> None:
    for exporter in _registered():
        if hasattr(exporter.execute, OWNER_TAG):
            exporter.execute = exporter.execute.__wrapped__


def _registered() -> list[Any]:
    return [getattr(bpy.types, name) for name in _EXPORTERS if hasattr(bpy.types, name)]


def _wrapped(execute: Callable[[Any, Context], Any]) -> Callable[[Any, Context], Any]:
    @wraps(execute)
    def without_weather(self: Any, context: Context) -> Any:
        with ExitStack() as undo:
            with hushed(STEPPING), rewiring():
                for material in [each for each in bpy.data.materials if _is_treated(each)]:
                    undo.enter_context(_restored(material))
                for part in (o for o in context.scene.objects if OWNER_TAG in o and o.modifiers):
                    undo.enter_context(borrowed(part.modifiers[0], show_viewport=False))
            return execute(self, context)

    setattr(without_weather, OWNER_TAG, True)
    return without_weather


def _is_treated(block: Material | NodeTree) -> bool:
    return bool(is_local(block) and tree_of(block) and has_wiring(tree_of(block)))


@contextmanager
def _restored(material: Material) -> Iterator[None]:
    """A copy takes its place and name, so that even a baked material is not touched."""
    name, copies = material.name, list[Any]()
    copy = _restored_copy(material, copies)
    try:
        material.user_remap(copy)
        material.name = f"{OWNER_TAG} {material.session_uid}"
        copy.name = getattr(original_of(material), "name", name)
        yield
    finally:
        copy.user_remap(material)
        bpy.data.batch_remove(copies)
        material.name = name


def _restored_copy(block: Material | NodeTree, copies: list[Any]) -> Any:
    copies.append(copy := block.copy())
    restore_tree(tree_of(copy))
    for node in tree_of(copy).nodes:
        if is_user_group(node) and _is_treated(node.node_tree):
            node.node_tree = _restored_copy(node.node_tree, copies)
    return copy
