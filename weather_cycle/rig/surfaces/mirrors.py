"""Whether anything in a scene is smooth enough to show the shapes of the clouds."""

from collections.abc import Iterable
from typing import Any

from bpy.types import ID, Material, NodeSocket, NodeTree, Scene

from ...core.version import OWNER_TAG
from ...nodes.builder import find_socket
from ..blender.shaders import source_of
from ..blender.splice import is_spliced, trees_in
from ..lifecycle.feature import Feature, Update
from ..scene.needs import HAS_MIRRORS, note_finding
from .materials import scene_materials
from .wet import GLOSSY, WET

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
    if node.type == "BSDF_PRINCIPLED":
        coat = find_socket(node.inputs, "Coat Weight")
        if coat.is_linked or coat.default_value:
            return True
    elif node.type not in GLOSSY:
        return False
    roughness = _when_dry(find_socket(node.inputs, "Roughness"))
    return roughness.is_linked or roughness.default_value < _BLURRING_ROUGHNESS


def _when_dry(roughness: NodeSocket) -> NodeSocket:
    return (
        source_of(roughness).node.inputs["Roughness"] if is_spliced(roughness, WET) else roughness
    )


FEATURE = Feature(fit=_survey)
