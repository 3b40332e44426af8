"""An object that reads the clouds' pictures before any other may.

Geometry Nodes turn a picture into floats when they first read it. In Blender 5.2, a second thread
that asks meanwhile is handed the unfinished buffer, and that frame's clouds are wrong.
"""

from typing import cast

import bpy
from bpy.types import NodesModifier, Object

from ...core.clouds.atlas import BILLOWS, CUMULUS
from ..blender.channels import PLATE_PERMIT, SURROUND_PERMIT, is_worth_making, number
from ..blender.images import footprint_texels, pattern
from ..blender.stamps import find_part, stamp
from ..builder import Float, Geometry, Node, maximum, node_group, vector
from ..builder.geometry import joined, only_if, placed, points
from .plate import may_stand_in
from .sheet import texels

_NAME = "WC Primer"


@node_group("Read the Pictures")
def _read_pictures() -> Geometry:
    """Only those that this frame could use, since floats take four times the memory."""
    corner, in_render = vector(0, 0, 0), 1 - Node("GeometryNodeIsViewport").float()
    has_cloud = maximum(number("clouds.cover"), number("clouds.banked")) > 0.0
    stands_in = maximum(may_stand_in(PLATE_PERMIT), may_stand_in(SURROUND_PERMIT))
    small = footprint_texels(corner) + pattern(corner, "fractal") + texels("Wisps", corner)
    wanted = (
        (maximum(has_cloud, in_render), texels(BILLOWS.name, corner)),
        (in_render, small + texels("Altocumulus", corner)),
        (maximum(has_cloud, stands_in), texels(CUMULUS.name, corner)),
        (stands_in, texels("Cirrus", corner)),
    )
    return joined(*(only_if(is_used, placed(points(1), texel)) for is_used, texel in wanted))


def primer() -> Object:
    """It is in no scene, and serves them all."""
    if not (found := find_part(_NAME, bpy.data.objects)):
        mesh = stamp(bpy.data.meshes.new(_NAME), _NAME, _NAME)
        found = stamp(bpy.data.objects.new(_NAME, mesh), _NAME, _NAME)
        found.modifiers.new(_NAME, "NODES")
    modifier, tree = (
        cast(NodesModifier, found.modifiers[0]),
        _read_pictures.tree("GeometryNodeTree"),
    )
    if modifier.node_group != tree:
        modifier.node_group = tree
    return found


def is_ready() -> Float:
    """As `is_worth_making`. A tree that names the primer runs after it."""
    read = Node("GeometryNodeObjectInfo", primer()).geometry("Geometry")
    return is_worth_making() * (Node("GeometryNodeAttributeDomainSize", read).float() > -1.0)
