"""The scene's World: putting ours in, and giving the user's back.

The sky is one group for each engine. All else in the World is the user's to edit.
"""

import bpy
from bpy.types import NodeTree, Scene, World

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import disown, is_edited, mark_current, stamp
from ..blender.settings import give, keep_if_unused
from ..lifecycle.feature import Feature, Update
from ..scene.borrowed import mute_suns, own_suns, unmute_suns
from ..scene.parts import SKY_GROUP
from ..scene.stage import OWN_SKY
from ..styles import style_of

NAME = "WC Sky"
# For a sky that changes on every frame, and leaves the sun to a lamp.
SKY_SETTINGS = {
    "lightgroup": SKY_GROUP,
    "cycles.sampling_method": "MANUAL",  # automatic takes seconds on every frame
    "cycles.sample_map_resolution": 128,
    "sun_threshold": 0.0,  # or EEVEE makes a second sun of a bright cloud
    "use_sun_shadow": False,  # or EEVEE draws shadow maps for that sun all the same
}
SKY_SHAPERS = {"quality", "style", "cloud_image", "aurora", "keep_world"}
SKY_SHAPERS |= {"long_exposure_s", "trails_build_up"}
_PROBE_RESOLUTION = {"DRAFT": "128", "STANDARD": "256", "HIGH": "1024"}
_ENGINES = ("CYCLES", "EEVEE")
_ROW_HEIGHT, _COLUMN_WIDTH = 200, 300


def has_our_world(scene: Scene) -> bool:
    return scene.world is not None and OWNER_TAG in scene.world


def take_world(scene: Scene) -> None:
    """Put ours in, and keep the scene's for Remove."""
    if has_our_world(scene):
        return
    controls, theirs = scene.weather_cycle, scene.world
    if theirs:
        displaced, controls.previous_world = controls.previous_world, theirs
        keep_if_unused(displaced)
    scene.world = controls.own_world or _new_world(theirs)


def own_world(update: Update) -> World:
    """Our World, ready to be changed: one that another scene shows too is copied first."""
    scene, scenes = update.scene, bpy.data.scenes
    if any(other.world == scene.world for other in scenes if other != scene):
        scene.world = scene.world.copy()
    return scene.world


def add_sky_node(tree: NodeTree, engine: str, scene: Scene) -> bpy.types.Node:
    node = _new_sky_node(tree, engine)
    node.node_tree = style_of(scene).sky(scene, engine)
    return node


def _new_world(before: World | None) -> World:
    world = bpy.data.worlds.new(NAME)
    world.node_tree.nodes.clear()
    for name in ("start", "depth", "falloff") if before else ():  # the Mist pass is the World's
        setattr(world.mist_settings, name, getattr(before.mist_settings, name))
    world[OWNER_TAG] = NAME
    return world


def _new_sky_node(tree: NodeTree, engine: str) -> bpy.types.Node:
    node = tree.nodes.new("ShaderNodeGroup")
    node[OWNER_TAG], node.select, node.width = engine, False, 220
    node.location = (-_COLUMN_WIDTH, -_ROW_HEIGHT * _ENGINES.index(engine))
    return node


def _sky_nodes(world: World) -> dict[str, bpy.types.Node]:
    return {node[OWNER_TAG]: node for node in world.node_tree.nodes if OWNER_TAG in node}


def _fit(update: Update) -> None:
    """A World that the user has chosen since Set Up stays until Repair."""
    scene, controls = update.scene, update.scene.weather_cycle
    if controls.keep_world:
        _give_back(scene)
        return
    if OWN_SKY in scene:  # it was kept until now
        update.notes += mute_suns(scene)
    if scene.world is None or OWN_SKY in scene:
        take_world(scene)
    if not has_our_world(scene):
        return
    groups = {engine: style_of(scene).sky(scene, engine) for engine in _ENGINES}
    if {engine: node.node_tree for engine, node in _sky_nodes(scene.world).items()} != groups:
        world = own_world(update)
        is_new = not world.node_tree.nodes
        for engine, group in groups.items():
            _show(world, engine, group)
        if is_new:
            stamp(world, NAME, NAME)
        mark_current(world)
        give(world, SKY_SETTINGS | {"probe_resolution": _PROBE_RESOLUTION[controls.quality]})
    if controls.own_world != scene.world:
        controls.own_world = scene.world


def _show(world: World, engine: str, group: NodeTree) -> None:
    tree = world.node_tree
    node = _sky_nodes(world).get(engine) or _new_sky_node(tree, engine)
    was_linked = any(output.is_linked for output in node.outputs)
    node.node_tree = group
    if was_linked:
        return
    outputs = (each for each in tree.nodes if each.type == "OUTPUT_WORLD" and each.target == engine)
    if not (output := next(outputs, None)):
        output = tree.nodes.new("ShaderNodeOutputWorld")
        output.target, output.location = engine, (0, node.location.y)
    if not output.inputs[0].is_linked:
        tree.links.new(node.outputs[0], output.inputs[0])


def _give_back(scene: Scene) -> None:
    """Ours waits, with the user's edits, until it is wanted again."""
    controls = scene.weather_cycle
    if has_our_world(scene):
        scene.world, controls.previous_world = controls.previous_world, None
        unmute_suns(set(bpy.data.objects) - set(own_suns(scene)))


def _problems(scene: Scene) -> list[str]:
    return (
        [] if has_our_world(scene) or scene.weather_cycle.keep_world else ["The sky was replaced"]
    )


def _restore(scene: Scene) -> None:
    controls = scene.weather_cycle
    ours = scene.world if has_our_world(scene) else controls.own_world
    theirs = controls.previous_world
    if has_our_world(scene):
        scene.world = theirs
    controls.previous_world = controls.own_world = None
    keep_if_unused(theirs)
    if ours and not ours.users and is_edited(ours):
        for node in _sky_nodes(ours).values():
            ours.node_tree.nodes.remove(node)
        disown(ours)
        ours.name, ours.use_fake_user = "Sky Edits", True


FEATURE = Feature(
    fit=_fit,
    remove=_restore,
    problems=_problems,
    controls=SKY_SHAPERS,
)
