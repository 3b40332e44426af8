"""What one pass hands to the next, and how an unused pass drops out."""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeAlias, TypeVar

from ...builder import (
    Bundle,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    bundled,
    current_tree,
    feed,
    length,
    mix,
    saturate,
    unbundled,
)

Carried = TypeVar("Carried", Bundle, Float, Shader, Vector)
LayerLink: TypeAlias = Annotated[Bundle, Port("From Texture and Tint, or from another pass")]

_ITEM_TYPES = {Bundle: "BUNDLE", Float: "FLOAT", Shader: "SHADER", Vector: "VECTOR"}


class Layer(NamedTuple):
    color: Vector
    roughness: Float
    metallic: Float
    normal: Vector
    reflection: Float  # 1 is an ordinary surface's
    fuzz: Float
    fuzz_color: Vector
    wetness: Float
    snow: Float
    clear: Float  # 1 - alpha
    # These two are always constants, so a shader can leave out what no pass asked for.
    has_fuzz: Float
    has_alpha: Float


def when(use: Float, value: Carried, change: Callable[[Carried], Carried]) -> Carried:
    """`change(value)` if `use` is 1, or `value` if it is 0. It must not vary over a surface.

    Blender unrolls a Repeat Zone before either engine sees it, so no turns leave no nodes. A Mix
    node would leave a link, and EEVEE chooses its slow paths by what is linked.
    """
    nodes, kind = current_tree().nodes, type(value)
    entry, end = nodes.new("GeometryNodeRepeatInput"), nodes.new("GeometryNodeRepeatOutput")
    entry.pair_with_output(end)
    end.repeat_items.clear()
    end.repeat_items.new(_ITEM_TYPES[kind], kind.__name__)
    feed(entry.inputs[0], use)
    feed(entry.inputs[1], value)
    feed(end.inputs[0], change(kind(entry.outputs[1])))
    return kind(end.outputs[0])


def changed(use: Float, layer: Bundle, change: Callable[[Layer], Layer]) -> Bundle:
    return when(use, layer, lambda link: bundled(change(unbundled(Layer, link))))


def smooth_normal() -> Vector:
    return Node("ShaderNodeNewGeometry").vector("Normal")


def soft_edge(beyond: Float, width: Float) -> Float:
    """A half where `beyond` is 0, rising from 0 to 1 over `width`. Cycles folds the division."""
    return saturate(0.5 + beyond * (1 / width))


def linked_or(given: Vector, otherwise: Vector) -> Vector:
    """For a vector input that is zero until something is linked to it."""
    return mix(otherwise, given, length(given) > 0)
