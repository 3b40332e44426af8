"""Choosing what Cycles renders on."""

from typing import Any

import bpy
from bpy.types import Scene

from ..rig.blender.typed import engine_of

_BACKENDS = ("OPTIX", "CUDA", "HIP", "ONEAPI", "METAL")  # the faster of two for one card first


def choose_device(scene: Scene, wanted: str | None) -> str:
    """With no wish, the scene's own setting counts. Returns a note on what will be used."""
    if engine_of(scene) != "CYCLES":
        return "EEVEE renders on the system's graphics driver, whatever --device says."
    wants_gpu = wanted == "gpu" or (wanted is None and scene.cycles.device == "GPU")
    preferences = bpy.context.preferences.addons["cycles"].preferences
    cards = cards_in_use(preferences, is_asked=wanted == "gpu") if wants_gpu else ""
    scene.cycles.device = "GPU" if cards else "CPU"
    if not cards:
        return f"Cycles renders on the CPU{', since Blender finds no GPU to use' * wants_gpu}."
    if not scene.cycles.is_property_set("denoising_use_gpu"):
        scene.cycles.denoising_use_gpu = True
    return f"Cycles renders on {cards}."


def cards_in_use(preferences: Any, is_asked: bool) -> str:
    """By name. Preferences stand, unless they choose no backend or, when asked, no card."""
    chosen = preferences.compute_device_type
    if chosen != "NONE":
        cards = _cards(preferences, chosen)
        if (ticked := [card for card in cards if card.use]) or not is_asked:
            return _named(ticked, chosen)
    built_in = {kind[0] for kind in preferences.get_device_types(bpy.context)} - {"NONE"}
    for backend in filter(built_in.__contains__, (chosen, *_BACKENDS)):
        if cards := _cards(preferences, backend):
            preferences.compute_device_type = backend
            for card in cards:
                card.use = True
            return _named(cards, backend)
    return ""


def _cards(preferences: Any, backend: str) -> list[Any]:
    return [each for each in preferences.get_devices_for_type(backend) if each.type == backend]


def _named(cards: list[Any], backend: str) -> str:
    return f"{', '.join(card.name for card in cards)} ({backend})" if cards else ""
