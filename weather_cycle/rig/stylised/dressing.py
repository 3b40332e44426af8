"""Generators of set dressing. What they make is the user's, to move and edit."""

import math
from collections.abc import Callable

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Mesh, Object, Scene

from ...nodes.builder import Geometry, Group, Node, Shader, building, new_socket
from ...nodes.stylised.dressing import distant_crowd, hologram, light_cone, portal_swirl
from ...nodes.stylised.lava import lava, lava_plates
from ...nodes.stylised.portal import portal_push
from ..blender.settings import keep_if_unused
from ..blender.typed import light_data, mesh_data, new_nodes_modifier, shape_data
from ..precipitation.shelter import give_no_shelter
from ..scene.stage import meters_per_unit
from ..timeline.cues import look_for_cue
from ..timeline.zones import add_zone, find_entries

_CONE_LENGTH_M, _PORTAL_RADIUS_M = 6.0, 1.3


def add_light_cone(scene: Scene, spot: Object | None = None) -> Object:
    """On a spot lamp it takes the lamp's place, width and colour."""
    mesh = _mesh(bmesh.ops.create_cone, segments=48, radius1=1, radius2=0.02, depth=1)
    for vertex in mesh.vertices:
        vertex.co.z -= 0.5
    mesh.shade_smooth()
    cone = _placed(scene, "Light Cone", mesh, _see_through(_material(light_cone)))
    spread = math.tan(min(light_data(spot).spot_size / 2, 1.2)) if spot else 0.35
    length = _CONE_LENGTH_M / meters_per_unit(scene)
    cone.scale = (spread * length, spread * length, length)
    cone.visible_shadow = cone.visible_diffuse = False
    if spot:
        cone.parent, cone.location = spot, (0, 0, 0)
        shader = next(n for n in mesh.materials[0].node_tree.nodes if n.type == "GROUP")
        shader.inputs[0].default_value = (*light_data(spot).color, 1)
    else:
        cone.location.z += cone.scale.z * 0.7
    give_no_shelter(scene, cone)
    return cone


def add_lava(scene: Scene) -> Object:
    mesh = _mesh(bmesh.ops.create_grid, x_segments=14, y_segments=14, size=3)
    shifts = np.random.default_rng(0).uniform(-0.15, 0.15, (len(mesh.vertices), 3)) * (1, 1, 0)
    for vertex, shift in zip(mesh.vertices, shifts, strict=True):
        vertex.co = np.array(vertex.co) + shift
    return _modified(_placed(scene, "Lava", mesh, _material(lava)), lava_plates)


def add_hologram(scene: Scene, thing: Object | None = None) -> Object:
    """It takes every slot of `thing`. Without one, a sample is added."""
    material = _see_through(_material(hologram))
    material.use_transparency_overlap = False
    if thing is None:
        thing = _placed(scene, "Hologram", _mesh(bmesh.ops.create_monkey), material)
        mesh_data(thing).shade_smooth()
        thing.location.z += thing.scale.z
    if not thing.material_slots:
        shape_data(thing).materials.append(None)
    for slot in thing.material_slots:
        slot.link = "OBJECT"  # the mesh keeps its own materials
        displaced, slot.material = slot.material, material
        keep_if_unused(displaced)
    give_no_shelter(scene, thing)
    return thing


def add_crowd(scene: Scene) -> Object:
    mesh = bpy.data.meshes.new("Crowd")
    mesh.from_pydata([(-10, 0, 0), (10, 0, 0), (10, 6, 0), (-10, 6, 0)], [], [(0, 1, 2, 3)])
    stand = _placed(scene, "Crowd", mesh, _material(distant_crowd))
    stand.rotation_euler.x = math.radians(60)
    return stand


def add_portal(scene: Scene, beyond: str) -> tuple[Object, list[str]]:
    """It faces -Y. A camera that passes through gets the look `beyond`. Also gives notes."""
    look_for_cue(beyond)
    mesh = _mesh(bmesh.ops.create_grid, x_segments=40, y_segments=40, size=1)
    for vertex in mesh.vertices:
        x, y, _ = vertex.co
        vertex.co = (x * math.sqrt(1 - y * y / 2), y * math.sqrt(1 - x * x / 2), 0)  # into a disc
    portal = _modified(_placed(scene, "Portal", mesh, _material(portal_swirl)), portal_push)
    portal.scale *= _PORTAL_RADIUS_M
    portal.location.z += portal.scale.z
    portal.rotation_euler.x = math.pi / 2
    zone = add_zone(scene)
    zone.parent, zone.location, zone.empty_display_size = portal, (0, 0, -1), 1
    cue = scene.weather_cycle.cues.add()
    cue.trigger, cue.zone, cue.seconds, cue.preset = "ZONE", zone, 0, beyond
    give_no_shelter(scene, portal)
    return portal, find_entries(scene)


def _mesh(create: Callable[..., object], **shape: float) -> Mesh:
    mesh, made = bpy.data.meshes.new("Dressing"), bmesh.new()
    create(made, **shape)
    made.to_mesh(mesh)
    made.free()
    return mesh


def _material(shader: Group[Shader]) -> Material:
    material = bpy.data.materials.new(shader.name)
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        Node("ShaderNodeOutputMaterial", shader())
    return material


def _see_through(material: Material) -> Material:
    material.surface_render_method, material.cycles.emission_sampling = "BLENDED", "NONE"
    return material


def _placed(scene: Scene, name: str, mesh: Mesh, material: Material) -> Object:
    thing = bpy.data.objects.new(name, mesh)
    mesh.name = name
    mesh.materials.append(material)
    thing.location, thing.scale = scene.cursor.location, (1 / meters_per_unit(scene),) * 3
    scene.collection.objects.link(thing)
    return thing


def _modified(thing: Object, group: Group[Geometry]) -> Object:
    """The group's settings stay on its node, in a tree of the user's."""
    tree = bpy.data.node_groups.new(group.name, "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        new_socket(tree, "Geometry", side, "NodeSocketGeometry")
    with building(tree):
        shaped = group(Node("NodeGroupInput").geometry())
        inputs = {"Geometry": shaped, "Material": mesh_data(thing).materials[0]}
        Node("NodeGroupOutput", Node("GeometryNodeSetMaterial", named=inputs).geometry())
    new_nodes_modifier(thing, group.name).node_group = tree
    return thing
