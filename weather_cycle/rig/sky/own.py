"""Keep My World: measuring the artist's World and sun lamps, and putting fog in front of them."""

import math

import bpy
import numpy as np
from bpy.types import Object, Scene, World

from ...core.arrays import Array
from ...core.scene.stage import to_compass
from ...core.sky.own import OwnSky, measure_sky
from ...core.sky.table import LUMINANCE
from ...nodes.air.sky_veil import veil_ball, veil_surface
from ..blender.frames import keyed_range
from ..blender.motion import glimpses, is_carried
from ..blender.pictures import render_pixels
from ..blender.scratch import scratch_scene
from ..blender.sources import Sources
from ..blender.splice import trees_in
from ..blender.tree_digest import tree_digest
from ..blender.typed import light_data, set_engine
from ..clouds.cards import see_through_material
from ..lifecycle.feature import Feature, Update
from ..output.panorama import panorama_camera
from ..scene.borrowed import own_suns
from ..scene.parts import generated
from ..scene.stage import OWN_SKY, from_rec709, stage_of
from ..timeline.jumps import put_sun
from ..timeline.keys import is_animated

_WIDTH_PX, _SAMPLES = 384, 16  # about ten samples fall on a true sun
_MOMENTS = 9  # through the shot, for a sky that changes


def is_unmeasured(scene: Scene) -> bool:
    """Whether the sky is kept, and has changed since it was measured."""
    is_kept = scene.weather_cycle.keep_world
    return bool(is_kept and scene.get(OWN_SKY, {}).get("sources") != _sources(scene))


def _fit(update: Update) -> None:
    scene = update.scene
    if not scene.weather_cycle.keep_world:
        scene.pop(OWN_SKY, None)
    elif is_unmeasured(scene) and not bpy.app.is_job_running("RENDER"):
        is_new = OWN_SKY not in scene
        _measure(scene)
        if is_new or update.is_asked:
            update.notes += _agree_with_its_sun(scene)


def _measure(scene: Scene) -> None:
    suns, world, (first, last) = _shining(scene), scene.world, keyed_range(scene)
    world_changes = bool(world) and any(each.animation_data for each in trees_in(world.node_tree))
    changes = world_changes or any(is_carried(each) or each.data.animation_data for each in suns)
    frames = np.unique(np.linspace(first, last, _MOMENTS if changes else 1).round()).tolist()
    lamps = [
        [_as_sun(each.evaluated_get(depsgraph)) for each in suns]
        for depsgraph in glimpses(scene, frames, suns)
    ]
    matrix = from_rec709()
    to_rec709 = np.eye(3) if matrix is None else np.linalg.inv(matrix)
    skies: list[OwnSky] = []
    for frame, shining in zip(frames, lamps, strict=True):
        if world_changes or not skies:
            sky = measure_sky(_panorama(world, int(frame)) @ to_rec709.T)
        lights = [(sky.toward_sun, sky.beam), *((way, to_rec709 @ rgb) for way, rgb in shining)]
        toward, beam = max(lights, key=lambda light: float(light[1] @ LUMINANCE))
        skies.append(sky._replace(toward_sun=toward, beam=np.maximum(beam, 0)))
    record = {"frames": frames, "skies": np.ravel(skies).tolist(), "sources": _sources(scene)}
    scene[OWN_SKY] = record


def _shining(scene: Scene) -> list[Object]:
    return [each for each in own_suns(scene) if not each.hide_render]


def _as_sun(lamp: Object) -> tuple[Array, Array]:
    """Its direction and irradiance."""
    light, toward = light_data(lamp), np.array(lamp.matrix_world)[:3, 2]
    strength = light.energy * 2**light.exposure
    return toward / max(float(np.linalg.norm(toward)), 1e-9), np.array(light.color) * strength


def _panorama(world: World | None, frame: int) -> Array:
    with scratch_scene("Weather Cycle Own Sky") as bare, panorama_camera(bare, _WIDTH_PX) as camera:
        bare.world, bare.camera, bare.frame_current = world, camera, frame
        set_engine(bare, "CYCLES")
        bare.render.resolution_x, bare.render.resolution_y = _WIDTH_PX, _WIDTH_PX // 2
        bare.cycles.samples, bare.cycles.filter_width = _SAMPLES, 1.0
        bare.cycles.use_denoising = bare.cycles.use_adaptive_sampling = False
        return render_pixels(bare)[..., :3]


def _agree_with_its_sun(scene: Scene) -> list[str]:
    """Turn north, and set the clock, unless the artist's keys are in charge of those."""
    own = stage_of(scene).own_sky
    if not own.beam.any():
        return ["Your sky shows no sun, so north and the clock stay as they are."]
    if any(is_animated(scene, name) for name in ("north", "hour", "cycle")):
        return []
    notes = put_sun(scene, own.toward_sun, "NORTH")
    east, north, up = to_compass(own.toward_sun, scene.weather_cycle.north)
    azimuth, elevation = math.degrees(math.atan2(east, north)) % 360, math.degrees(math.asin(up))
    found = f"Your sun is {elevation:.0f}° up. North and the clock now put it at {azimuth:.0f}°."
    return [found, *notes]


def _sources(scene: Scene) -> str:
    sources = Sources(scene).add(keyed_range(scene), from_rec709() is None)
    for sun in _shining(scene):
        sources.add_object(sun).add_settings(sun.data, ("energy", "exposure", "color"))
    return sources.add(scene.world and tree_digest(*trees_in(scene.world.node_tree))).digest()


FEATURE = Feature(
    objects=(
        generated(
            "WC Sky Veil",
            veil_ball,
            lambda name: see_through_material(name, veil_surface),
            "camera glossy transmission",
            is_wanted=lambda scene: bool(scene.weather_cycle.keep_world),
        ),
    ),
    fit=_fit,
    remove=lambda scene: scene.pop(OWN_SKY, None),
    controls={"keep_world"},
)
