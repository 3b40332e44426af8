"""The plate that shows the camera the sky for less than the World would cost.

It stands aside for anything that could tell it from the World.
"""

from collections.abc import Iterator

from bpy.types import Camera, Scene, ViewLayer

from ...nodes.blender.channels import PLATE_PERMIT
from ...nodes.blender.stamps import is_edited
from ...nodes.clouds.march import DETAIL
from ...nodes.clouds.plate import cloud_plate
from ...nodes.sky.world import plate_surface
from ..blender.typed import engine_of
from ..lifecycle.feature import Feature
from ..scene.objects import rig_objects
from ..scene.parts import generated, own_material
from ..scene.stage import meters_per_unit
from ..sky.world import SKY_SHAPERS, has_our_world
from ..timeline.need import ever_exceeds

_NAME = "WC Sky Plate"
_HARMLESS_PASSES = ("use_pass_combined", "use_pass_cryptomatte_accurate")


def permit_plate(scene: Scene) -> None:
    """This changes no picture, so a baked scene may have it too."""
    if has_our_world(scene) and scene.world.is_editable:
        is_permitted = not any(_objections(scene))
        if scene.world.get(PLATE_PERMIT) != is_permitted:
            scene.world[PLATE_PERMIT] = is_permitted


def _objections(scene: Scene) -> Iterator[object]:
    world, render = scene.world, scene.render
    yield is_edited(world) or not world.cycles_visibility.camera or scene.weather_cycle.cloud_image
    yield ever_exceeds(scene, "aurora") or render.use_multiview or render.use_freestyle
    yield ever_exceeds(scene, "trails_build_up")
    yield from (_tells_them_apart(layer) for layer in scene.view_layers if layer.use)
    cameras = {scene.camera, *(marker.camera for marker in scene.timeline_markers)} - {None}
    for optics in (each.data for each in cameras):
        yield not isinstance(optics, Camera) or optics.type != "PERSP" or _blurs_more(optics, scene)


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
    """It is built once Cycles is chosen, and stays if the engine is changed again."""
    controls = scene.weather_cycle
    is_of_use = engine_of(scene) == "CYCLES" or _NAME in rig_objects(scene)
    return (
        is_of_use
        and not controls.keep_world
        and controls.style == "REALISTIC"
        and controls.quality in DETAIL
    )


FEATURE = Feature(
    objects=(
        generated(
            _NAME,
            cloud_plate,
            lambda name: own_material(name, {"CYCLES": plate_surface}),
            "camera",
            is_wanted=_is_wanted,
            is_essential=False,
        ),
    ),
    fit=lambda update: permit_plate(update.scene),
    controls=SKY_SHAPERS,
)
