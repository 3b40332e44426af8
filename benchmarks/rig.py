"""What the add-on itself costs: Set Up, each frame, and each move of a slider."""

import statistics
import time
from collections.abc import Callable

import bpy
from bpy.types import Scene

import weather_cycle
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.core.presets.reader import load_preset
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.output.farm_keys import add_farm_keys, drop_farm_keys
from weather_cycle.rig.presets.apply import apply_preset
from weather_cycle.rig.timeline.live import write_channels


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def key_a_storm(scene: Scene, frames: int) -> None:
    scene.frame_end = frames
    apply_preset(scene, load_preset("passing-storm"))


def frame_ms(scene: Scene, first: int) -> float:
    """The handler's work, without Blender's own evaluation of the scene."""
    times = []
    for frame in range(first, first + 200):
        scene.frame_current = frame
        times.append(milliseconds(lambda: write_channels(scene)))
    return statistics.median(times)


def slider_ms(scene: Scene, frames: int) -> float:
    """At the last frame, where the whole history must be worked out again."""
    key_a_storm(scene, frames)
    scene.frame_set(frames)

    def nudge() -> None:
        scene.weather_cycle.temperature += 0.5

    return statistics.median(milliseconds(nudge) for _ in range(9))


def cued_slider_ms(scene: Scene, cues: int) -> float:
    """At the end of a shot with a change of look and hour every five frames."""
    controls, looks = scene.weather_cycle, ("overcast", "downpour", "fair-weather", "snowfall")
    for number in range(cues):
        cue = controls.cues.add()
        cue.frame, cue.seconds, cue.preset = 5 * number + 1, 0.2, looks[number % len(looks)]
        cue.hour, cue.use_hour = 6 + number / 20, True
    return slider_ms(scene, 5 * cues)


def playback_ms(scene: Scene, frames: int = 15) -> float:
    """Blender's evaluation of a new frame for the viewport, without drawing it."""

    def step() -> None:
        scene.frame_set(scene.frame_current + 1)

    return statistics.median(milliseconds(step) for _ in range(frames))


def small_set_up_s() -> float:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    return milliseconds(lambda: set_up(bpy.context.scene)) / 1000


def main() -> None:
    weather_cycle.register()
    print(f"Blender {bpy.app.version_string}")
    print(f"Set Up on the factory scene: {small_set_up_s():.2f} s")
    print(f"Slider, 200 cues: {cued_slider_ms(bpy.context.scene, 200):.0f} ms")
    scene = demo_scene()
    print(f"Set Up on the demo scene: {milliseconds(lambda: set_up(scene)) / 1000:.2f} s")
    update_ms = min(milliseconds(lambda: reconcile(scene)) for _ in range(3))
    print(f"The update before a render, with nothing changed: {update_ms / 1000:.2f} s")
    keys_ms = milliseconds(lambda: add_farm_keys(scene))
    print(f"Keys for saving {scene.frame_end} frames: {keys_ms:.0f} ms")
    drop_farm_keys(scene)
    short, long = slider_ms(scene, 1000), slider_ms(scene, 10_000)
    print(f"Slider, 1,000 frames: {short:.1f} ms; 10,000 frames: {long / short:.1f} times that")
    early, late = frame_ms(scene, 1), frame_ms(scene, 9800)
    print(f"Frame 1: {early:.2f} ms; frame 10,000: {late / early:.2f} times that")
    set_up(scene := demo_scene())
    for look in ("fair-weather", "downpour", "after-the-rain"):
        apply_preset(scene, load_preset(look))
        print(f"A viewport frame of {look}: {playback_ms(scene):.0f} ms")


if __name__ == "__main__":
    main()
