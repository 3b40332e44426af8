"""The ready-wired materials. Each function fills the open tree and returns its shader."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import bpy

from ...builder import Bundle, Float, Node, Shader, Vector, floor
from . import particles, passes, terrain
from .coordinates import atlas_cell, uv_transform
from .masks import height_mask, slope_mask, vertex_paint
from .shaders import foliage_shader, master_shader, skin_shader
from .textures import ATLAS_CHANNELS, ATLAS_SIDE, grain_image, plain_image, puffs_image

Triple = tuple[float, float, float]

_FLAT_NORMAL = (0.5, 0.5, 1)  # as a normal map stores it
_BOX_PROJECTION: dict[str, Any] = {"projection": "BOX", "projection_blend": 0.3}


class Fit(NamedTuple):
    """The object that a material is made for, in scene units."""

    meter: float
    size: Triple  # what Generated coordinates span
    lowest: float
    highest: float


def _image(label: str, image: bpy.types.Image, at: Vector, **settings: Any) -> Node:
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
    bumps = _image(f"{name}Normal", plain_image("Flat Normal", *_FLAT_NORMAL), uv)
    normal = Node("ShaderNodeNormalMap", named={"Color": bumps.vector()}).vector()
    layer = passes.texture_and_tint(color.vector(), tint, rough.float(), normal=normal)
    return layer, color.float("Alpha")


def _painted(layer: Bundle) -> Bundle:
    layer = passes.painted_wetness(layer, False, vertex_paint().wetness)
    layer = passes.painted_occlusion(layer, False, vertex_paint().occlusion)
    return passes.reflection_amount(layer, False)


_DETAIL_TILING, _DETAIL_BUMP_M = (4, 4, 4), 0.003


def standard(fit: Fit) -> Shader:
    uv = uv_transform(use=False)
    layer, alpha = _textured(uv, tint=(0.5, 0.5, 0.5), roughness=0.6)
    second, _ = _textured(uv, tint=(0.09, 0.13, 0.03), roughness=0.9, name="Second ")
    relief = _image("Relief", grain_image(), uv).float()
    layer = passes.blend_layers(layer, False, second, vertex_paint().blend, relief, softness=0.3)
    detail = _image("Detail", grain_image(), _scaled(uv, _DETAIL_TILING, "Detail Tiling")).float()
    bumps = _bump(detail, _DETAIL_BUMP_M * fit.meter)
    layer = passes.detail_maps(layer, False, detail=detail, normal=bumps)
    layer = _painted(passes.fuzz(layer, False))
    return master_shader(passes.alpha_cutout(layer, False, alpha))


class _Ground(NamedTuple):
    name: str
    tile_m: float
    tint: Triple
    roughness: float = 0.9


_SOIL = _Ground("Soil", tile_m=3.1, tint=(0.36, 0.28, 0.18))
_GRASS = _Ground("Grass", tile_m=4.3, tint=(0.15, 0.22, 0.055))
_HEATH = _Ground("Heath", tile_m=5.9, tint=(0.3, 0.24, 0.11))
_PATH = _Ground("Path", tile_m=2.3, tint=(0.4, 0.33, 0.24))
_ROCK = _Ground("Rock", tile_m=13, tint=(0.36, 0.33, 0.29), roughness=0.75)
_PATCHES_M, _CRAGS_M = 61, 5
_ROCK_FROM_DEG = 36
# Shares of the terrain's rise, with margins so that level terrain is all grass.
_SHORE_LINE, _SHORE_MARGIN_M = 0.08, 0.5
_HEATH_LINE, _HEATH_MARGIN_M = 0.72, 2
_SHORE_SPREAD, _LEAST_SHORE_SPREAD_M = 0.1, 0.5
_HEATH_SPREAD_IN_SHORES = 4


def landscape(fit: Fit) -> Shader:
    position, rise = Node("ShaderNodeNewGeometry").vector("Position"), fit.highest - fit.lowest

    def tiled(label: str, tile_m: float, tall: float = 1.0, **settings: Any) -> Node:
        """In world space, so that terrain needs no UVs and its pieces match."""
        across = 1 / (tile_m * fit.meter)
        place = _scaled(position, (across, across, across / tall), f"{label} Tiling")
        # EEVEE's Linear filter stalls software renderers for minutes at a far horizon.
        return _image(label, grain_image(), place, interpolation="Closest", **settings)

    def ground(kind: _Ground) -> Bundle:
        color = tiled(kind.name, kind.tile_m).vector()
        return _labelled(passes.texture_and_tint(color, kind.tint, kind.roughness), kind.name)

    def plants(kind: _Ground) -> Bundle:
        """Blades shade one another, so even a wet meadow hardly shines."""
        matt = passes.reflection_amount(ground(kind), True, amount=0.02)
        return _labelled(matt, f"Matt {kind.name}")

    def cover(layer: Bundle, label: str, over: Bundle, amount: Float, use: bool = True) -> Bundle:
        covered = passes.blend_layers(layer, use, over, amount, patches, softness=0.35)
        return _labelled(covered, label)

    patches = terrain.patches(_PATCHES_M * fit.meter)
    stone = tiled(_ROCK.name, _ROCK.tile_m, tall=0.4, **_BOX_PROJECTION)
    crags = terrain.crags(_CRAGS_M * fit.meter)
    rock = passes.texture_and_tint(stone.vector(), _ROCK.tint, _ROCK.roughness, normal=crags)
    shore_line = fit.lowest + _SHORE_LINE * rise - _SHORE_MARGIN_M * fit.meter
    heath_line = fit.lowest + _HEATH_LINE * rise + _HEATH_MARGIN_M * fit.meter
    shore_spread = max(_SHORE_SPREAD * rise, _LEAST_SHORE_SPREAD_M * fit.meter)
    heath_spread = _HEATH_SPREAD_IN_SHORES * shore_spread
    steep = math.radians(_ROCK_FROM_DEG)

    layer = ground(_SOIL)
    layer = cover(layer, "Above the Shore", plants(_GRASS), height_mask(shore_line, shore_spread))
    layer = cover(layer, "On the Heights", plants(_HEATH), height_mask(heath_line, heath_spread))
    layer = cover(layer, "On Slopes", _labelled(rock, _ROCK.name), slope_mask(steep))
    layer = cover(layer, "Where Painted", ground(_PATH), vertex_paint().blend, use=False)
    layer = _labelled(passes.detail_maps(layer, True, amount=0.9, detail=patches), "Broad Detail")
    grit = tiled("Grit", tile_m=0.37, **_BOX_PROJECTION).float()
    layer = _labelled(passes.detail_maps(layer, True, amount=1.3, detail=grit), "Fine Detail")
    return master_shader(_painted(layer), porosity=0.5, puddles=0.5)


def foliage(_fit: Fit) -> Shader:
    layer, alpha = _textured(uv_transform(use=False), tint=(0.07, 0.14, 0.025), roughness=0.45)
    layer = _painted(passes.fuzz(layer, False))
    return foliage_shader(passes.alpha_cutout(layer, True, alpha, softness=0.2))


_PORE_TILE_M, _PORE_DEPTH_M = 0.06, 0.0008


def skin(fit: Fit) -> Shader:
    layer, _ = _textured(uv_transform(use=False), tint=(0.46, 0.24, 0.16), roughness=0.5)
    # Generated coordinates stay on the skin under an armature.
    rest = _scaled(Node("ShaderNodeTexCoord").vector("Generated"), fit.size, "Object's Size")
    tiles = 1 / (_PORE_TILE_M * fit.meter)
    place = _scaled(rest, (tiles, tiles, tiles), "Pore Tiling")
    pores = _image("Pores", grain_image(), place, **_BOX_PROJECTION).float()
    bumps = _bump(pores, _PORE_DEPTH_M * fit.meter)
    layer = passes.detail_maps(layer, True, amount=0.25, detail=pores, roughening=0.6, normal=bumps)
    return skin_shader(
        _painted(passes.fuzz(layer, True, amount=0.08, color=(1.0, 0.85, 0.75))),
        scatter=0.004 * fit.meter,
        bead_spacing=0.005 * fit.meter,
        rest_position=rest,
    )


def particle(fit: Fit) -> Shader:
    sprite = Node("ShaderNodeObjectInfo").float("Random") * (ATLAS_CHANNELS * ATLAS_SIDE**2)
    uv = atlas_cell(columns=ATLAS_SIDE, rows=ATLAS_SIDE, cell=sprite)
    atlas = _image("Atlas", puffs_image(), uv)
    channel = floor(sprite / ATLAS_SIDE**2)
    (opacity,) = particles.atlas_channel(atlas.vector(), atlas.float("Alpha"), channel)
    (opacity,) = particles.speed_fade(opacity, False, clear_at=0.0, full_at=2 * fit.meter)
    (opacity,) = particles.camera_fade(
        opacity, True, clear_at=0.3 * fit.meter, full_at=2 * fit.meter
    )
    (opacity,) = particles.depth_fade(opacity, True, distance=0.6 * fit.meter)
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
