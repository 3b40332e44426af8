"""How a plant moves: each motion is a function of the place, the wind and the shot's time."""

import math
from typing import Annotated, NamedTuple, TypeAlias

from ...blender.channels import number
from ...builder import (
    Float,
    Geometry,
    Node,
    Port,
    Socket,
    Vector,
    clamp,
    cross,
    dot,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
    vector_math,
)
from ...builder.geometry import capture, index
from ..gusts import wind_at
from .space import (
    Matrix,
    direction_by,
    either,
    eye,
    inverse,
    moved,
    piece,
    point_by,
    position,
    product,
    range_in,
)

UP, LEVEL = (0.0, 0.0, 1.0), (1.0, 1.0, 0.0)

Flexibility: TypeAlias = Annotated[Float, Port("Multiplies how far it moves", 0, 10, 1)]
Flutter: TypeAlias = Annotated[Float, Port("Multiplies how far loose leaves turn", 0, 3, 1)]
Stiffness: TypeAlias = Annotated[
    Socket,
    "NodeSocketString",
    Port("A vertex group or attribute: 1 is rigid, 0 free. Without it, height decides"),
]


class Lean(NamedTuple):
    tilt: Annotated[Vector, Port("How far the top moves, in heights")]
    push: Annotated[Float, Port("0 in calm air, near 1 in a storm")]
    beat: Annotated[Float, Port("The angle of the plant's own swing, in radians")]


@node_group("Plant Lean")
def plant_lean(foot: Vector, height: Float, flexibility: Flexibility) -> Lean:
    """Taller plants need more wind, lean less and swing more slowly."""
    unit_m = number("stage.meters_per_unit")
    height_m = clamp(height * unit_m, 0.05, 30.0)
    wind = wind_at(foot)
    # Drag grows as the square of the speed, until the plant streamlines.
    pressure = wind.speed * wind.speed
    push = pressure / (height_m**0.6 * 36.0 + pressure) * (flexibility * number("foliage.sway"))
    beat = (wind.time * (1.3 * math.tau) + dot(foot, (-1.3, 2.1, 0)) * unit_m) / height_m**0.5
    along = normalize(wind.velocity)
    swing = along * (sin(beat) * 0.28 + 1.0) + cross(along, UP) * (sin(beat * 0.77) * 0.2)
    slope = swing * (push * minimum(0.65 * height_m**-0.4, 1.1))
    return Lean(normalize(slope + UP) - UP, push, beat)


def nearness(foot: Vector, height: Float) -> Float:
    """How much of the view a plant fills: its height over its distance."""
    return height / maximum(length(UP * (height * 0.5) + foot - eye()), 1e-6)


def detail_at(near: Float) -> Float:
    """1 close by, fading to 0 at the quality's distance."""
    return smoothstep(1.0, 1.5, near * number("foliage.detail_heights"))


@node_group("Rigid Lean")
def rigid_lean(to_world: Matrix, foot: Vector, tilt: Vector) -> Matrix:
    """A local transform that tilts a plant and leaves the ground at its foot where it is."""
    upright, shift = tilt + UP, tilt * -foot.z
    columns = (*[None] * 8, upright.x, upright.y, upright.z, None, shift.x, shift.y, shift.z)
    shear = Node("FunctionNodeCombineMatrix", *columns).socket()
    return product(inverse(to_world), product(shear, to_world))


def _give(stiffness: Socket, otherwise: Float) -> Float:
    painted = Node("GeometryNodeInputNamedAttribute", stiffness)
    return mix(otherwise, saturate(1.0 - painted.float()), painted.float("Exists"))


def _flutter_angles(seed: Float, lean: Lean, amount: Float) -> Vector:
    dice = Node("ShaderNodeTexWhiteNoise", seed, noise_dimensions="1D").vector("Color")
    rates = dice * 9.0 + (11.0, 14.0, 17.0)
    phases = rates * number("state.shot_time_s") + dice * 40.0
    return vector_math("SINE", phases).vector() * (minimum(lean.push, 1.0) ** 0.5 * amount)


def _branch_offset(place: Vector, height: Float, lean: Lean) -> Vector:
    """Boughs rise from the trunk, so each turns about a pivot on it, a little below."""
    outward = place * LEVEL
    reach = length(outward)
    arm = UP * (reach * 0.5) + outward
    bough = (place - arm) * (7.0 / height) + normalize(outward)  # the same all along one
    drift = (0.33, 0.21, 0.13) * lean.beat + bough
    jostle = Node("ShaderNodeTexNoise", drift, 1.0, 0.0).vector("Color") - 0.5
    streaming = lean.tilt * LEVEL * reach
    beyond_trunk = smoothstep(0.015, 0.1, reach / height)
    return (cross(jostle, arm) * (minimum(lean.push, 1.5) ** 0.75 * 0.7) + streaming) * beyond_trunk


