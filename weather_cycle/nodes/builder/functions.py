"""The functions of a shading language, each adding one node or a few."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, overload

from .sockets import (
    Float,
    Node,
    Operand,
    Scalar,
    Shader,
    Triple,
    Vector,
    either_math,
    is_vector,
    scalar_math,
    vector_math,
)
from .tree import current_tree, feed

Blended = TypeVar("Blended", Float, Vector)


def _of_one_number(operation: str) -> Callable[[Scalar], Float]:
    return lambda value: scalar_math(operation, value)


exp = _of_one_number("EXPONENT")
sqrt = _of_one_number("SQRT")
sin = _of_one_number("SINE")
cos = _of_one_number("COSINE")
asin = _of_one_number("ARCSINE")
acos = _of_one_number("ARCCOSINE")
floor = _of_one_number("FLOOR")
fract = _of_one_number("FRACT")
sign = _of_one_number("SIGN")


def exp3(value: Vector) -> Vector:
    return vector_math("POWER", (math.e,) * 3, value).vector()


def log2(value: Scalar) -> Float:
    return scalar_math("LOGARITHM", value, 2.0)


def atan2(y: Scalar, x: Scalar) -> Float:
    return scalar_math("ARCTAN2", y, x)


def minimum(a: Scalar, b: Scalar) -> Float:
    return scalar_math("MINIMUM", a, b)


def maximum(a: Scalar, b: Scalar) -> Float:
    return scalar_math("MAXIMUM", a, b)


def clamp(value: Scalar, times: Scalar = 1.0, plus: Scalar = 0.0) -> Float:
    """`value * times + plus`, held between 0 and 1, in one node."""
    return scalar_math("MULTIPLY_ADD", value, times, plus, clamped=True)


@overload
def madd(value: Scalar, times: Scalar, plus: Scalar) -> Float: ...
@overload
def madd(value: Vector | Triple, times: Operand, plus: Operand) -> Vector: ...
@overload
def madd(value: Scalar, times: Vector | Triple, plus: Operand) -> Vector: ...
def madd(value: Operand, times: Operand, plus: Operand) -> Any:
    """`value * times + plus` in one node, for inner loops: Cycles pays by the node."""
    return either_math("MULTIPLY_ADD", value, times, plus)


def smoothstep(low: Scalar, high: Scalar, value: Scalar) -> Float:
    return Node("ShaderNodeMapRange", value, low, high, interpolation_type="SMOOTHSTEP").float()


@overload
def mix(a: Scalar, b: Scalar, factor: Scalar) -> Float: ...
@overload
def mix(a: Vector | Triple, b: Vector | Triple, factor: Scalar) -> Vector: ...
@overload
def mix(a: Shader, b: Shader, factor: Scalar) -> Shader: ...
def mix(a: Any, b: Any, factor: Scalar) -> Any:
    """`a` at factor 0, `b` at factor 1. The factor is clamped."""
    if isinstance(a, Shader):
        return Node("ShaderNodeMixShader", factor, a, b).shader()
    if is_vector(a, b):  # as colours: Cycles folds a constant factor only for those
        return Node("ShaderNodeMix", factor, a, b, data_type="RGBA").vector()
    return Node("ShaderNodeMix", factor, a, b, data_type="FLOAT").float()


def blend(a: Blended, b: Blended, share: Float) -> Blended:
    """`mix`, for a share that is the same all over a frame.

    EEVEE prunes a Mix node whose factor is a plain 0 or 1, and recompiles when that changes.
    """
    return a * (1 - share) + b * share


def vector(x: Scalar, y: Scalar, z: Scalar) -> Vector:
    return Node("ShaderNodeCombineXYZ", x, y, z).vector()


def dot(a: Vector | Triple, b: Vector | Triple) -> Float:
    return vector_math("DOT_PRODUCT", a, b).float()


def cross(a: Vector | Triple, b: Vector | Triple) -> Vector:
    return vector_math("CROSS_PRODUCT", a, b).vector()


def length(a: Vector) -> Float:
    return vector_math("LENGTH", a).float()


def normalize(a: Vector) -> Vector:
    return vector_math("NORMALIZE", a).vector()


def turned(a: Vector, angle: Scalar) -> Vector:
    """Anticlockwise about Z, in radians."""
    inputs = {"Vector": a, "Angle": angle}
    return Node("ShaderNodeVectorRotate", named=inputs, rotation_type="Z_AXIS").vector()


def luminance(color: Vector) -> Float:
    return dot(color, (0.2126, 0.7152, 0.0722))


def noise(
    position: Vector,
    scale: Scalar,
    detail: Scalar = 2.0,
    roughness: Scalar = 0.5,
    dimensions: int = 3,
    lacunarity: Scalar = 2.0,
) -> Float:
    """Fractal Perlin noise, centred on 0.5, with `detail` octaves beyond the first."""
    inputs = (position, scale, detail, roughness, lacunarity)
    return Node("ShaderNodeTexNoise", *inputs, noise_dimensions=f"{dimensions}D").float()


def repeat(
    count: Scalar, start: Sequence[Scalar], step: Callable[..., Sequence[Scalar]]
) -> list[Float]:
    """A Repeat Zone over numbers: `step(iteration, *state)` returns the next state."""
    nodes = current_tree().nodes
    entry, end = nodes.new("GeometryNodeRepeatInput"), nodes.new("GeometryNodeRepeatOutput")
    entry.pair_with_output(end)
    end.repeat_items.clear()
    for index in range(len(start)):
        end.repeat_items.new("FLOAT", f"State {index + 1}")
    for target, value in zip(entry.inputs, (count, *start), strict=False):
        feed(target, value)
    following = step(*map(Float, entry.outputs[: len(start) + 1]))
    for target, value in zip(end.inputs, following, strict=False):
        feed(target, value)
    return [Float(output) for output in end.outputs[: len(start)]]
