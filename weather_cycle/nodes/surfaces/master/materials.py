"""The ready-wired materials. Each function fills the open tree and returns its shader."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ...builder import Bundle, Float, Node, Shader, Vector, floor
from . import particles, passes, terrain
from .coordinates import atlas_cell, uv_transform
from .masks import height_mask, slope_mask, vertex_paint
from .shaders import foliage_shader, master_shader, skin_shader
from .textures import ATLAS_SIDE, grain_image, plain_image, puffs_image

Triple = tuple[float, float, float]


class Fit(NamedTuple):
    """The object that a material is made for, in scene units."""

    meter: float
    size: Triple  # what Generated coordinates span
    lowest: float
    highest: float


def _image(label: str, image: Any, at: Vector, **settings: Any) -> Node:
    return Node("ShaderNodeTexImage", at, image=image, label=label, **settings)


def _labelled(layer: Bundle, label: str) -> Bundle:
    layer.output.node.label = label
    return layer


def _bump(height: Float, distance: float) -> Vector:
    return Node("ShaderNodeBump", named={"Height": height, "Distance": distance}).vector()


def _scaled(place: Vector, scale: Triple, label: str) -> Vector:
    named = {"Vector": place, "Scale": scale}
    return Node("ShaderNodeMapping", named=named, label=label).vector()


def _textured(uv: Vector, tint: Triple, roughness: float, name: str = "") -> tuple[Bundle, Float]:
    """A layer with the three usual maps, and its colour map's alpha."""
    color = _image(f"{name}Color", plain_image("White", 1, 1, 1), uv)
    rough = _image(f"{name}Roughness", plain_image(f"Roughness {roughness}", *[roughness] * 3), uv)
    bumps = _image(f"{name}Normal", plain_image("Flat Normal", 0.5, 0.5, 1), uv)
    normal = Node("ShaderNodeNormalMap", named={"Color": bumps.vector()}).vector()
    layer = passes.texture_and_tint(color.vector(), tint, rough.float(), normal=normal)
    return layer, color.float("Alpha")


def _painted(layer: Bundle) -> Bundle:
    layer = passes.painted_wetness(layer, False, vertex_paint().wetness)
    layer = passes.painted_occlusion(layer, False, vertex_paint().occlusion)
    return passes.reflection_amount(layer, False)


def standard(fit: Fit) -> Shader:
    uv = uv_transform(use=False)
    layer, alpha = _textured(uv, (0.5, 0.5, 0.5), 0.6)
    second, _ = _textured(uv, (0.09, 0.13, 0.03), 0.9, "Second ")
    relief = _image("Relief", grain_image(), uv).float()
    layer = passes.blend_layers(layer, False, second, vertex_paint().blend, relief, 0.3)
    detail = _image("Detail", grain_image(), _scaled(uv, (4, 4, 4), "Detail Tiling")).float()
    layer = passes.detail_maps(layer, False, detail=detail, normal=_bump(detail, 0.003 * fit.meter))
    layer = _painted(passes.fuzz(layer, False))
    return master_shader(passes.alpha_cutout(layer, False, alpha))


