"""The demo scene's materials.

Colour is painted on the vertices, and shaders add only what is finer than the mesh. That keeps
them few and short: each costs EEVEE seconds to compile without a GPU.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TypeAlias

import bpy

from ...nodes.builder import (
    Float,
    Node,
    Scalar,
    Vector,
    building,
    length,
    mix,
    noise,
    smoothstep,
)
from ...nodes.builder.sockets import Triple

_Inputs: TypeAlias = dict[str, Scalar | Vector | Triple]  # of a Principled BSDF

ALBEDO_ATTRIBUTE = "albedo"
GRAIN_ATTRIBUTE = "grain"  # position, squeezed along the wood's fibres
DUSK_LIGHT_TAG = "demo_dusk_light"
WINDOW_STRENGTH = 2.0


class Surface(Enum):
    GROUND = "Ground"
    FOLIAGE = "Foliage"
    BARK = "Bark"
    WOOD = "Wood"
    STONE = "Stone"
    WATER = "Pond Water"
    WINDOW = "Lit Window"


def build_materials() -> dict[Surface, bpy.types.Material]:
    materials = {}
    for surface, principled_inputs in _FORMULAS.items():
        material = bpy.data.materials.new(surface.value)
        assert material.node_tree
        material.node_tree.nodes.clear()
        with building(material.node_tree):
            shader = Node("ShaderNodeBsdfPrincipled", named=principled_inputs()).shader()
            Node("ShaderNodeOutputMaterial", shader)
        materials[surface] = material
    materials[Surface.WINDOW][DUSK_LIGHT_TAG] = True
    return materials


def _attribute(name: str) -> Vector:
    return Node("ShaderNodeAttribute", attribute_name=name).vector("Color")


def _position() -> Vector:
    return Node("ShaderNodeNewGeometry").vector("Position")


def _bump(height: Float, depth_m: float) -> Vector:
    return Node("ShaderNodeBump", named={"Height": height, "Distance": depth_m}).vector()


def _ground() -> _Inputs:
    clods = noise(_position(), 9.0, detail=3.0, roughness=0.75, dimensions=2)
    # On hills too distant for trees to be modelled, mottling stands in for their crowns.
    crowns = noise(_position(), 0.03, detail=1.0, roughness=0.8, dimensions=2)
    mottling = mix(clods, crowns, smoothstep(150.0, 600.0, length(_position())))
    return {
        "Base Color": _attribute(ALBEDO_ATTRIBUTE) * (0.5 + smoothstep(0.2, 0.8, mottling)),
        "Roughness": 0.95,
        "Specular IOR Level": 0.1,
        "Normal": _bump(clods, 0.03),
    }


def _foliage() -> _Inputs:
    tint = Node("ShaderNodeObjectInfo").vector("Color")
    return {
        "Base Color": _attribute(ALBEDO_ATTRIBUTE) * tint,
        "Roughness": 0.75,
        "Specular IOR Level": 0.1,
    }


def _bark() -> _Inputs:
    bands = noise(_position() * (1.0, 1.0, 2.6), 3.5, detail=2.0, roughness=0.7)
    scars = smoothstep(0.53, 0.6, bands)
    return {
        "Base Color": mix(_attribute(ALBEDO_ATTRIBUTE), (0.04, 0.034, 0.03), scars),
        "Roughness": 0.8,
        "Specular IOR Level": 0.2,
    }


def _wood() -> _Inputs:
    fibres = noise(_attribute(GRAIN_ATTRIBUTE), 20.0, detail=2.0, roughness=0.75)
    return {
        "Base Color": _attribute(ALBEDO_ATTRIBUTE) * (0.45 + 0.9 * smoothstep(0.3, 0.65, fibres)),
        "Roughness": 0.8,
        "Specular IOR Level": 0.25,
    }


def _stone() -> _Inputs:
    lichen = noise(_position(), 6.0, detail=3.0, roughness=0.75)
    return {
        "Base Color": _attribute(ALBEDO_ATTRIBUTE) * (0.6 + 0.9 * smoothstep(0.35, 0.7, lichen)),
        "Roughness": 0.85,
        "Specular IOR Level": 0.25,
        "Normal": _bump(lichen, 0.05),
    }


def _water() -> _Inputs:
    """Peaty and opaque: at a grazing view, water is all reflection."""
    return {"Base Color": (0.012, 0.013, 0.009), "Roughness": 0.03, "IOR": 1.33}


def _window() -> _Inputs:
    return {
        "Base Color": (0.02, 0.02, 0.02),
        "Roughness": 0.08,
        "Emission Color": _attribute(ALBEDO_ATTRIBUTE),
        "Emission Strength": WINDOW_STRENGTH,
    }


_FORMULAS: dict[Surface, Callable[[], _Inputs]] = {
    Surface.GROUND: _ground,
    Surface.FOLIAGE: _foliage,
    Surface.BARK: _bark,
    Surface.WOOD: _wood,
    Surface.STONE: _stone,
    Surface.WATER: _water,
    Surface.WINDOW: _window,
}
