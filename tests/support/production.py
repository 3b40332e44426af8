"""The makings of a studio's scene: its own sky, and a library of assets."""

import math

import bpy
import numpy as np

from tests.support.studio import add_card, empty_file
from weather_cycle.core.output.panorama import directions
from weather_cycle.core.sky.ephemeris import direction

SKY = np.array([0.5, 0.25, 0.1])


def add_hdri(scene, sun=(60, 25), beam=3.0):
    """An orange sky. `sun` is clockwise from +Y and up, in degrees."""
    rays = directions(512, 256) @ np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])  # +X in the middle
    pixels = np.ones((256, 512, 4), np.float32)
    pixels[..., :3] = SKY
    if sun:
        disc = rays @ direction(*sun) > math.cos(math.radians(1.2))
        area_sr = np.hypot(*rays[disc].T[:2]).sum() * (math.tau / 512) ** 2
        pixels[disc, :3] += beam / area_sr
    image = bpy.data.images.new("HDRI", 512, 256, float_buffer=True)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    scene.world = bpy.data.worlds.new("Studio")
    tree = scene.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = image
    tree.links.new(texture.outputs[0], tree.nodes["Background"].inputs[0])
    return scene.world


def write_library(path, color=0.5):
    """A collection "Set" of four cards in a row, each with its material by another way."""
    empty_file()
    holder, props = bpy.data.collections.new("Set"), bpy.data.collections.new("Props")
    plain, grouped, nested, by_nodes = (add_card(2, color, at=(x, 0, 0)) for x in (-3, -1, 1, 3))
    _put_in_a_group(grouped.active_material)
    _set_by_nodes(by_nodes)
    instancer = bpy.data.objects.new("Instancer", None)
    instancer.instance_type, instancer.instance_collection = "COLLECTION", props
    props.objects.link(nested)
    for thing in (plain, grouped, instancer, by_nodes):
        holder.objects.link(thing)
    bpy.context.scene.collection.children.link(holder)
    for thing in (plain, grouped, nested, by_nodes):
        bpy.context.scene.collection.objects.unlink(thing)
    bpy.context.scene.name = "Set"
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True)
    return path


def link_set(scene, path, how="instance"):
    with bpy.data.libraries.load(str(path), link=True) as (_, linked):
        linked.collections, linked.scenes = ["Set"], ["Set"] * (how == "background")
    [collection] = linked.collections
    if how == "instance":
        empty = bpy.data.objects.new("Set", None)
        empty.instance_type, empty.instance_collection = "COLLECTION", collection
        scene.collection.objects.link(empty)
    elif how == "background":
        scene.background_set = linked.scenes[0]
    elif how == "child":
        scene.collection.children.link(collection)
    else:
        collection.override_hierarchy_create(scene, scene.view_layers[0], do_fully_editable=True)


def _put_in_a_group(material):
    group, tree = bpy.data.node_groups.new("Paint", "ShaderNodeTree"), material.node_tree
    group.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    shader, output = map(group.nodes.new, ("ShaderNodeBsdfDiffuse", "NodeGroupOutput"))
    shader.inputs[0].default_value = tree.nodes["Principled BSDF"].inputs[0].default_value
    group.links.new(shader.outputs[0], output.inputs[0])
    tree.nodes.remove(tree.nodes["Principled BSDF"])
    node = tree.nodes.new("ShaderNodeGroup")
    node.node_tree = group
    tree.links.new(node.outputs[0], tree.get_output_node("ALL").inputs[0])


def _set_by_nodes(thing):
    tree = bpy.data.node_groups.new("Painter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeSetMaterial", "NodeGroupOutput")
    source, painter, output = map(tree.nodes.new, kinds)
    painter.inputs["Material"].default_value = thing.active_material
    thing.data.materials.clear()
    tree.links.new(source.outputs[0], painter.inputs[0])
    tree.links.new(painter.outputs[0], output.inputs[0])
    thing.modifiers.new("Painter", "NODES").node_group = tree
