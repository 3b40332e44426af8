"""Types for what Blender's stubs leave out or leave vague, so that callers need no casts."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import bpy
from bpy.types import (
    Camera,
    Curve,
    Light,
    Mesh,
    Node,
    NodesModifier,
    NodeSocket,
    NodeTree,
    Object,
    Scene,
)

if TYPE_CHECKING:
    from bpy.stub_internal.rna_enums import IconItems

# These are quoted because only the stubs have them.
BlenderStruct: TypeAlias = "bpy.types.bpy_struct[Any]"  # anything that has properties
BlenderCollection: TypeAlias = "bpy.types.bpy_prop_collection[Any]"  # vertices, keys and the like
Icon: TypeAlias = "IconItems"

# Property groups, whose members Blender makes when `ui/` registers them.
ControlGroup: TypeAlias = Any  # `scene.weather_cycle`
CueGroup: TypeAlias = Any  # one of its `cues`
ShotGroup: TypeAlias = Any  # one of its `shots`
StrikeGroup: TypeAlias = Any  # one of its `strikes`


def mesh_data(thing: Object) -> Mesh:
    return cast(Mesh, thing.data)


def curve_data(thing: Object) -> Curve:
    return cast(Curve, thing.data)


def shape_data(thing: Object) -> Mesh | Curve:
    return cast("Mesh | Curve", thing.data)


def camera_data(thing: Object) -> Camera:
    return cast(Camera, thing.data)


def light_data(thing: Object) -> Light:
    return cast(Light, thing.data)


def tree_holding(part: Node | NodeSocket) -> NodeTree:
    return cast(NodeTree, part.id_data)


def new_nodes_modifier(thing: Object, name: str) -> NodesModifier:
    return cast(NodesModifier, thing.modifiers.new(name, "NODES"))


# Add-ons and OpenColorIO fill these menus, so the stubs know only one entry of each.


def engine_of(scene: Scene) -> str:
    return scene.render.engine


def set_engine(scene: Scene, engine: str) -> None:
    scene.render.engine = engine  # type: ignore[assignment]


def set_view_transform(scene: Scene, name: str) -> None:
    scene.view_settings.view_transform = name  # type: ignore[assignment]


def prefer_view(scene: Scene, *names: str) -> bool:
    """The first of these that the OpenColorIO config has, if any."""
    for name in names:
        with suppress(TypeError):
            set_view_transform(scene, name)
            return True
    return False


def set_view_look(scene: Scene, name: str) -> None:
    scene.view_settings.look = name  # type: ignore[assignment]
