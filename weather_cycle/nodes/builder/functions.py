"""The functions of GLSL and OSL, with their usual meanings, and a few of our own."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, overload

from .fusion import Operation
from .sockets import (
    Float,
    Node,
    Operand,
    Scalar,
    Shader,
    Triple,
    Vector,
    is_vector,
    scalar_math,
    vector_math,
)
from .tree import current_tree, feed

UP, DOWN = (0.0, 0.0, 1.0), (0.0, 0.0, -1.0)
LEVEL = (1.0, 1.0, 0.0)  # a factor that drops the height

Blended = TypeVar("Blended", Float, Vector)


def _of_one_number(operation: str) -> Callable[[Scalar], Float]:
    return lambda value: scalar_math(operation, value)


sqrt = _of_one_number("SQRT")
sin = _of_one_number("SINE")
cos = _of_one_number("COSINE")
asin = _of_one_number("ARCSINE")
acos = _of_one_number("ARCCOSINE")
floor = _of_one_number("FLOOR")
fract = _of_one_number("FRACT")
sign = _of_one_number("SIGN")


@overload
def exp(value: Scalar) -> Float: ...
@overload
def exp(value: Vector) -> Vector: ...
def exp(value: Scalar | Vector) -> Float | Vector:
    if isinstance(value, Vector):
        return vector_math("POWER", (math.e,) * 3, value).vector()
    return scalar_math("EXPONENT", value)


def log2(value: Scalar) -> Float:
    return scalar_math("LOGARITHM", value, 2.0)


def atan2(y: Scalar, x: Scalar) -> Float:
    return scalar_math("ARCTAN2", y, x)


def minimum(a: Scalar, b: Scalar) -> Float:
    return scalar_math("MINIMUM", a, b)


def maximum(a: Scalar, b: Scalar) -> Float:
    return scalar_math("MAXIMUM", a, b)


def saturate(value: Float) -> Float:
    """Held between 0 and 1. The node that works it out does that too."""
    unclamped = value.source if isinstance(value.source, Operation) else (value + 0.0).source
    return Float(replace(unclamped, is_clamped=True))


def clamp(value: Float, low: Scalar, high: Scalar) -> Float:
    return minimum(maximum(value, low), high)


def linearstep(low: Scalar, high: Scalar, value: Scalar) -> Float:
    """0 at `low`, 1 at `high`, and a straight line between. `high` may be the smaller."""
    return saturate(scalar_math("SUBTRACT", value, low) / (high - low))


@overload
def gated(value: Float, gate: Float) -> Float: ...
@overload
def gated(value: Vector, gate: Float | Vector) -> Vector: ...
@overload
def gated(value: Float, gate: Vector) -> Vector: ...
def gated(value: Float | Vector, gate: Float | Vector) -> Float | Vector:
    """`value * gate`, for a gate that is 0 through whole frames, as the stars' is by day.

    Cycles then drops all the nodes behind `value`, which it does not for a fused Multiply Add.
    """
    kind = Vector if is_vector(value, gate) else Float
    return kind(Operation("MULTIPLY", (value, gate), may_fuse=False))


def smoothstep(low: Scalar, high: Scalar, value: Scalar) -> Float:
    """As `linearstep`, easing in and out."""
    return Node("ShaderNodeMapRange", value, low, high, interpolation_type="SMOOTHSTEP").float()


@overload
def mix(a: Scalar, b: Scalar, factor: Scalar) -> Float: ...
@overload
def mix(a: Vector | Triple, b: Vector | Triple, factor: Scalar) -> Vector: ...
@overload
def mix(a: Shader, b: Shader, factor: Scalar) -> Shader: ...
def mix(a: Operand | Shader, b: Operand | Shader, factor: Scalar) -> Float | Vector | Shader:
    """`a` at factor 0, `b` at factor 1. The factor is clamped."""
    if isinstance(a, Shader):
        return Node("ShaderNodeMixShader", factor, a, b).shader()
    if is_vector(a, b):  # as colours: Cycles folds a constant factor only for those
        return Node("ShaderNodeMix", factor, a, b, data_type="RGBA").vector()
    return Node("ShaderNodeMix", factor, a, b, data_type="FLOAT").float()


def lerp(low: float, high: float, share: Float) -> Float:
    """`low` at 0 and `high` at 1. Unlike `mix` it is arithmetic, which fuses and does not clamp."""
    return low + (high - low) * share


def blend(a: Blended, b: Blended, share: Float) -> Blended:
    """`mix`, for a share that is the same all over a frame.

    EEVEE prunes a Mix node whose factor is a plain 0 or 1, and recompiles when that changes.
    """
    return gated(a, 1 - share) + gated(b, share)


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


def rotate_z(a: Vector, angle: Scalar) -> Vector:
    """Anticlockwise, in radians."""
    inputs = {"Vector": a, "Angle": angle}
    return Node("ShaderNodeVectorRotate", named=inputs, rotation_type="Z_AXIS").vector()


def luminance(color: Vector) -> Float:
    return dot(color, (0.2126, 0.7152, 0.0722))


def white_noise(key: Vector) -> Vector:
    """Three random numbers from 0 to 1."""
    return Node("ShaderNodeTexWhiteNoise", key).vector("Color")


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
