"""Reading the channels from node trees and drivers. Neither way needs the add-on or scripts."""

from collections.abc import Callable
from typing import TypeAlias, cast

import bpy
from bpy.types import ID, Driver, FCurve, NodeSocket, Object

from ...core.channels import CHANNELS, SLOTS, SURFACE_CHANNELS
from ..builder import Float, Node, Vector, current_tree, vector
from .stamps import find_part, stamp

Reader: TypeAlias = Callable[..., Float]

# On our World, while each may stand in for it.
PLATE_PERMIT, SURROUND_PERMIT = "weather_cycle_plate", "weather_cycle_surround"

_CARRIER = "WC Channels"
_LAYER = "view_layer."
_OVERRIDE = f"{_LAYER}material_override.alpha_threshold"  # any number that every material has
# What Geometry Nodes read from the scene itself, so that it stays true in a baked file.
_SETTINGS = (
    *(f"render.resolution_{each}" for each in ("x", "y", "percentage")),
    *(f"render.border_{each}" for each in ("min_x", "max_x", "min_y", "max_y")),
    *(f"render.{each}" for each in ("use_border", "film_transparent", "use_motion_blur", "engine")),
    *("cycles.device", "cycles.samples", "camera.data.type", f'world["{PLATE_PERMIT}"]'),
    *("camera.data.dof.use_dof", "camera.data.dof.aperture_fstop", _OVERRIDE),
    *("world.cycles.sampling_method", f'world["{SURROUND_PERMIT}"]'),
)


def drive(owner: ID | NodeSocket, path: str, source: str, part: int = 0, index: int = -1) -> FCurve:
    """Make a property follow one number of a slot, in whichever scene is being shown."""
    curve = plain_driver(owner, path, index)
    read_from_scene(curve.driver, _path_to(source, part))
    return curve


def _path_to(source: str, part: int) -> str:
    return f'["{SLOTS[source].channel}"][{SLOTS[source].start + part}]'


def plain_driver(owner: ID | NodeSocket, path: str, index: int = -1) -> FCurve:
    """On one number, with no variables yet. It needs no Python."""
    curve = cast(FCurve, owner.driver_add(path, index))
    curve.keyframe_points.clear()
    curve.driver.type = "AVERAGE"
    return curve


def read_from_scene(driver: Driver, data_path: str) -> None:
    """Or from the view layer that is being rendered, if the path begins so."""
    variable = driver.variables.new()
    variable.type = "CONTEXT_PROP"
    target = variable.targets[0]
    target.context_property = (
        "ACTIVE_VIEW_LAYER" if data_path.startswith(_LAYER) else "ACTIVE_SCENE"
    )
    target.data_path = data_path.removeprefix(_LAYER)
    target.use_fallback_value = True  # a scene without the rig must not disable the driver


def number(source: str, part: int = 0) -> Float:
    """By a driver: for the rig's own world, materials and Geometry Nodes."""
    label = source if SLOTS[source].width == 1 else f"{source}[{part}]"
    if current_tree().bl_idname == "GeometryNodeTree":
        vertex = 4 * CHANNELS.index(SLOTS[source].channel) + SLOTS[source].start + part
        return _carried(_path_to(source, part), vertex, label)
    value = Node("ShaderNodeValue", label=label)
    if not value.node.hide:  # the tree reuses the node, and must drive it only once
        value.node.hide = True
        drive(value.node.outputs[0], "default_value", source, part)
    return value.float()


def scene_setting(path: str) -> Float:
    """For Geometry Nodes. A choice from a list comes as its number."""
    return _carried(path, 4 * len(CHANNELS) + _SETTINGS.index(path), path)


def is_worth_making() -> Float:
    """For cards and rain: not while the channels are behind the frame.

    Nor in a view layer whose material override would make solids of them.
    """
    return scene_setting(_OVERRIDE) + number("stage.is_behind") < 1e-9


def _carried(scene_path: str, vertex: int, label: str) -> Float:
    """From a vertex of one driven mesh. A driver in the tree would rebuild it on every frame."""
    carrier = _carrier()
    mesh, path = carrier.data, f"vertices[{vertex}].co"
    if not mesh.animation_data_create().drivers.find(path):
        read_from_scene(plain_driver(mesh, path, 0).driver, scene_path)
    vertices = Node("GeometryNodeObjectInfo", carrier).geometry("Geometry")
    x = Node("GeometryNodeInputPosition").vector().x
    return Node("GeometryNodeSampleIndex", vertices, x, vertex, label=label, hide=True).float()


def _carrier() -> Object:
    """It is in no scene, and serves them all."""
    if found := find_part(_CARRIER, bpy.data.objects):
        return found
    mesh = stamp(bpy.data.meshes.new(_CARRIER), _CARRIER, _CARRIER)
    mesh.vertices.add(4 * len(CHANNELS) + len(_SETTINGS))
    return stamp(bpy.data.objects.new(_CARRIER, mesh), _CARRIER, _CARRIER)


def surface_number(source: str, part: int = 0) -> Float:
    """By an Attribute node: for users' materials, which a driver would update on every frame."""
    channel, index = SLOTS[source].channel, SLOTS[source].start + part
    assert channel in SURFACE_CHANNELS
    attribute = Node("ShaderNodeAttribute", attribute_type="VIEW_LAYER", attribute_name=channel)
    if index == 3:
        return attribute.float("Alpha")
    return Node("ShaderNodeSeparateXYZ", attribute.vector("Vector")).float(index)


def any_number(source: str, part: int = 0) -> Float:
    """For groups that serve both users' materials and Geometry Nodes."""
    in_shader = current_tree().bl_idname == "ShaderNodeTree"
    return (surface_number if in_shader else number)(source, part)


def pair(source: str, read: Reader = number) -> Vector:
    """Its first two numbers, as a level vector."""
    return vector(read(source, 0), read(source, 1), 0)


def triple(source: str, read: Reader = number) -> Vector:
    return vector(*(read(source, part) for part in range(3)))
