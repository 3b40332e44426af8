"""Pinning the clouds at a frame. The pin is a key, so it moves with the others in a retime."""

from bpy.types import Scene

from ..blender.frames import keyed_frame
from ..lifecycle.reconcile import control_changed
from ..timeline.keys import clear_animation, set_keys
from ..timeline.live import current_state


def pin_sky(scene: Scene) -> None:
    state = current_state(scene)
    scene.weather_cycle.pinned_sky = (state.cloud_east_m, state.cloud_north_m, state.cloud_age_s)
    set_keys(scene, "sky_pin", [(keyed_frame(scene), True)])
    control_changed(scene, "sky_pin")


def unpin_sky(scene: Scene) -> None:
    clear_animation(scene, "sky_pin")
    control_changed(scene, "sky_pin")
