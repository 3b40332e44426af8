"""Choosing what Cycles renders on."""

import bpy
from bpy.types import Scene

from ..rig.blender.typed import engine_of

_BACKENDS = ("OPTIX", "CUDA", "HIP", "ONEAPI", "METAL")  # the faster of two for one card first


def choose_device(scene: Scene, wanted: str | None) -> str:
    """With no wish, the scene's own setting counts. Returns a note on what will be used."""
    if engine_of(scene) != "CYCLES":
        return "EEVEE renders on the system's graphics driver, whatever --device says."
    wants_gpu = wanted == "gpu" or (wanted is None and scene.cycles.device == "GPU")
    cards = _switch_on_cards() if wants_gpu else ""
    scene.cycles.device = "GPU" if cards else "CPU"
    if cards:
        return f"Cycles renders on {cards}."
    return f"Cycles renders on the CPU{', since Blender finds no GPU' * wants_gpu}."


def _switch_on_cards() -> str:
    context = bpy.context
    cycles = context.preferences.addons["cycles"].preferences
    built_in = {kind[0] for kind in cycles.get_device_types(context)}
    for backend in filter(built_in.__contains__, _BACKENDS):
        devices = cycles.get_devices_for_type(backend)
        if cards := [device for device in devices if device.type == backend]:
            cycles.compute_device_type = backend
            for device in devices:
                device.use = device.type == backend
            return f"{', '.join(card.name for card in cards)} ({backend})"
    return ""
