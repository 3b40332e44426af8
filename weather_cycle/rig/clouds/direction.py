"""Making the objects by which an artist places clouds, clearings and storms."""

import math
from collections.abc import Sequence

import bmesh
import bpy
import numpy as np
from bpy.types import CopyLocationConstraint, Mesh, NodesModifier, Object, Scene
from mathutils import Matrix

from ...core.clouds.hero_shapes import HERO_TYPES
from ...core.clouds.patches import MOST_PATCHES
from ...core.errors import InputError
from ...nodes.blender.stamps import identity
from ...nodes.builder import Geometry, Group
from ...nodes.clouds.hero import hero_cloud
from ...nodes.clouds.storm import storm_cell
from ..blender.modifiers import set_inputs
from ..blender.settings import give
from ..blender.typed import new_nodes_modifier
from ..lifecycle.feature import Feature, Update
from ..scene.helpers import (
    AMOUNT,
    CLOUD,
    MARK,
    PATCH,
    SHOT,
    STORM_CELL,
    SUN_BREAK,
    helpers,
    mark_helper,
)
from ..scene.parts import CLOUDS_GROUP
from ..timeline.keys import action_curves
from .cards import card_material
from .shadows import shadow_material

_GROUPS: dict[str, Group[Geometry]] = {CLOUD: hero_cloud, STORM_CELL: storm_cell}
_UNSEEN: dict[str, object] = {
    "visible_diffuse": False,
    "visible_raycast": False,
    "display.show_shadows": False,
}
_UNSEEN |= {"lightgroup": CLOUDS_GROUP}
_CIRCLE_CORNERS = 48
_ARROW = ((0.0, 0.0), (0.0, 1.5), (-0.15, 1.25), (0.15, 1.25))


def cloud_mesh(kind: str, seed: int) -> Mesh:
    """About 2 units wide, with a flat base at 0."""
    heap = bmesh.new()
    for middle, radii in HERO_TYPES[kind].lobes(np.random.RandomState(seed)):
        matrix = Matrix.Translation(middle.tolist()) @ Matrix.Diagonal([*radii.tolist(), 1.0])
        bmesh.ops.create_icosphere(
            heap,
            subdivisions=3 if radii.max() > 0.5 else 2 if radii.max() > 0.1 else 1,
            radius=1,
            matrix=matrix,
        )
    for vertex in heap.verts:
        vertex.co.z = max(vertex.co.z, vertex.co.z * 0.05)
    mesh = bpy.data.meshes.new("Cloud")
    heap.to_mesh(mesh)
    heap.free()
    return mesh


def make_cloud(thing: Object, kind: str = "CUMULUS") -> None:
    """The object's own mesh is not edited."""
    wish = HERO_TYPES[kind]
    set_inputs(_add_modifier(thing, CLOUD), {"Billowing": wish.billowing, "Density": wish.density})


def new_storm_cell() -> Object:
    """A circle of radius 1, with an arrow for its front."""
    turns = np.linspace(0, math.tau, _CIRCLE_CORNERS, endpoint=False)
    corners = [(x, y, 0.0) for x, y in (*_ARROW, *zip(np.cos(turns), np.sin(turns), strict=True))]
    ring = [(4 + n, 4 + (n + 1) % _CIRCLE_CORNERS) for n in range(_CIRCLE_CORNERS)]
    mesh = bpy.data.meshes.new("Storm Cell")
    mesh.from_pydata(corners, [(0, 1), (1, 2), (1, 3), *ring], [])
    made = bpy.data.objects.new(mesh.name, mesh)
    _add_modifier(made, STORM_CELL)
    return made


def key_track(thing: Object, frames: Sequence[int], places: Sequence[Sequence[float]]) -> None:
    """At a steady speed."""
    for frame, thing.location in zip(frames, places, strict=True):
        thing.keyframe_insert("location", frame=frame)
    for curve in action_curves(thing.animation_data):
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"


def check_room_for_patch(scene: Scene) -> None:
    if len(helpers(scene, PATCH, SUN_BREAK)) >= MOST_PATCHES:
        raise InputError(
            f"A scene holds {MOST_PATCHES} clearings, banks and sun breaks. Delete one first."
        )


def new_patch(scene: Scene, cloud: float, followed: Object | None = None) -> Object:
    """A clearing or a bank of radius 1. With `followed`, a gap that keeps the sun on that."""
    check_room_for_patch(scene)
    name = "Sun Break" if followed else "Clearing" if cloud < 0 else "Cloud Bank"
    made = bpy.data.objects.new(name, None)
    made[MARK], made[AMOUNT] = SUN_BREAK if followed else PATCH, float(cloud)
    made.id_properties_ui(AMOUNT).update(
        min=-1.0, max=1.0, description="-1 clears it, and 1 fills it"
    )
    made.empty_display_type = "SPHERE"
    if followed:
        tie = made.constraints.new("COPY_LOCATION")
        assert isinstance(tie, CopyLocationConstraint)
        tie.target, made.location = followed, followed.matrix_world.translation
    return made


def own_modifier(thing: Object) -> NodesModifier | None:
    group = _GROUPS.get(thing.get(MARK))
    nodal = (
        each for each in thing.modifiers if isinstance(each, NodesModifier) and each.node_group
    )
    return next(
        (m for m in nodal if group and identity(m.node_group).endswith(f" {group.name}")), None
    )


def _add_modifier(thing: Object, kind: str) -> NodesModifier:
    mark_helper(thing, kind)
    give(thing, _UNSEEN)
    modifier = new_nodes_modifier(thing, f"WC {_GROUPS[kind].name}")
    modifier.node_group = _GROUPS[kind].tree("GeometryNodeTree")
    return modifier


def _fit(update: Update) -> None:
    for thing in helpers(update.scene, *_GROUPS):
        if thing.is_editable and thing not in update.held and (modifier := own_modifier(thing)):
            materials = {"Card": card_material(), "Shadow": shadow_material()}
            set_inputs(modifier, materials | {"Shot": float(thing.get(SHOT, 0))})
    if spare := helpers(update.scene, PATCH, SUN_BREAK)[MOST_PATCHES:]:
        update.notes.append(
            f"Only {MOST_PATCHES} clearings and banks count: {spare[0].name!r} does not."
        )


FEATURE = Feature(fit=_fit)