def landscape(fit: Fit) -> Shader:
    position, rise = Node("ShaderNodeNewGeometry").vector("Position"), fit.highest - fit.lowest

    def tiled(label: str, tile_m: float, tall: float = 1.0, **settings: Any) -> Node:
        """In world space, so that terrain needs no UVs and its pieces match."""
        across = 1 / (tile_m * fit.meter)
        place = _scaled(position, (across, across, across / tall), f"{label} Tiling")
        # EEVEE's Linear filter stalls software renderers for minutes at a far horizon.
        return _image(label, grain_image(), place, interpolation="Closest", **settings)

    def ground(name: str, tile_m: float, tint: Triple) -> Bundle:
        return _labelled(passes.texture_and_tint(tiled(name, tile_m).vector(), tint, 0.9), name)

    def plants(name: str, tile_m: float, tint: Triple) -> Bundle:
        """Blades shade one another, so even a wet meadow hardly shines."""
        return _labelled(
            passes.reflection_amount(ground(name, tile_m, tint), True, 0.02), f"Matt {name}"
        )

    def cover(layer: Bundle, label: str, over: Bundle, amount: Float, use: bool = True) -> Bundle:
        return _labelled(passes.blend_layers(layer, use, over, amount, patches, 0.35), label)

    patches = terrain.patches(61 * fit.meter)
    stone = tiled("Rock", 13, 0.4, projection="BOX", projection_blend=0.3)
    crags = terrain.crags(5 * fit.meter)
    rock = passes.texture_and_tint(stone.vector(), (0.36, 0.33, 0.29), 0.75, normal=crags)
    # Level terrain is all grass.
    low = fit.lowest + 0.08 * rise - 0.5 * fit.meter
    high, spread = fit.lowest + 0.72 * rise + 2 * fit.meter, max(0.1 * rise, 0.5 * fit.meter)

    layer = ground("Soil", 3.1, (0.36, 0.28, 0.18))
    layer = cover(
        layer,
        "Above the Shore",
        plants("Grass", 4.3, (0.15, 0.22, 0.055)),
        height_mask(low, spread),
    )
    layer = cover(
        layer,
        "On the Heights",
        plants("Heath", 5.9, (0.3, 0.24, 0.11)),
        height_mask(high, 4 * spread),
    )
    layer = cover(layer, "On Slopes", _labelled(rock, "Rock"), slope_mask(math.radians(36)))
    layer = cover(
        layer, "Where Painted", ground("Path", 2.3, (0.4, 0.33, 0.24)), vertex_paint().blend, False
    )
    layer = _labelled(passes.detail_maps(layer, True, 0.9, patches), "Broad Detail")
    grit = tiled("Grit", 0.37, projection="BOX", projection_blend=0.3).float()
    layer = _labelled(passes.detail_maps(layer, True, 1.3, grit), "Fine Detail")
    return master_shader(_painted(layer), porosity=0.5, puddles=0.5)


def foliage(_fit: Fit) -> Shader:
    layer, alpha = _textured(uv_transform(use=False), (0.07, 0.14, 0.025), 0.45)
    layer = _painted(passes.fuzz(layer, False))
    return foliage_shader(passes.alpha_cutout(layer, True, alpha, 0.2))


def skin(fit: Fit) -> Shader:
    layer, _ = _textured(uv_transform(use=False), (0.46, 0.24, 0.16), 0.5)
    # Generated coordinates stay on the skin under an armature.
    rest = _scaled(Node("ShaderNodeTexCoord").vector("Generated"), fit.size, "Object's Size")
    tiles = 1 / (0.06 * fit.meter)
    place = _scaled(rest, (tiles, tiles, tiles), "Pore Tiling")
    pores = _image("Pores", grain_image(), place, projection="BOX", projection_blend=0.3).float()
    layer = passes.detail_maps(layer, True, 0.25, pores, 0.6, _bump(pores, 0.0008 * fit.meter))
    return skin_shader(
        _painted(passes.fuzz(layer, True, 0.08, (1.0, 0.85, 0.75))),
        scatter=0.004 * fit.meter,
        bead_spacing=0.005 * fit.meter,
        rest_position=rest,
    )


def particle(fit: Fit) -> Shader:
    sprite = Node("ShaderNodeObjectInfo").float("Random") * (4 * ATLAS_SIDE**2)
    uv = atlas_cell(columns=ATLAS_SIDE, rows=ATLAS_SIDE, cell=sprite)
    atlas = _image("Atlas", puffs_image(), uv)
    channel = floor(sprite / ATLAS_SIDE**2)
    (opacity,) = particles.atlas_channel(atlas.vector(), atlas.float("Alpha"), channel)
    (opacity,) = particles.speed_fade(opacity, False, 0.0, 2 * fit.meter)
    (opacity,) = particles.camera_fade(opacity, True, 0.3 * fit.meter, 2 * fit.meter)
    (opacity,) = particles.depth_fade(opacity, True, 0.6 * fit.meter)
    return particles.particle_shader(opacity)


class Kind(NamedTuple):
    wire: Callable[[Fit], Shader]
    description: str


KINDS = {
    "STANDARD": Kind(standard, "For props and buildings, with every pass ready to switch on"),
    "LANDSCAPE": Kind(landscape, "Soil, grass, heath and rock, by slope and height"),
    "FOLIAGE": Kind(foliage, "Cut-out leaves that glow against the light"),
    "SKIN": Kind(skin, "With a sheen, and beads of rain or sweat"),
    "PARTICLE": Kind(particle, "Cards of smoke or spray that fade near the camera and the ground"),
}
