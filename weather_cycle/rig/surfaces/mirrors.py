"""Whether anything in a scene is smooth or shiny enough to show the shapes of the clouds."""

from collections.abc import Iterable
from typing import Any

from bpy.types import ID, Material, NodeTree, Scene

from ...core.version import OWNER_TAG
from ...nodes.builder import find_socket
from ..blender.splice import before_splice, trees_in
from ..lifecycle.feature import Feature, Update
from ..scene.needs import HAS_MIRRORS, note_finding
from .materials import scene_materials
from .wet import GLOSSY, WET

_SHINE = ("Coat Weight", "Metallic", "Roughness")
_BLURRING_ROUGHNESS = 0.3  # it spreads a reflection over about 20°


def _survey(update: Update) -> None:
    trees = {tree for each in update.measured(scene_materials) for tree in trees_in(each.node_tree)}
    note_finding(update.scene, HAS_MIRRORS, any(map(_has_a_mirror, trees)))


def look_for_mirrors(scene: Scene, edited: Iterable[ID]) -> None:
    theirs = (each for each in edited if isinstance(each, Material) and OWNER_TAG not in each)
    trees = (tree for each in theirs if each.node_tree for tree in trees_in(each.node_tree))
    if not scene.get(HAS_MIRRORS) and any(map(_has_a_mirror, trees)):
        note_finding(scene, HAS_MIRRORS, True)


def _has_a_mirror(tree: NodeTree) -> bool:
    return bool(tree.animation_data) or any(map(_may_mirror, tree.nodes))


def _may_mirror(node: Any) -> bool:
    if node.type == "GROUP":  # one of ours that the user has put in, such as water
        return bool(OWNER_TAG not in node and node.node_tree and OWNER_TAG in node.node_tree)
    if node.type != "BSDF_PRINCIPLED":
        return node.type in GLOSSY
    coat, metallic, roughness = (before_splice(find_socket(node.inputs, n), WET) for n in _SHINE)
    if any(each.is_linked for each in (coat, metallic, roughness)):
        return True
    is_smooth = roughness.default_value < _BLURRING_ROUGHNESS
    return bool(coat.default_value or metallic.default_value or is_smooth)


FEATURE = Feature(fit=_survey)
