"""Putting the camera's one node at the end of a scene's compositor, and taking it out."""

from collections.abc import Collection

import bpy
from bpy.types import ID, NodeLink, NodeTree, Scene
from idprop.types import IDPropertyGroup

from ...core.camera.controls import LUT_FILES
from ...core.errors import InputError
from ...nodes.blender.stamps import identity
from ...nodes.builder import new_socket
from ...nodes.camera.chain import camera_group
from ..blender.compositing import last_compositor, set_last_compositor
from ..lifecycle.feature import Feature, Update
from ..lifecycle.held import held_blocks
from ..scene.stage import lut_key
from .lens import TRACK, follow_lens
from .luts import looks_of, pack_luts

_RECORD = "weather_cycle_compositor"  # on the scene: what was there before, and any refusal
_MADE = "weather_cycle_made"  # on a compositor that is only there for the camera
_GROUP_TAG = "CompositorNodeTree "
_GAP = 220


def fit_camera(scene: Scene, reread: Collection[str] = ()) -> None:
    """Make the compositor match the controls. A refusal changes nothing, and the panel shows it."""
    if not _wants_camera(scene):
        remove_camera(scene)
        return
    if _RECORD not in scene:
        scene[_RECORD] = {}
    record = scene[_RECORD]
    record["problem"], record["lut_key"] = "", lut_key(scene)
    try:
        _check_compositor(scene)
        pack_luts(scene, reread)
    except InputError as error:
        record["problem"] = str(error)
        raise
    if not (last_compositor(scene) and scene.render.use_compositing):
        _add_compositor(scene, record)
    if not _holds_camera(last_compositor(scene)):
        _splice(last_compositor(scene))
    _update_hosts()


def remove_camera(scene: Scene) -> None:
    """Call it once the scene no longer wants the camera."""
    record, tree = scene.get(_RECORD), last_compositor(scene)
    if record is None:
        return
    _update_hosts()
    if tree and _MADE in tree and len(tree.nodes) - len(_our_nodes(tree)) > 2:
        del tree[_MADE]  # the user has built on it, so it is theirs now
    elif tree and _MADE in tree:
        set_last_compositor(scene, record.get("tree"))
        scene.render.use_compositing &= bool(record.get("was_on", True))
    if (set_aside := record.get("tree")) and set_aside != last_compositor(scene):
        set_aside.use_fake_user = True  # or the next save would drop it
    del scene[_RECORD]
    scene.pop(TRACK, None)
    _delete_unused_compositors()


def view_has_changed(scene: Scene) -> bool:
    """LUTs are built for one view transform."""
    record = scene.get(_RECORD)
    return bool(record and record["lut_key"] != lut_key(scene))


def camera_problem(scene: Scene) -> str:
    """Why the camera is on but not working, if so."""
    if not _wants_camera(scene):
        return ""
    if problem := scene.get(_RECORD, {}).get("problem"):
        return str(problem)
    tree = last_compositor(scene)
    if not (tree and _holds_camera(tree)):
        return "The camera's node is missing from the compositor."
    return "" if scene.render.use_compositing else "Compositing is off in the Output properties."


def _wants_camera(scene: Scene) -> bool:
    return bool(scene.weather_cycle.format_version and scene.weather_cycle.camera_effects)


def _scenes_wanting(tree: NodeTree) -> list[Scene]:
    scenes = bpy.data.scenes
    wanting = (each for each in scenes if _wants_camera(each) and last_compositor(each))
    return [each for each in wanting if last_compositor(each).contains_tree(tree)]


def _check_compositor(scene: Scene) -> None:
    tree = last_compositor(scene)
    if not (tree and scene.render.use_compositing):
        return
    if not tree.is_editable:
        raise InputError(
            f"The compositor {tree.name!r} is linked from a library. Make it local first."
        )
    if not _holds_camera(tree) and not _last_link(tree):
        raise InputError(
            f"Nothing reaches a Group Output in the compositor {tree.name!r}. Connect the picture."
        )


