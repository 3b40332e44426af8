"""Operators for the master shader."""

from bpy import props
from bpy.types import Context

from ..nodes.surfaces.master.materials import KINDS
from ..rig.surfaces.master import add_mask, new_material
from .base import SceneOperator

_KINDS = [(name, name.title(), kind.description) for name, kind in KINDS.items()]
_MASKS = (
    ("BLEND", "Blend", "White shows the second material"),
    ("WETNESS", "Wetness", "White is wet in any weather"),
    ("OCCLUSION", "Occlusion", "White is the deepest shade"),
    ("WIND", "Wind", "White stands still, and black sways freely"),
)


class NewMaterial(SceneOperator):
    """Give the active object a ready-wired master material, in its active slot"""

    bl_idname = "weather_cycle.new_material"
    bl_label = "New Material"

    kind: props.EnumProperty(
        name="Kind", description="What it is for", items=_KINDS, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> list[str]:
        return new_material(context.scene, context.object, self.kind)


class PaintMask(SceneOperator):
    """Choose the mask that Vertex Paint paints on the active mesh, and switch on its pass"""

    bl_idname = "weather_cycle.paint_mask"
    bl_label = "Paint Mask"

    mask: props.EnumProperty(
        name="Mask", description="What white means", items=_MASKS, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> list[str]:
        return add_mask(context.object, self.mask)


OPERATORS = (NewMaterial, PaintMask)
