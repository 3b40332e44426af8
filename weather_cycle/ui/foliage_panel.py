"""The Foliage and Cloth panel."""

from .layout import Details


class FoliagePanel(Details):
    bl_idname = "WEATHERCYCLE_PT_foliage"
    bl_label = "Foliage and Cloth"
