"""The plate and the surround, which show Cycles the sky for less than the World would cost.

They stand aside for anything that could tell them from the World.
"""

from collections.abc import Iterator

import bpy
from bpy.types import Camera, Scene, ViewLayer

from ...core.needs import Need
from ...core.version import OWNER_TAG
from ...nodes.blender.channels import PLATE_PERMIT, SURROUND_PERMIT
from ...nodes.blender.stamps import is_edited
from ...nodes.builder import Float, Geometry
from ...nodes.clouds.march import DETAIL
from ...nodes.clouds.plate import cloud_plate
from ...nodes.sky.surround import sky_surround, surround_surface
from ...nodes.sky.world import plate_surface
from ..blender.settings import give
from ..blender.typed import engine_of, light_data
from ..lifecycle.feature import Feature
from ..scene.needs import GOES_INDOORS, NEEDS, provided
from ..scene.objects import rig_objects
from ..scene.parts import SKY_GROUP, generated, modifier_input, own_material
from ..scene.stage import meters_per_unit
from ..timeline.need import ever_exceeds
from .world import SKY_SHAPERS, has_our_world

_PLATE, _SURROUND = "WC Sky Plate", "WC Sky Surround"
_HAS_MIRRORS = "Has Mirrors"
_HARMLESS_PASSES = ("use_pass_combined", "use_pass_cryptomatte_accurate")


def permit_stand_ins(scene: Scene) -> None:
    """This changes no picture, so a baked scene may have it too."""
    if has_our_world(scene) and scene.world.is_editable:
        is_plain = not any(_against_both(scene))
        permits = {
            PLATE_PERMIT: is_plain and not any(_against_the_plate(scene)),
            SURROUND_PERMIT: is_plain and not any(_against_the_surround(scene)),
        }
        for permit, is_given in permits.items():
            if scene.world.get(permit) != is_given:
                scene.world[permit] = is_given
        is_surrounded = permits[SURROUND_PERMIT] and _SURROUND in rig_objects(scene)
        give(scene.world, {"cycles.sampling_method": "NONE" if is_surrounded else "MANUAL"})


def _against_both(scene: Scene) -> Iterator[object]:
    yield is_edited(scene.world) or scene.weather_cycle.cloud_image
    yield ever_exceeds(scene, "aurora") or ever_exceeds(scene, "trails_build_up")
    yield from (_tells_them_apart(layer) for layer in scene.view_layers if layer.use)


def _against_the_plate(scene: Scene) -> Iterator[object]:
    yield not scene.world.cycles_visibility.camera
    yield scene.render.use_multiview or scene.render.use_freestyle
    cameras = {scene.camera, *(marker.camera for marker in scene.timeline_markers)} - {None}
    for optics in (each.data for each in cameras):
        yield not isinstance(optics, Camera) or optics.type != "PERSP" or _blurs_more(optics, scene)


def _against_the_surround(scene: Scene) -> Iterator[object]:
    """With it the World is no light, which a room or a portal needs.

    It has holes only for our own sun lamps.
    """
    yield scene.get(GOES_INDOORS)
    # Its nodes refuse these too, and then the World may as well be a light.
    yield scene.cycles.device != "CPU"
    yield scene.render.use_motion_blur or scene.render.film_transparent
    seen = scene.world.cycles_visibility
    yield not (seen.diffuse and seen.glossy and seen.transmission and seen.scatter)
    yield scene.cycles.use_fast_gi
    for lamp in (
        each for each in bpy.data.objects if each.type == "LIGHT" and not each.hide_render
    ):
        light, keys = light_data(lamp), lamp.animation_data and lamp.animation_data.action
        yield light.cycles.is_portal or (light.type == "SUN" and (keys or OWNER_TAG not in lamp))


def _tells_them_apart(layer: ViewLayer) -> bool:
    passes = [
        getattr(owner, name)
        for owner in (layer, layer.cycles)
        for name in dir(owner)
        if name.startswith("use_pass_") and name not in _HARMLESS_PASSES
    ]
    return any([*passes, layer.material_override, layer.world_override, not layer.use_sky])


def _blurs_more(optics: Camera, scene: Scene) -> bool:
    """Whether depth of field would show, by a pixel, that the plate is nearer than the sky."""
    aperture_m = optics.lens / 1000 / optics.dof.aperture_fstop
    angle = aperture_m / (optics.clip_end * meters_per_unit(scene))
    pixel_angle = optics.sensor_width / optics.lens / scene.render.resolution_x
    return optics.dof.use_dof and angle > pixel_angle


def _is_wanted(scene: Scene) -> bool:
    """They are built once Cycles is chosen, and stay if the engine is changed again."""
    controls = scene.weather_cycle
    is_of_use = engine_of(scene) == "CYCLES" or _PLATE in rig_objects(scene)
    return (
        is_of_use
        and not controls.keep_world
        and controls.style == "REALISTIC"
        and controls.quality in DETAIL
    )


def _surround() -> Geometry:
    return sky_surround(Float(modifier_input(_HAS_MIRRORS, "NodeSocketBool").output))


FEATURE = Feature(
    objects=(
        generated(
            _PLATE,
            cloud_plate,
            lambda name: own_material(name, {"CYCLES": plate_surface}),
            "camera",
            is_wanted=_is_wanted,
            is_essential=False,
        ),
        generated(
            _SURROUND,
            _surround,
            lambda name: own_material(name, {"CYCLES": surround_surface}),
            "diffuse glossy transmission volume_scatter",
            inputs=lambda scene: {_HAS_MIRRORS: Need.MIRRORS in provided(scene)},
            # It is empty in the viewport, where its march would still idle through every step.
            settings={"lightgroup": SKY_GROUP, "hide_viewport": True},
            is_wanted=_is_wanted,
            is_essential=False,
        ),
    ),
    fit=lambda update: permit_stand_ins(update.scene),
    controls={*SKY_SHAPERS, NEEDS},
)
