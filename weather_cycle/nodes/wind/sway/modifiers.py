"""The groups that go on users' objects, one for each way in which plants are modelled."""

from typing import Annotated, TypeAlias

from ...blender.channels import number
from ...builder import Float, Geometry, Node, Port, Socket, Vector, node_group
from ...builder.geometry import only_if
from .instances import lean_instances, lean_or_bend, standing
from .motion import Flexibility, Flutter, Stiffness, bend_blades, bend_plant, detail_at, nearness
from .space import as_instance, object_info, own_transform

Foot: TypeAlias = Annotated[Vector, Port("Where the trunk meets the ground, in the object's space")]
Top: TypeAlias = Annotated[Vector, Port("Over the foot, at the plant's height")]
NestedHeight: TypeAlias = Annotated[Float, Port("Of plants that are collections, unscaled", 0)]
Anchor: TypeAlias = Annotated[Socket, "NodeSocketObject", Port("Follows the collection instance")]
Plants: TypeAlias = Annotated[Socket, "NodeSocketCollection", Port("What was instanced")]


@node_group("Sway Plant")
def sway_plant(
    geometry: Geometry,
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    foot: Foot,
    top: Top,
) -> Geometry:
    """One plant, or a part of one. Its instances are leaves."""
    root, height = standing(own_transform(), foot, top)
    traits, detail = (flexibility, flutter, stiffness), detail_at(nearness(root, height))
    bent = bend_plant(geometry, own_transform(), root, height, *traits, 1.0, detail)
    return only_if(number("foliage.sway") > 0, bent, geometry)


@node_group("Sway Copy")
def sway_copy(
    geometry: Geometry,
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    foot: Foot,
    top: Top,
    shared: Annotated[Socket, "NodeSocketObject", Port("Holds the mesh once for all its users")],
) -> Geometry:
    """A plant whose mesh other objects share. It stays an instance unless it is near."""
    instance = object_info(shared).geometry("Geometry")
    return lean_or_bend(instance, own_transform(), foot, top, flexibility, flutter, stiffness)


@node_group("Shared Plant")
def shared_plant(geometry: Geometry) -> Geometry:
    """Blender copies a modifier's own mesh for each object, but never an instance's."""
    return as_instance(geometry)


@node_group("Sway Meadow")
def sway_meadow(geometry: Geometry, flexibility: Flexibility, stiffness: Stiffness) -> Geometry:
    """Many blades in one mesh, or hair curves."""
    bent = bend_blades(geometry, own_transform(), flexibility, stiffness)
    return only_if(number("foliage.sway") > 0, bent, geometry)


@node_group("Sway Scatter")
def sway_scatter(
    geometry: Geometry,
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    nested_height: NestedHeight,
) -> Geometry:
    """Plants that Geometry Nodes scatter. The ground under them stays."""
    return lean_instances(geometry, own_transform(), flexibility, flutter, stiffness, nested_height)


@node_group("Sway Collection")
def sway_collection(
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    foot: Foot,
    top: Top,
    plants: Plants,
    anchor: Anchor,
) -> Geometry:
    """An instance of a collection that is one plant."""
    instance = Node("GeometryNodeCollectionInfo", plants).geometry()
    to_world = object_info(anchor).socket("Transform")
    return lean_or_bend(instance, to_world, foot, top, flexibility, flutter, stiffness)


@node_group("Sway Grove")
def sway_grove(
    flexibility: Flexibility,
    flutter: Flutter,
    stiffness: Stiffness,
    nested_height: NestedHeight,
    plants: Plants,
    anchor: Anchor,
) -> Geometry:
    """An instance of a collection in which each object is a plant."""
    instances = Node("GeometryNodeCollectionInfo", plants, True).geometry()
    to_world = object_info(anchor).socket("Transform")
    return lean_instances(instances, to_world, flexibility, flutter, stiffness, nested_height)
