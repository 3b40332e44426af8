"""The master shader's groups, under their headings in the Add menu."""

from typing import Any

from ...builder import Group
from ..wet.surfaces import wet_surface
from ..wet.water import weathering
from . import coordinates, masks, particles, passes, shaders

SECTIONS: dict[str, tuple[Group[Any], ...]] = {
    "Passes": (
        coordinates.uv_transform,
        passes.texture_and_tint,
        passes.blend_layers,
        passes.detail_maps,
        passes.fuzz,
        passes.painted_wetness,
        passes.painted_occlusion,
        passes.reflection_amount,
        passes.alpha_cutout,
    ),
    "Masks": (masks.vertex_paint, masks.slope_mask, masks.height_mask),
    "Shaders": (shaders.master_shader, shaders.foliage_shader, shaders.skin_shader),
    "Particles": (
        coordinates.atlas_cell,
        particles.atlas_channel,
        particles.speed_fade,
        particles.camera_fade,
        particles.depth_fade,
        particles.particle_shader,
    ),
    "For Your Own Shader": (weathering, wet_surface),
}
