"""What the modifiers share that turn the artist's own objects into clouds."""

from typing import Annotated

from ..blender.channels import number
from ..builder import Geometry, Node, Port, Scalar, Socket
from ..builder.geometry import joined, only_if, with_material
from .body import Found, behind_weather
from .card import card, passable
from .primer import is_ready

CardMaterial = Annotated[Socket, "NodeSocketMaterial", Port("Draws the cloud. Leave it as it is")]
ShadowMaterial = Annotated[
    Socket, "NodeSocketMaterial", Port("Casts its shadow. Leave it as it is")
]


def own_object() -> Node:
    return Node("GeometryNodeObjectInfo", Node("GeometryNodeSelfObject").socket())


def own_transform() -> Socket:
    return own_object().socket("Transform")


def shown_card(found: Found, softness_km: Scalar, strength: Scalar) -> Geometry:
    return card(*behind_weather(found, strength), softness_km, 1.0)


def as_own_geometry(seen: Geometry, light: Socket, shade: Geometry, shadow: Socket) -> Geometry:
    """Both in the object's own space. In a scene without weather they are left out."""
    shade = Node("GeometryNodeGeometryToInstance", with_material(shade, shadow)).geometry()
    inverse = Node("FunctionNodeInvertMatrix", own_transform())
    inputs = {"Geometry": passable(joined(with_material(seen, light), shade)), "Mode": "Matrix"}
    moved = Node("GeometryNodeTransform", named=inputs | {"Transform": inverse.socket()}).geometry()
    has_weather = (number("stage.card_steps") > 0.0) * is_ready()
    return only_if(inverse.float("Invertible") * has_weather, moved)
