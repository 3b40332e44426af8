"""The sky alone, as a panorama in the units that it lights the scene with."""

import math
from pathlib import Path

import numpy as np
from bpy.types import Scene, World

from ...core.arrays import Array
from ...core.channels import by_channel, channel_numbers
from ...core.errors import InputError
from ...core.sky.lamps import DISC_WIDTH
from ...core.styles import uniforms
from ...core.uniforms import Uniforms
from ..blender.pictures import HDR_FORMATS, render_pixels, save_hdr
from ..blender.scratch import scratch_scene
from ..blender.typed import set_engine
from ..scene.stage import stage_of
from ..sky.world import has_our_world
from ..timeline.live import current_state, direction_on_screen, look_of
from .panorama import panorama_camera

_AS_IT_LIGHTS = {"light_mode": "TWO_LAMPS", "backdrop_gain": 1.0, "backdrop_saturation": 1.0}
_SAMPLES = 16
_DISC_SR = 0.84 * math.pi * (DISC_WIDTH / 2) ** 2  # less, for its darkened limb
_PIXELS_THAT_FIND_THE_SUN = 2048  # across the panorama; fewer need more samples


def export_sky(scene: Scene, path: Path, width_px: int, discs: bool = True) -> None:
    """At the current frame. The sun's disc carries the light of its lamp."""
    if path.suffix.lower() not in HDR_FORMATS:
        raise InputError(f"A sky is saved as .exr or .hdr, not as {path.name!r}.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"Cannot write {path}: it must be a file in a folder that exists.")
    if not has_our_world(scene):
        raise InputError("The scene has no sky to export. Run Set Up Weather first.")
    now = uniforms_now(scene, width_px)
    seen, dark = now.sky.seen, np.zeros(3)
    sky = now.sky._replace(sun_disc=now.lamps.sun.irradiance * (seen / _DISC_SR), aureole=0.0)
    sky = sky._replace(contrast=sky.contrast._replace(steepening=0.0))
    sky = sky if discs else sky._replace(sun_disc=dark, moon_disc=dark)
    pixels = _rendered(scene.world, now._replace(sky=sky), width_px)
    pixels[len(pixels) // 2 :, :, :3] /= seen
    save_hdr(pixels, path)


def uniforms_now(scene: Scene, width_px: int) -> Uniforms:
    stage = stage_of(scene)._replace(pixel_angle=math.tau / width_px, pixel_m=0.0)
    direction = direction_on_screen(scene, scene.weather_cycle)
    look, stage = direction.over(look_of(scene), stage, scene.frame_current_final)
    return uniforms(current_state(scene), {**look, **_AS_IT_LIGHTS}, stage)


def _rendered(world: World, now: Uniforms, width_px: int) -> Array:
    with scratch_scene("Weather Cycle Sky") as bare:
        for channel, values in by_channel(channel_numbers(now)).items():
            bare[channel] = values
        bare.world = world
        set_engine(bare, "CYCLES")
        bare.render.resolution_x, bare.render.resolution_y = width_px, width_px // 2
        scarcity = max(_PIXELS_THAT_FIND_THE_SUN / 2 / width_px, 1) if now.sky.sun_disc.any() else 1
        bare.cycles.samples, bare.cycles.filter_width = round(_SAMPLES * scarcity**2), 1.0
        bare.cycles.use_denoising = bare.cycles.use_adaptive_sampling = False
        with panorama_camera(bare, width_px) as camera:
            # As Blender's Environment Texture reads it: +X in the middle.
            bare.camera, camera.rotation_euler.z = camera, -math.pi / 2
            return render_pixels(bare)
