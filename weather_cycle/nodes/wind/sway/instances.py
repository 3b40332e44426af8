"""Instanced plants: far ones lean and stay instances, and only near ones are bent."""

from collections.abc import Callable

from ...blender.channels import number
from ...builder import (
    UP,
    Float,
    Geometry,
    Node,
    Socket,
    Vector,
    current_tree,
    dot,
    feed,
    maximum,
    minimum,
    mix,
    node_group,
    smoothstep,
    vector,
    vector_math,
)
from ...builder.geometry import joined, only_if
from .motion import (
    EPSILON,
    Flexibility,
    Flutter,
    Stiffness,
    bend_plant,
    detail_at,
    nearness,
    plant_lean,
    rigid_lean,
)
from .space import Matrix, as_instance, direction_by, point_by, product, transformed

_ON_INSTANCES = {"domain": "INSTANCE"}
_BUDGET_FADE = (1.0, 1.3)  # in the nearness of the first plant beyond the budget


def standing(to_world: Socket, foot: Vector, top: Vector) -> tuple[Vector, Float]:
    """A plant's foot and height in world space."""
    world_foot = point_by(to_world, foot)
    return world_foot, vector_math("DISTANCE", point_by(to_world, top), world_foot).float()


def _realized(geometry: Geometry) -> Geometry:
    return Node("GeometryNodeRealizeInstances", geometry).geometry()


def _lamps_in(geometry: Geometry) -> Geometry:
    """Realizing drops them. They are what is left once all else is deleted."""
    return Node("GeometryNodeDeleteGeometry", geometry).geometry()


@node_group("Lean or Bend")
def lean_or_bend(
    instance: Geometry,
    to_world: Matrix,
    foot: Vector,
    top: Vector,
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
) -> Geometry:
    """One instanced plant. Bending fades into the rigid lean, so nothing pops between them."""
    root, height = standing(to_world, foot, top)
    detail = detail_at(nearness(root, height))
    tilt = plant_lean(root, height, flexibility).tilt
    traits = (flexibility, flutter, stiffness)
    bent = bend_plant(_realized(instance), to_world, root, height, *traits, detail, detail)
    # An instance either way, so that materials see the same random number.
    leaning = transformed(instance, rigid_lean(to_world, root, tilt))
    return only_if(detail > 0, joined(_lamps_in(leaning), as_instance(bent)), leaning)


def _for_each(
    instances: Geometry,
    values: tuple[Socket, ...],
    kinds: tuple[str, ...],
    step: Callable[..., Geometry],
) -> Geometry:
    """A For Each zone: `step(instance, *its values)` returns what replaces it."""
    nodes = current_tree().nodes
    entry = nodes.new("GeometryNodeForeachGeometryElementInput")
    end = nodes.new("GeometryNodeForeachGeometryElementOutput")
    entry.pair_with_output(end)
    end.domain = end.generation_items[0].domain = "INSTANCE"
    for index, kind in enumerate(kinds):
        end.input_items.new(kind, f"Value {index + 1}")
    feed(entry.inputs[0], instances)
    for target, value in zip(entry.inputs[2:], values, strict=False):
        feed(target, value)
    own = (type(value)(output) for value, output in zip(values, entry.outputs[2:], strict=False))
    feed(end.inputs[1], step(Geometry(entry.outputs[1]), *own))
    return Geometry(end.outputs[2])


@node_group("Lean Instances")
def lean_instances(
    geometry: Geometry,
    to_world: Matrix,
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    nested_height: Float,
) -> Geometry:
    """Each instance is a plant that stands on its origin. The nearest few are bent."""
    local = Node("GeometryNodeInstanceTransform").socket()
    world = product(to_world, local)
    foot = point_by(world, (0, 0, 0))
    bounds = Node("GeometryNodeInputInstanceBounds")
    low, high = bounds.vector("Min"), bounds.vector("Max")
    rises = vector(*(direction_by(world, axis).z for axis in ((1, 0, 0), (0, 1, 0), UP)))
    measured = dot(vector_math("MAXIMUM", low * rises, high * rises).vector(), (1, 1, 1))
    # Blender gives no bounds for an instance that holds only other instances.
    unmeasured = vector_math("DISTANCE", low, high).float() < EPSILON
    height = mix(measured, nested_height * vector_math("LENGTH", rises).float(), unmeasured)

    # The first plant beyond the budget sets the edge, which so moves smoothly with the camera.
    near = nearness(foot, height)
    parts = Node("GeometryNodeSeparateComponents", geometry)
    order = {"Geometry": parts.geometry("Instances"), "Sort Weight": -near}
    ranked = Node("GeometryNodeSortElements", named=order, **_ON_INSTANCES).geometry()
    cut = Node(
        "GeometryNodeSampleIndex", ranked, near, number("foliage.most_bent"), **_ON_INSTANCES
    )
    edge = maximum(cut.float(), EPSILON)
    detail = minimum(detail_at(near), smoothstep(*_BUDGET_FADE, near / edge))

    # An id keeps each plant's random number when it changes sides.
    known = {"Geometry": geometry, "Name": "id", "Value": Node("GeometryNodeInputID").float()}
    named = Node("GeometryNodeStoreNamedAttribute", named=known, data_type="INT", **_ON_INSTANCES)
    sides = Node("GeometryNodeSeparateGeometry", named.geometry(), detail > 0, **_ON_INSTANCES)
    tilt = plant_lean(foot, height, flexibility).tilt
    far = transformed(sides.geometry("Inverted"), product(local, rigid_lean(world, foot, tilt)))

    def bend(instance: Geometry, place: Socket, tall: Float, share: Float) -> Geometry:
        plant = _realized(transformed(instance, Node("FunctionNodeCombineMatrix").socket()))
        frame = product(to_world, place)
        traits = (flexibility, flutter, stiffness)
        bent = bend_plant(plant, frame, point_by(frame, (0, 0, 0)), tall, *traits, share, share)
        return transformed(as_instance(bent), place)

    kinds = ("MATRIX", "FLOAT", "FLOAT")
    close = _for_each(sides.geometry("Selection"), (local, height, detail), kinds, bend)
    every = joined(_lamps_in(sides.geometry("Selection")), close, far)  # the last keep their ids
    return only_if(number("foliage.sway") > 0, every, geometry)
