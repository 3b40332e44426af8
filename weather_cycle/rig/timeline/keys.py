"""Finding, writing and clearing the animation of the controls."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import bpy
from bpy.types import ID, AnimData, FCurve, NlaStrip, Scene
from bpy_extras.anim_utils import action_get_channelbag_for_slot

from ...core.control import Value

PREFIX = "weather_cycle."


def action_curves(holder: AnimData | NlaStrip | None) -> Any:
    """The F-curves of its action: Blender's own collection, or () if there is none."""
    if holder is None or holder.action is None:
        return ()
    bag = action_get_channelbag_for_slot(holder.action, holder.action_slot)
    return bag.fcurves if bag else ()


def nla_strips(animation: AnimData | None, muted_too: bool = False) -> Iterator[NlaStrip]:
    def flatten(strips: Iterable[NlaStrip]) -> Iterator[NlaStrip]:
        for strip in strips:
            if muted_too or not strip.mute:
                yield strip
                yield from flatten(strip.strips)

    for track in animation.nla_tracks if animation else ():
        if muted_too or not track.mute:
            yield from flatten(track.strips)


def all_curves(owner: ID) -> Iterator[FCurve]:
    """Every F-curve that could move a property of this data-block: keys, NLA and drivers."""
    animation = owner.animation_data
    if animation:
        yield from animation.drivers
        for holder in (animation, *nla_strips(animation, muted_too=True)):
            yield from action_curves(holder)


def animated_blocks() -> Iterator[ID]:
    """Every data-block in the file that has animation, and every such tree inside one."""
    declared = bpy.data.bl_rna.properties
    for kind in (each for each in declared if each.type == "COLLECTION"):
        if "animation_data" in kind.fixed_type.properties:
            for block in getattr(bpy.data, kind.identifier):
                owners = (block, getattr(block, "node_tree", None))
                yield from (each for each in owners if each and each.animation_data)


def all_drivers() -> Iterator[FCurve]:
    return (curve for block in animated_blocks() for curve in block.animation_data.drivers)


def is_shared(holder: AnimData | NlaStrip) -> bool:
    """Whether editing the curves of an AnimData or an NLA strip would reach anything else."""
    return len(holder.action_slot.users()) > 1 or not holder.action.is_editable


def own_curves(block: ID) -> Any:
    """Its F-curves, in an action that nothing else shares."""
    animation = block.animation_data
    if animation and animation.action and animation.action_slot and is_shared(animation):
        slot = animation.action_slot.identifier
        animation.action = animation.action.copy()
        animation.action_slot = animation.action.slots[slot]
    return action_curves(animation)


def drop_empty_animation(block: ID) -> None:
    animation = block.animation_data
    if animation and not (action_curves(animation) or animation.drivers or animation.nla_tracks):
        action = animation.action
        block.animation_data_clear()
        if action and not action.users and len(action.slots) < 2:
            bpy.data.actions.remove(action)


def control_curves(curves: Iterable[FCurve]) -> dict[str, FCurve]:
    """Those of `curves` that are live and move a control, by the control's name."""
    return {
        curve.data_path.removeprefix(PREFIX): curve
        for curve in curves
        if curve.data_path.startswith(PREFIX)
        and not (curve.mute or (curve.group and curve.group.mute))
    }


def revive_control_curves(scene: Scene) -> None:
    """Blender disables keys and drivers that it met before the add-on had made their controls."""
    for curve in all_curves(scene):
        is_disabled = not (curve.is_valid and (curve.driver is None or curve.driver.is_valid))
        if is_disabled and curve.data_path.startswith(PREFIX):
            curve.is_valid, curve.data_path = True, curve.data_path  # which has it looked up anew
            if curve.driver:
                curve.driver.is_valid = True


def is_animated(scene: Scene, control: str) -> bool:
    return any(curve.data_path == PREFIX + control for curve in all_curves(scene))


def clear_animation(scene: Scene, control: str) -> None:
    """Remove the control's keys and drivers, and mute it in NLA strips, so that its value holds."""
    if not is_animated(scene, control):
        return
    scene.driver_remove(PREFIX + control)
    curves = own_curves(scene)
    doomed = [curve for curve in curves if curve.data_path == PREFIX + control]
    for curve in doomed:
        curves.remove(curve)
    for curve in all_curves(scene):
        if curve.data_path == PREFIX + control:
            curve.mute = True


def set_keys(
    scene: Scene, control: str, keys: Sequence[tuple[float, Value]], interpolation: str = "LINEAR"
) -> None:
    """Replace the control's animation by these keys of frame and value."""
    clear_animation(scene, control)
    own_curves(scene)
    scene.keyframe_insert(PREFIX + control, frame=keys[0][0], group="Weather Cycle")
    for curve in action_curves(scene.animation_data):
        if curve.data_path != PREFIX + control:
            continue
        points = curve.keyframe_points
        stepped = isinstance(keys[0][1], bool)
        points.clear()
        points.add(len(keys))
        for point, (frame, value) in zip(points, keys, strict=True):
            point.co = (frame, value[curve.array_index] if isinstance(value, tuple) else value)
            point.interpolation = "CONSTANT" if stepped else interpolation
        curve.update()
    scene.animation_data.action.update_tag()
