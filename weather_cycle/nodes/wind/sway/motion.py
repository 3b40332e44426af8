"""How a plant moves: each motion is a function of the place, the wind and the shot's time."""

import math
from typing import Annotated, NamedTuple, TypeAlias

from ...blender.channels import number
from ...blender.loop import circling, closing, closing_rad
from ...builder import (
    LEVEL,
    UP,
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
from ...builder.geometry import capture, index, only_if
from ...precipitation.view import PHASE_SCATTER
from ..gusts import wind_at
from .space import (
    Matrix,
    direction_by,
    eye,
    inverse,
    moved,
    piece,
    point_by,
    position,
    product,
    range_in,
)

EPSILON = 1e-9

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
    beat: Annotated[
        Vector, Port("The angle of its own swing in radians; in a loop, round a circle")
    ]


_HEIGHT_LIMITS_M = (0.05, 30.0)
# Of a plant 1 m tall, each with the power of the height that scales it.
_HALF_PUSH_M_S, _RESISTANCE_POWER = 6.0, 0.6
_STORM_SLOPE, _SLOPE_POWER = 0.65, -0.4
_SWING_HZ, _PERIOD_POWER = 1.3, 0.5
_STEEPEST_SLOPE = 1.1
_SWING_ALONG, _SWING_ACROSS = 0.28, 0.2  # of the steady lean
_ACROSS_RATE = 0.77  # of the swing along the wind
_PHASE_PER_M = (-1.3, 2.1, 0)  # arbitrary: neighbours swing out of step

_LEAST_DISTANCE = 1e-6
_DETAIL_FADE = (1.0, 1.5)  # in the nearness at the quality's distance


@node_group("Plant Lean")
def plant_lean(foot: Vector, height: Float, flexibility: Flexibility) -> Lean:
    """Taller plants need more wind, lean less and swing more slowly."""
    unit_m = number("stage.meters_per_unit")
    height_m = clamp(height * unit_m, *_HEIGHT_LIMITS_M)
    wind = wind_at(foot)
    # Drag grows as the square of the speed, until the plant streamlines.
    pressure = wind.speed * wind.speed
    resistance = _HALF_PUSH_M_S**2 * height_m**_RESISTANCE_POWER
    push = pressure / (resistance + pressure) * (flexibility * number("foliage.sway"))
    slowness, lap_s = height_m**_PERIOD_POWER, number("lap.shot_time_s")
    rate, start = math.tau * _SWING_HZ / slowness, dot(foot, _PHASE_PER_M) * unit_m / slowness
    nodding, wagging = (
        sin(closing_rad(rate * share, lap_s) * wind.time + start * share)
        for share in (1, _ACROSS_RATE)
    )
    along = normalize(wind.velocity)
    swing = along * (1 + _SWING_ALONG * nodding) + cross(along, UP) * (_SWING_ACROSS * wagging)
    ahead_s, aside_s = circling(wind.time, lap_s)
    beat = vector(ahead_s * rate + start, aside_s * rate, 0)
    slope = swing * (push * minimum(_STORM_SLOPE * height_m**_SLOPE_POWER, _STEEPEST_SLOPE))
    return Lean(normalize(slope + UP) - UP, push, beat)


def nearness(foot: Vector, height: Float) -> Float:
    """How much of the view a plant fills: its height over its distance."""
    middle = foot + UP * (height / 2)
    return height / maximum(length(middle - eye()), _LEAST_DISTANCE)


def detail_at(near: Float) -> Float:
    """1 close by, fading to 0 at the quality's distance."""
    return smoothstep(*_DETAIL_FADE, near * number("foliage.detail_heights"))


@node_group("Rigid Lean")
def rigid_lean(to_world: Matrix, foot: Vector, tilt: Vector) -> Matrix:
    """A local transform that tilts a plant and leaves the ground at its foot where it is."""
    upright, shift = tilt + UP, tilt * -foot.z
    columns = (*[None] * 8, upright.x, upright.y, upright.z, None, shift.x, shift.y, shift.z)
    shear = Node("FunctionNodeCombineMatrix", *columns).socket()
    return product(inverse(to_world), product(shear, to_world))


def _give(stiffness: Socket, otherwise: Float) -> Float:
    painted = Node("GeometryNodeInputNamedAttribute", stiffness)
    return mix(otherwise, saturate(1 - painted.float()), painted.float("Exists"))


_FLUTTER_LEAST_RAD_S, _FLUTTER_SPREAD_RAD_S = (11.0, 14.0, 17.0), 9.0


def _flutter_angles(seed: Float, lean: Lean, amount: Float) -> Vector:
    random = Node("ShaderNodeTexWhiteNoise", seed, noise_dimensions="1D").vector("Color")
    rates = _FLUTTER_LEAST_RAD_S + _FLUTTER_SPREAD_RAD_S * random
    rates = closing(rates / math.tau, number("lap.shot_time_s")) * math.tau
    phases = rates * number("state.shot_time_s") + random * PHASE_SCATTER
    return vector_math("SINE", phases).vector() * (minimum(lean.push, 1.0) ** 0.5 * amount)


_BOUGH_SLOPE, _BOUGHS_PER_HEIGHT = 0.5, 7.0
_TRUNK_EDGE = (0.015, 0.1)  # in heights from its axis
_JOSTLE_PER_BEAT = (0.33, 0.21, 0.13)  # how fast the noise pans
_JOSTLE_PER_ASIDE = (-0.22, 0.35, 0.0)
_JOSTLE_RAD, _JOSTLE_POWER, _MOST_JOSTLE_PUSH = 0.7, 0.75, 1.5


def _branch_offset(place: Vector, height: Float, lean: Lean) -> Vector:
    """Boughs rise from the trunk, so each turns about a pivot on it, a little below."""
    outward = place * LEVEL
    reach = length(outward)
    arm = UP * (_BOUGH_SLOPE * reach) + outward
    pivot = place - arm
    bough = pivot * (_BOUGHS_PER_HEIGHT / height) + normalize(outward)  # the same all along one
    drift = _JOSTLE_PER_BEAT * lean.beat.x + _JOSTLE_PER_ASIDE * lean.beat.y + bough
    jostle = Node("ShaderNodeTexNoise", drift, 1.0, 0.0).vector("Color") - 0.5
    strength = _JOSTLE_RAD * minimum(lean.push, _MOST_JOSTLE_PUSH) ** _JOSTLE_POWER
    streaming = lean.tilt * LEVEL * reach
    beyond_trunk = smoothstep(*_TRUNK_EDGE, reach / height)
    return (cross(jostle, arm) * strength + streaming) * beyond_trunk


_PAST_ANY_INDEX = 1e9
_MOST_LEAF_TURN_RAD, _INSTANCE_TURN_RAD = 0.8, 0.4
# In the plant's heights.
_LEAF_TIP_TRAVEL = 0.012
_LIMB_TO_LEAF_SIZE = (0.3, 0.15)
_STALK_OFF_TRUNK = (0.01, 0.03)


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
    stalk, _ = range_in(leaf, index() + (reach > nearest) * _PAST_ANY_INDEX)
    at_stalk = {"Value": place, "Index": stalk}
    pivot = Node("GeometryNodeFieldAtIndex", named=at_stalk, data_type="FLOAT_VECTOR").vector()
    geometry, (arm,) = capture(geometry, [place - pivot])
    return geometry, _Leaf(leaf, arm, range_in(leaf, length(arm))[1], nearest)


def _leaf_offset(leaf: _Leaf, height: Float, lean: Lean, flutter: Float) -> Vector:
    """Leaves turn about their stalks. Large cards turn less, and limbs not at all."""
    size = leaf.size / height
    is_leaf = smoothstep(*_LIMB_TO_LEAF_SIZE, size)
    amount = minimum(_LEAF_TIP_TRAVEL / size, _MOST_LEAF_TURN_RAD) * is_leaf * flutter
    amount *= smoothstep(*_STALK_OFF_TRUNK, leaf.from_trunk / height)
    turn = {"Vector": leaf.arm, "Rotation": _flutter_angles(leaf.number, lean, amount)}
    return Node("ShaderNodeVectorRotate", named=turn, rotation_type="EULER_XYZ").vector() - leaf.arm


_LOOSE_FROM_GIVE = 0.04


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
    # The trunk bends as a parabola, whose slope is twice the root of its give. The lee side dips.
    dip = -2 * (dot(place * LEVEL, lean.tilt) * saturate(give) ** 0.5 * curve)
    trunk = lean.tilt * (mix(rise, give, curve) * height) + vector(0, 0, dip)
    leafy, leaf = _find_leaves(geometry, place)
    crown = _branch_offset(place, height, lean) + _leaf_offset(leaf, height, lean, flutter)
    loose = smoothstep(0.0, _LOOSE_FROM_GIVE, give) * detail
    to_local = inverse(to_world)
    lively = moved(leafy, direction_by(to_local, crown * loose + trunk))
    leaves = {
        "Instances": lively,
        "Rotation": _flutter_angles(index(), lean, flutter * loose * _INSTANCE_TURN_RAD),
    }
    lively = Node("GeometryNodeRotateInstances", named=leaves).geometry()
    return only_if(detail > 0, lively, moved(geometry, direction_by(to_local, trunk)))


_GROUND_TO_BLADE_ASPECT = (6.0, 4.0)  # width over height
# A field's waves show from much further off than one blade does.
_WAVE_EXTRA_HEIGHT_M, _WAVE_VISIBILITY = 0.5, 25.0


@node_group("Bend Blades")
def bend_blades(
    geometry: Geometry, to_world: Matrix, flexibility: Flexibility, stiffness: Stiffness
) -> Geometry:
    """Each loose piece bends from its own root. Flat ones are the ground, and stay."""
    place = point_by(to_world, position())
    geometry, (low, high) = capture(geometry, range_in(piece(), place))
    size = high - low
    root = low + size * (0.5, 0.5, 0.0)
    rise = (place.z - low.z) / size.z
    aspect = length(size * LEVEL) / maximum(size.z, EPSILON)
    standing = smoothstep(*_GROUND_TO_BLADE_ASPECT, aspect)
    wave_height = size.z + _WAVE_EXTRA_HEIGHT_M / number("stage.meters_per_unit")
    seen = detail_at(_WAVE_VISIBILITY * nearness(root, wave_height))
    reach = _give(stiffness, rise * rise) * size.z * standing * seen
    geometry, (reach,) = capture(geometry, [reach])
    offset = plant_lean(root, size.z, flexibility).tilt * reach
    return moved(geometry, direction_by(inverse(to_world), offset), reach > 0)
