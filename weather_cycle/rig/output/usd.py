"""Mending a USD export, in which every spliced input gets the first texture on our node."""

import math
from typing import Any

import bpy
from bpy.types import Material, NodeSocket

from ...core.version import OWNER_TAG
from ..blender.shaders import source_of
from ..blender.splice import value_of

_INPUTS = {
    "diffuseColor": ("Base Color", "Color"),
    "roughness": ("Roughness",),
    "metallic": ("Metallic",),
    "specular": ("Specular IOR Level",),
    "normal": ("Normal",),
    "opacity": ("Alpha",),
}
_CHANNELS = {"Alpha": "a", "Red": "r", "Green": "g", "Blue": "b"}
_WRAPS = {"REPEAT": "repeat", "EXTEND": "clamp", "CLIP": "black", "MIRROR": "mirror"}


# Some distributions build Blender without USD.
class UsdHook(getattr(bpy.types, "USDHook", object)):  # type: ignore[misc]
    bl_idname = "weather_cycle_usd"
    bl_label = "Weather Cycle"

    @staticmethod
    def on_material_export(context: Any, material: Material, exported: Any) -> bool:
        surface, nodes = exported.ComputeSurfaceSource()[0], material.node_tree.nodes
        kinds = ("BSDF_PRINCIPLED", "BSDF_DIFFUSE")
        shader = next((each for each in nodes if each.type in kinds), None)
        for name, labels in _INPUTS.items() if surface and shader else ():
            sockets = (each for each in shader.inputs if each.identifier in labels)
            if (socket := next(sockets, None)) and (own := _own(socket)) != socket:
                _write(context, exported, surface, name, own)
        return True

    @staticmethod
    def on_export(context: Any) -> bool:
        """Rain, cards and shadow sheets mean nothing without their shaders. The lamps stay."""
        stage, tag = context.get_stage(), f"userProperties:{OWNER_TAG}"
        ours = [each for each in stage.Traverse() if each.HasAttribute(tag)]
        for path in [each.GetPath() for each in ours if not _is_kept(each, tag)]:
            stage.RemovePrim(path)
        return True


def _is_kept(prim: Any, tag: str) -> bool:
    is_lamp = any(each.GetTypeName() == "DistantLight" for each in (prim, *prim.GetChildren()))
    return is_lamp or prim.GetAttribute(tag).Get() == "WC Plain"


def _own(socket: NodeSocket) -> NodeSocket:
    """The input of ours that stands in for it."""
    while (source := source_of(socket)) and OWNER_TAG in source.node:
        socket = source.node.inputs[source.node.outputs[:].index(source)]
    return socket


def _write(context: Any, exported: Any, surface: Any, name: str, own: NodeSocket) -> None:
    from pxr import Sdf  # it loads slowly, and some builds of Blender have no USD

    types = Sdf.ValueTypeNames
    kind = {"diffuseColor": types.Color3f, "normal": types.Normal3f}.get(name, types.Float)
    surface.GetPrim().RemoveProperty(f"inputs:{name}")
    if found := _texture_behind(own):
        texture = _exported_texture(context, exported, found[0], name)
        is_single = kind == types.Float
        output = texture.CreateOutput(*((found[1], kind) if is_single else ("rgb", types.Float3)))
        surface.CreateInput(name, kind).ConnectToSource(output)
    elif name != "normal":
        value = value_of(own)
        surface.CreateInput(name, kind).Set(tuple(value[:3]) if kind == types.Color3f else value)


def _texture_behind(socket: NodeSocket, channel: str = "r") -> tuple[bpy.types.Node, str] | None:
    if not (source := source_of(socket)):
        return None
    node, channel = source.node, _CHANNELS.get(source.name, channel)
    if node.type == "TEX_IMAGE":
        return (node, channel) if node.image else None
    return next(filter(None, (_texture_behind(each, channel) for each in node.inputs)), None)


def _exported_texture(context: Any, exported: Any, node: Any, name: str) -> Any:
    from pxr import Sdf, UsdShade

    types, stage, root = Sdf.ValueTypeNames, context.get_stage(), exported.GetPath()

    def shader(called: str, kind: str, **inputs: tuple[Any, Any]) -> Any:
        made = UsdShade.Shader.Define(stage, root.AppendChild(f"{name}_{called}"))
        made.CreateIdAttr(kind)
        for label, (of_type, value) in inputs.items():
            is_link, inlet = isinstance(value, UsdShade.Output), made.CreateInput(label, of_type)
            (inlet.ConnectToSource if is_link else inlet.Set)(value)
        return made

    reader = shader("uv", "UsdPrimvarReader_float2", varname=(types.String, "st"))
    place, source = reader.CreateOutput("result", types.Float2), source_of(node.inputs[0])
    if source and source.node.type == "MAPPING":
        shift, turn, scale = map(value_of, source.node.inputs[1:])
        moves = {"translation": (types.Float2, tuple(shift[:2])), "in": (types.Float2, place)}
        moves |= {"scale": (types.Float2, tuple(scale[:2]))}
        mapping = shader(
            "mapping", "UsdTransform2d", rotation=(types.Float, math.degrees(turn[2])), **moves
        )
        place = mapping.CreateOutput("result", types.Float2)
    signed = {"scale": (types.Float4, (2, 2, 2, 2)), "bias": (types.Float4, (-1, -1, -1, -1))}
    return shader(
        "texture",
        "UsdUVTexture",
        file=(types.Asset, context.export_texture(node.image)),
        st=(types.Float2, place),
        sourceColorSpace=(types.Token, "raw" if node.image.colorspace_settings.is_data else "sRGB"),
        **dict.fromkeys(("wrapS", "wrapT"), (types.Token, _WRAPS[node.extension])),
        **(signed if name == "normal" else {}),
    )
