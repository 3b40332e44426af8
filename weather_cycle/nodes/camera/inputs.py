"""What the compositor reads from the scene, all by drivers that need no scripts."""

from ...core.channels import SLOTS
from ..blender.channels import drive, plain_driver, read_from_scene
from ..builder import Float, Node, Vector, vector

LOOKAHEAD_SUFFIX = "_catch_up"  # baked files store it, in their drivers


def number(source: str, part: int = 0) -> Float:
    """The channel, plus what `rig.camera.lookahead` adds to it. Without the add-on that is 0."""
    value = Node("ShaderNodeValue", label=f"{source}[{part}]")
    if not value.node.hide:  # the tree reuses the node, and must drive it only once
        value.node.hide = True
        slot = SLOTS[source]
        driver = drive(value.node.outputs[0], "default_value", source, part).driver
        driver.type = "SUM"
        read_from_scene(driver, f"{slot.channel}{LOOKAHEAD_SUFFIX}[{slot.start + part}]")
    return value.float()


def triple(source: str) -> Vector:
    return vector(*(number(source, part) for part in range(3)))


def switch(source: str, off: Vector, on: Vector) -> Vector:
    """Unlike `mix`, it keeps the alpha."""
    return Node("CompositorNodeSwitch", number(source), off, on).vector()


def setting(path: str) -> Float:
    """One of Blender's own numbers, by its path from the scene."""
    value = Node("ShaderNodeValue", label=path)
    if not value.node.hide:
        value.node.hide = True
        curve = plain_driver(value.node.outputs[0], "default_value")
        read_from_scene(curve.driver, path)
    return value.float()
