"""What the sky costs in Cycles, against a bare Sky Texture and a layer of volume clouds."""

import math
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from weather_cycle.core.arrays import Array
from weather_cycle.nodes.builder import Node, building, noise, saturate
from weather_cycle.rig.blender.typed import camera_data, light_data, mesh_data, set_engine
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.setup import remove_rig, set_up

WIDTH, HEIGHT = 320, 96
SUN = {"sun_manual": True, "sun_elevation": 50, "sun_azimuth": 115}


def render(scene: Scene, samples: int, seed: int = 0) -> tuple[float, Array]:
    """Processor seconds, and the picture."""
    scene.cycles.samples, scene.cycles.seed = samples, seed
    start = time.process_time()
    bpy.ops.render.render()
    seconds = time.process_time() - start
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "sky.exr")
        bpy.data.images["Render Result"].save_render(path)
        image = bpy.data.images.load(path)
        return seconds, np.array(image.pixels[:]).reshape(-1, 4)[:, 1]


def measure(scene: Scene, samples: int, fewest: int = 1) -> tuple[float, float, float]:
    """Microseconds a sample, seconds a frame apart from those, and noise at 4 samples."""
    render(scene, 1)
    few, many = (
        min(render(scene, count)[0] for _ in range(2)) for count in (fewest, fewest + samples)
    )
    one, other = (render(scene, 4, seed)[1] for seed in (1, 2))
    noise_level = float((one - other).std() / math.sqrt(2) / one.mean())
    per_pass = (many - few) / samples
    return per_pass / (WIDTH * HEIGHT) * 1e6, few - per_pass * fewest, noise_level


def add_bare_sky(scene: Scene) -> bpy.types.Node:
    scene.world = bpy.data.worlds.new("Bare")
    scene.world.node_tree.nodes.clear()
    with building(scene.world.node_tree):
        sky = Node("ShaderNodeTexSky", sun_disc=False, sun_elevation=math.radians(50))
        Node("ShaderNodeOutputWorld", Node("ShaderNodeBackground", sky.vector(), 0.02).shader())
    scene.world.cycles.sampling_method, scene.world.cycles.sample_map_resolution = "MANUAL", 128
    return sky.node


def add_volume_clouds(scene: Scene) -> None:
    """Cumulus of about the same size, height and cover, with 16 bounces to make it white."""
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(40), 0, math.radians(65)))
    light_data(scene.objects["Sun"]).energy = 3
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 1900), scale=(80_000, 80_000, 900))
    material = bpy.data.materials.new("Clouds")
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        place = Node("ShaderNodeNewGeometry").vector("Position")
        body = noise(place, 1 / 1800, 5.0, 0.55) - (place.z - 1450) / 6000
        inputs = {"Color": 1.0, "Density": saturate((body - 0.52) * 30.0) * 0.04, "Anisotropy": 0.5}
        volume = Node("ShaderNodeVolumeScatter", named=inputs).shader()
        Node("ShaderNodeOutputMaterial", named={"Volume": volume})
    material.cycles.volume_step_rate = 0.02  # steps of about 100 m
    mesh_data(scene.objects["Cube"]).materials.append(material)
    scene.cycles.volume_biased = True
    scene.cycles.volume_bounces = scene.cycles.max_bounces = 16


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, 0, 1.7), rotation=(math.radians(115), 0, 0))
    scene.camera = scene.objects["Camera"]
    optics = camera_data(scene.camera)
    optics.lens, optics.clip_end = 24, 100_000  # all sky
    set_engine(scene, "CYCLES")
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False

    add_bare_sky(scene)
    bare_us, bare_s, _ = measure(scene, 128)
    print(f"Bare Sky Texture: {bare_us:.2f} µs a sample, {bare_s:.2f} s a frame")
    set_up(scene)
    for name, value in (SUN | {"weather": 0.35}).items():
        setattr(scene.weather_cycle, name, value)
    us, plate_s, plate_noise = measure(scene, 24, fewest=4)
    scene.objects["WC Sky Plate"].hide_render = True
    standard_us, standard_s, noise_level = measure(scene, 8)
    scene.weather_cycle.quality = "DRAFT"
    draft_us, _, _ = measure(scene, 12)
    once_us = (plate_s - standard_s) / (WIDTH * HEIGHT) * 1e6
    print(f"The World: {standard_us / bare_us:.0f} times, and {standard_s:.1f} s a frame")
    print(f"In Draft: {draft_us / bare_us:.0f} times")
    print(f"The plate: {us / bare_us:.0f} times, and {once_us:.0f} µs a pixel once")
    print(f"Noise: {noise_level:.3f} in the World, {plate_noise:.3f} on the plate")
    remove_rig(scene)

    add_volume_clouds(scene)
    volume_us, _, volume_noise = measure(scene, 2)
    print(f"Biased volume: {volume_us / bare_us:.0f} times a bare sky, noise {volume_noise:.3f}")
    ratio = volume_us / standard_us * (volume_noise / noise_level) ** 2
    print(f"At equal noise it costs {ratio:.0f} times the World")


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main()
