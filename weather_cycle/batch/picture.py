"""Render settings: good defaults for scenes that bring none, and what a batch needs."""

from typing import Literal

from bpy.types import ImageFormatSettings, Scene

from ..core.errors import InputError
from ..rig.blender.compositing import last_compositor
from ..rig.blender.typed import engine_of, prefer_view, set_engine, set_view_look
from ..rig.camera.compositor import fit_camera
from ..rig.lifecycle.reconcile import reconcile
from ..rig.lifecycle.status import is_live
from ..rig.output.passes import add_passes
from .options import Options
from .values import check_size

_ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
_FILE_FORMATS: dict[str, Literal["PNG", "OPEN_EXR", "OPEN_EXR_MULTILAYER"]] = {
    "png": "PNG",
    "exr": "OPEN_EXR",
    "multilayer": "OPEN_EXR_MULTILAYER",
}


def use_render_defaults(scene: Scene, size_px: tuple[int, int], samples: int) -> None:
    set_engine(scene, "CYCLES")
    _set_size(scene, size_px)
    _set_samples(scene, samples)
    scene.render.image_settings.color_mode = "RGB"
    scene.render.compositor_device = "CPU"  # like the render, it then needs no graphics card
    if prefer_view(scene, "AgX"):
        set_view_look(scene, "AgX - Medium High Contrast")
    cycles = scene.cycles
    cycles.device = "GPU"  # if there is one
    cycles.use_denoising = _has_denoiser()
    cycles.max_bounces = 6
    cycles.diffuse_bounces = cycles.glossy_bounces = 2
    cycles.transparent_max_bounces = 32  # leaves and rain streaks stack up
    cycles.caustics_reflective = cycles.caustics_refractive = False


def choose_engine(scene: Scene, engine: str | None) -> None:
    if engine:
        set_engine(scene, _ENGINES[engine])


def override_picture(scene: Scene, options: Options) -> None:
    """Change only what the options name."""
    render = scene.render
    if render.engine not in _ENGINES.values():
        raise InputError(
            f"The scene's engine, {render.engine}, cannot show the weather. "
            "Add --engine cycles or --engine eevee."
        )
    if options.resolution_px:
        _set_size(scene, options.resolution_px)
    check_size(frame_size_px(scene))
    if options.samples:
        _set_samples(scene, options.samples)
    if options.image_format:
        _set_format(render.image_settings, options.image_format)
    if options.image_format == "multilayer":
        add_passes(scene)
        reconcile(scene)
    if is_live(scene):
        fit_camera(scene)  # a LUT that the panel would only warn of stops a batch


def set_up_picture(scene: Scene, options: Options) -> list[str]:
    """Apply the picture options, and return notes on whatever else a batch had to change."""
    override_picture(scene, options)
    render = scene.render
    if render.image_settings.media_type == "VIDEO":
        _set_format(render.image_settings, "png")
    render.use_persistent_data = True
    notes = _fit_panorama(scene, options) if options.panorama else []
    editor = scene.sequence_editor
    if render.use_sequencer and editor and any(strip.type != "SOUND" for strip in editor.strips):
        notes.append("The scene's sequencer strips are left out: they would replace the render.")
    render.use_sequencer = False
    if render.use_multiview:
        notes.append("The scene's stereoscopy is left off. --panorama 360 --stereo makes its own.")
        render.use_multiview = False
    if engine_of(scene) == "CYCLES" and scene.cycles.use_denoising and not _has_denoiser():
        notes.append("This build of Blender has no denoiser, so the frames are not denoised.")
        scene.cycles.use_denoising = False
    return notes


def _fit_panorama(scene: Scene, options: Options) -> list[str]:
    render = scene.render
    render.use_border = False
    width = frame_size_px(scene)[0] // 4 * 4 or 4
    size_px = (width, width if options.stereo else width // 2)
    if options.resolution_px and options.resolution_px != size_px:
        raise InputError(
            "A panorama is twice as wide as high, or square in stereo, and its width divides by "
            f"4. Try --resolution {size_px[0]}x{size_px[1]}."
        )
    check_size(size_px)
    _set_size(scene, size_px)
    if engine_of(scene) == "CYCLES" and not options.stereo:
        return []
    if render.image_settings.file_format == _FILE_FORMATS["multilayer"]:
        raise InputError("Only a mono panorama in Cycles has layers. Add --format exr.")
    has_compositor = render.use_compositing and last_compositor(scene)
    return ["The compositor is left out: this panorama is several renders."] * bool(has_compositor)


def frame_size_px(scene: Scene) -> tuple[int, int]:
    """The size of the files that the scene renders."""
    render = scene.render
    width = render.resolution_x * render.resolution_percentage // 100
    height = render.resolution_y * render.resolution_percentage // 100
    if render.use_border and render.use_crop_to_border:
        width = int(render.border_max_x * width) - int(render.border_min_x * width)
        height = int(render.border_max_y * height) - int(render.border_min_y * height)
    return width, height


def _set_size(scene: Scene, size_px: tuple[int, int]) -> None:
    scene.render.resolution_x, scene.render.resolution_y = size_px
    scene.render.resolution_percentage = 100


def _set_samples(scene: Scene, samples: int) -> None:
    scene.cycles.samples = scene.eevee.taa_render_samples = samples
    for layer in scene.view_layers:
        layer.samples = 0  # a layer's own count would win over the scene's


def _set_format(settings: ImageFormatSettings, image_format: str) -> None:
    wanted = _FILE_FORMATS[image_format]
    if settings.file_format != wanted:  # otherwise the scene's depth and codec stay
        settings.media_type = "MULTI_LAYER_IMAGE" if image_format == "multilayer" else "IMAGE"
        settings.file_format = wanted
        settings.color_depth = "8" if wanted == "PNG" else "16"


def _has_denoiser() -> bool:
    import _cycles  # exists only once bpy has loaded

    return bool(_cycles.with_openimagedenoise)