def _add_compositor(scene: Scene, record: IDPropertyGroup) -> None:
    """One that the user has switched off stays out of the picture, and comes back afterwards."""
    own = last_compositor(scene)
    if not (own and _MADE in own):
        tree = bpy.data.node_groups.new("WC Compositor", "CompositorNodeTree")
        tree[_MADE] = True
        new_socket(tree, "Image", "OUTPUT", "NodeSocketColor")
        source, output = map(tree.nodes.new, ("CompositorNodeRLayers", "NodeGroupOutput"))
        source.scene, output.location.x = scene, 3 * _GAP
        source.layer = max(scene.view_layers, key=lambda layer: layer.use).name
        tree.links.new(source.outputs[0], output.inputs[0])
        record["tree"], record["was_on"] = own, scene.render.use_compositing
        set_last_compositor(scene, tree)
    scene.render.use_compositing = True


def _last_link(tree: NodeTree) -> NodeLink | None:
    outputs = [node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output]
    return next((link for node in outputs for link in node.inputs[0].links), None)


def _our_nodes(tree: NodeTree) -> list[bpy.types.Node]:
    groups = (node for node in tree.nodes if node.type == "GROUP" and node.node_tree)
    return [n for n in groups if identity(n.node_tree).startswith(f"{_GROUP_TAG}Camera")]


def _hosts() -> list[NodeTree]:
    """The trees that hold a camera's node: the user may have grouped it, or changed compositor."""
    groups = bpy.data.node_groups
    return [tree for tree in groups if tree.type == "COMPOSITING" and _our_nodes(tree)]


def _holds_camera(tree: NodeTree) -> bool:
    return any(map(tree.contains_tree, _hosts()))


def _group_for(tree: NodeTree) -> NodeTree:
    by_key = {looks.key: looks for looks in map(looks_of, _scenes_wanting(tree)) if looks}
    group: NodeTree = camera_group([by_key[key] for key in sorted(by_key)])
    return group


def _update_hosts() -> None:
    """In every scene, since they share packed LUTs."""
    hosts = [each for each in _hosts() if each.is_editable]
    for tree in set(hosts) - held_blocks() if hosts else ():
        if not _scenes_wanting(tree):
            _unsplice(tree)
        for node in _our_nodes(tree):
            if node.node_tree != (group := _group_for(tree)):
                node.node_tree = group


def _splice(tree: NodeTree) -> None:
    link = _last_link(tree)
    source, target, is_muted = link.from_socket, link.to_socket, link.is_muted
    node = tree.nodes.new("CompositorNodeGroup")
    node.node_tree, node.label, node.select = _group_for(tree), "Weather Camera", False
    x, y = target.node.location_absolute
    node.location = (x - _GAP, y + _GAP / 2)
    tree.links.new(source, node.inputs[0]).is_muted = is_muted
    tree.links.new(node.outputs[0], target)


def _unsplice(tree: NodeTree) -> None:
    for node in _our_nodes(tree):
        sources = [(link.from_socket, link.is_muted) for link in node.inputs[0].links]
        targets = [link.to_socket for link in node.outputs[0].links]
        tree.nodes.remove(node)
        for source, is_muted in sources:
            for target in targets:
                tree.links.new(source, target).is_muted = is_muted


def _delete_unused_compositors() -> None:
    groups = bpy.data.node_groups
    for tree in [each for each in groups if _MADE in each and not each.users]:
        groups.remove(tree)


def _fit(update: Update) -> None:
    follow_lens(update.scene, even_if_fresh=update.is_asked)
    try:
        fit_camera(update.scene, reread=[update.control])
    except InputError as error:
        update.notes.append(str(error))


def _release(_needed: set[ID]) -> None:
    _update_hosts()
    _delete_unused_compositors()


FEATURE = Feature(
    fit=_fit, remove=remove_camera, release=_release, controls={"camera_effects", *LUT_FILES}
)
