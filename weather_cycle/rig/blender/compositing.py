"""A scene's compositor. Blender 5.3 has a stack of them, of which the last makes the picture."""

from typing import Any

from bpy.types import NodeTree, Scene


def compositor_trees(scene: Scene) -> list[NodeTree]:
    if not hasattr(scene, "compositor_effects"):
        return [scene.compositing_node_group] * bool(scene.compositing_node_group)
    return [each.node_group for each in _rendered_effects(scene) if each.node_group]


def last_compositor(scene: Scene) -> NodeTree | None:
    return next(reversed(compositor_trees(scene)), None)


def set_last_compositor(scene: Scene, tree: NodeTree | None) -> None:
    if not hasattr(scene, "compositor_effects"):
        scene.compositing_node_group = tree
        return
    effects, filled = (
        scene.compositor_effects,
        [e for e in _rendered_effects(scene) if e.node_group],
    )
    if tree:
        (filled[-1] if filled else effects.new(tree.name)).node_group = tree
    elif filled:
        effects.remove(filled[-1])


def _rendered_effects(scene: Any) -> list[Any]:
    return [each for each in scene.compositor_effects if each.enable_for_render]
