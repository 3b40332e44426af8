"""The scene's World: putting ours in, and giving the user's back."""

from typing import Any

import bpy

from ..core.version import OWNER_TAG, VERSION
from ..nodes.builder import Node, building
from ..nodes.clouds.own_picture import OwnClouds
from ..nodes.stylised.sky import painted_world
from ..nodes.world import cycles_world, eevee_world
from .parts import tagged
from .passes import SKY_GROUP

NAME = "WC Sky"
_RECIPE = "weather_cycle_recipe"
_PROBE_RESOLUTION = {"DRAFT": "128", "STANDARD": "256", "HIGH": "1024"}


def has_our_world(scene: Any) -> bool:
    return scene.world is not None and OWNER_TAG in scene.world


def add_world(scene: Any) -> None:
    """Build a world for the scene's style, quality and cloud picture, unless it has that one."""
    controls = scene.weather_cycle
    picture = controls.cloud_image
    picture_use = picture and (picture.name, controls.cloud_image_mode)
    recipe = repr((VERSION, controls.style, controls.quality, picture_use))
    outgrown = scene.world if has_our_world(scene) else None
    if outgrown and outgrown.get(_RECIPE) == recipe:
        return
    # Always a new one: a linked copy of the scene may still be using the old.
    world = tagged(bpy.data.worlds.new(NAME), NAME)
    world[_RECIPE] = recipe
    world.node_tree.nodes.clear()
    own_clouds = picture and OwnClouds(picture, controls.cloud_image_mode == "PANORAMA")
    for engine, shader in (("CYCLES", cycles_world), ("EEVEE", eevee_world)):
        with building(world.node_tree, engine):
            is_real = controls.style == "REALISTIC"
            sky = shader(controls.quality, own_clouds) if is_real else painted_world()
            Node("ShaderNodeOutputWorld", sky, target=engine)
    light_with(world)
    world.probe_resolution = _PROBE_RESOLUTION[controls.quality]
    if scene.world:
        for name in ("start", "depth", "falloff"):  # the Mist pass belongs to the World
            setattr(world.mist_settings, name, getattr(scene.world.mist_settings, name))
        if not outgrown:
            controls.previous_world = scene.world
    scene.world = world
    if outgrown and outgrown.users == 0:
        bpy.data.worlds.remove(outgrown)
        world.name = NAME


def light_with(world: Any) -> None:
    """The settings of a sky that changes on every frame, and leaves the sun to a lamp."""
    world.lightgroup = SKY_GROUP
    world.cycles.sampling_method = "MANUAL"  # automatic takes seconds on every frame
    world.cycles.sample_map_resolution = 128
    world.sun_threshold = 0.0  # or EEVEE makes a second sun of a bright cloud
    world.use_sun_shadow = False  # or EEVEE draws shadow maps for that sun all the same


def restore_world(scene: Any) -> None:
    if has_our_world(scene):
        scene.world = scene.weather_cycle.previous_world
    scene.weather_cycle.previous_world = None