class _Leaf(NamedTuple):
    number: Float
    arm: Vector  # from its stalk
    size: Float
    from_trunk: Float


def _find_leaves(geometry: Geometry, place: Vector) -> tuple[Geometry, _Leaf]:
    """A leaf is a loose piece, and its stalk is its point nearest to the trunk."""
    # Each step is captured, or Blender would repeat it for every later one.
    geometry, (leaf, place, reach) = capture(geometry, [piece(), place, length(place * LEVEL)])
    geometry, (nearest,) = capture(geometry, range_in(leaf, reach)[:1])
    stalk, _ = range_in(leaf, (reach > nearest) * 1e9 + index())
    at_stalk = {"Value": place, "Index": stalk}
    pivot = Node("GeometryNodeFieldAtIndex", named=at_stalk, data_type="FLOAT_VECTOR").vector()
    geometry, (arm,) = capture(geometry, [place - pivot])
    return geometry, _Leaf(leaf, arm, range_in(leaf, length(arm))[1], nearest)


def _leaf_offset(leaf: _Leaf, height: Float, lean: Lean, flutter: Float) -> Vector:
    """Leaves turn about their stalks. Large cards turn less, and limbs not at all."""
    size = leaf.size / height
    amount = minimum(0.012 / size, 0.8) * smoothstep(0.3, 0.15, size) * flutter
    amount *= smoothstep(0.01, 0.03, leaf.from_trunk / height)
    turn = {"Vector": leaf.arm, "Rotation": _flutter_angles(leaf.number, lean, amount)}
    return Node("ShaderNodeVectorRotate", named=turn, rotation_type="EULER_XYZ").vector() - leaf.arm


@node_group("Bend Plant")
def bend_plant(
    geometry: Geometry,
    to_world: Matrix,
    foot: Annotated[Vector, Port("In world space")],
    height: Float,
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    curve: Annotated[Float, Port("0 is the rigid lean of a far plant, 1 a bent trunk", 0, 1)],
    detail: Annotated[Float, Port("How much branches and leaves move", 0, 1)],
) -> Geometry:
    """The trunk bends from its foot, branches swing from the trunk, and leaves flutter."""
    lean = plant_lean(foot, height, flexibility)
    place = point_by(to_world, position()) - foot
    rise = place.z / height
    give = _give(stiffness, rise * abs(rise))
    dip = dot(place * LEVEL, lean.tilt) * saturate(give) ** 0.5 * curve * -2.0  # on the lee side
    trunk = lean.tilt * (mix(rise, give, curve) * height) + vector(0, 0, dip)
    leafy, leaf = _find_leaves(geometry, place)
    crown = _branch_offset(place, height, lean) + _leaf_offset(leaf, height, lean, flutter)
    loose = smoothstep(0.0, 0.04, give) * detail
    to_local = inverse(to_world)
    lively = moved(leafy, direction_by(to_local, crown * loose + trunk))
    leaves = {
        "Instances": lively,
        "Rotation": _flutter_angles(index(), lean, flutter * loose * 0.4),
    }
    lively = Node("GeometryNodeRotateInstances", named=leaves).geometry()
    return either(detail > 0, lively, moved(geometry, direction_by(to_local, trunk)))


@node_group("Bend Blades")
def bend_blades(
    geometry: Geometry, to_world: Matrix, flexibility: Flexibility, stiffness: Stiffness
) -> Geometry:
    """Each loose piece bends from its own root. Flat ones are the ground, and stay."""
    place = point_by(to_world, position())
    geometry, (low, high) = capture(geometry, range_in(piece(), place))
    size = high - low
    root = size * (0.5, 0.5, 0.0) + low
    rise = (place.z - low.z) / size.z
    standing = smoothstep(6.0, 4.0, length(size * LEVEL) / maximum(size.z, 1e-9))
    # A field's waves show from much further off than one blade does.
    seen = detail_at(nearness(root, size.z + 0.5 / number("stage.meters_per_unit")) * 25.0)
    reach = _give(stiffness, rise * rise) * size.z * standing * seen
    geometry, (reach,) = capture(geometry, [reach])
    offset = plant_lean(root, size.z, flexibility).tilt * reach
    return moved(geometry, direction_by(inverse(to_world), offset), reach > 0)
