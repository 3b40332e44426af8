"""Runs inside a Blender window for test_window.py, and writes down what it saw."""

import importlib
import json
import math
import os
import sys
import traceback
from pathlib import Path

import bpy
from bpy_extras.view3d_utils import region_2d_to_vector_3d

FOLDER = Path(sys.argv[-1])
sys.path += [str(Path(__file__).parents[2]), str(FOLDER)]
weather_cycle = importlib.import_module("weather_cycle")
window = bpy.context.window_manager.windows[0]
area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
regions = {region.type: region for region in area.regions}


def press(key, x, y):
    for kind, value in (("MOUSEMOVE", "NOTHING"), (key, "PRESS"), (key, "RELEASE")):
        window.event_simulate(kind, value, x=x, y=y)
        yield


def hover_over(control):
    """Move down the sidebar until that slider is under the pointer."""
    sidebar = regions["UI"]
    x, top = sidebar.x + sidebar.width // 4, sidebar.y + sidebar.height
    for y in range(top, top - 400, -12):
        window.event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
        yield
        with bpy.context.temp_override(window=window, area=area, region=sidebar):
            under = bpy.context.property
        if under and under[1] == f"weather_cycle.{control}":
            return x, y
    raise LookupError(f"The panel has no slider for {control}.")


def use_the_panel():
    yield from press("ESC", 5, 5)  # the splash screen
    weather_cycle.register()
    bpy.ops.weather_cycle.setup()
    scene, controls = bpy.context.scene, bpy.context.scene.weather_cycle
    controls.show_sun_path = area.spaces.active.show_region_ui = True
    yield
    yield
    regions["UI"].active_panel_category = "Weather"
    regions["UI"].tag_redraw()
    yield

    x, y = yield from hover_over("weather")
    window.event_simulate("LEFTMOUSE", "PRESS", x=x, y=y)
    for step in range(0, 90, 15):
        yield
        window.event_simulate("MOUSEMOVE", "NOTHING", x=x + step, y=y)
    window.event_simulate("LEFTMOUSE", "RELEASE", x=x + step, y=y)
    yield
    seen = {"weather": controls.weather, "cloud_cover": weather_cycle.state(scene).cloud_cover}
    yield from press("I", x + 5, y)
    (curve,) = scene.animation_data.action.layers[0].strips[0].channelbags[0].fcurves
    seen["keys"] = [key.co[:] for key in curve.keyframe_points]

    view, region = area.spaces.active.region_3d, regions["WINDOW"]
    view.view_rotation = (math.cos(0.85), math.sin(0.85), 0, 0)  # a little above the horizon
    yield
    with bpy.context.temp_override(window=window, area=area, region=regions["UI"]):
        bpy.ops.weather_cycle.put_sun("INVOKE_DEFAULT", by="NORTH")
    yield from press("LEFTMOUSE", region.x + 300, region.y + 450)
    lamp = scene.objects["WC Sun"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    clicked = region_2d_to_vector_3d(region, view, (300, 450))
    seen["sun_miss_degrees"] = math.degrees(clicked.angle(lamp.matrix_world.col[2].xyz))

    hour = controls.hour
    window.event_simulate("MOUSEMOVE", "NOTHING", x=region.x + 302, y=region.y + 450)
    yield
    window.event_simulate("LEFTMOUSE", "PRESS", x=region.x + 302, y=region.y + 450)
    for step in range(0, 90, 15):
        yield
        window.event_simulate(
            "MOUSEMOVE", "NOTHING", x=region.x + 302 + step, y=region.y + 450 - step
        )
    window.event_simulate("LEFTMOUSE", "RELEASE", x=region.x + 302 + step, y=region.y + 450 - step)
    yield
    seen["hours_dragged"] = controls.hour - hour

    scene.render.engine, scene.cycles.use_denoising, scene.render.resolution_y = (
        "CYCLES",
        False,
        400,
    )
    with bpy.context.temp_override(window=window, area=area, region=regions["UI"]):
        bpy.ops.weather_cycle.show_others("INVOKE_DEFAULT")
    (sheet,) = sys.modules["weather_cycle.ops.other_seeds"].open_sheets
    while len(sheet.pictures) < 2:
        yield
    x, y = sheet.boxes()[1].reshape(2, 2).mean(axis=0).astype(int).tolist()
    yield from press("LEFTMOUSE", region.x + x, region.y + y)
    seen["seed"] = controls.seed
    (FOLDER / "seen.json").write_text(json.dumps(seen))


def render_an_animation():
    weather_cycle.register()
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_x, scene.render.resolution_y, scene.frame_end = 48, 27, 240
    scene.camera.rotation_euler.x = 1.4
    bpy.ops.weather_cycle.setup()
    bpy.ops.weather_cycle.apply_preset(name="passing-storm")
    scene.render.use_persistent_data, scene.render.filepath = True, str(FOLDER / "shot-")
    bpy.context.preferences.view.render_display_type = "NONE"
    bpy.ops.render.render("INVOKE_DEFAULT", animation=True)
    yield
    while bpy.app.is_job_running("RENDER"):
        yield
    for frame in (240, 110, 30):
        scene.frame_set(frame)
        scene.render.filepath = str(FOLDER / f"still-{frame:04d}")
        bpy.ops.render.render(write_still=True)


def edit_and_press_f12():
    """With no Refresh: a roof is moved and a floor is added, in Edit Mode and at another frame."""
    weather_cycle.register()
    scene, roof = bpy.context.scene, bpy.data.objects["Cube"]
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 4, False
    scene.render.resolution_x = scene.render.resolution_y = 8
    scene.camera.location, scene.camera.rotation_euler = (0, 0, 1), (0, 0, 0)
    roof.location, roof.scale, roof.visible_shadow = (30, 0, 3), (4, 4, 0.1), False
    roof.visible_diffuse = False
    controls = scene.weather_cycle
    controls.quality, controls.wetness_mode, controls.wetness = "DRAFT", "MANUAL", 0.45
    bpy.ops.weather_cycle.setup()
    bpy.context.preferences.view.render_display_type = "NONE"
    bpy.ops.mesh.primitive_plane_add(size=20)
    bpy.context.object.weather_cycle.porosity_manual = True
    bpy.ops.object.mode_set(mode="EDIT")
    with bpy.context.temp_override(window=window):
        bpy.ops.ed.undo_push()
    for turn in range(6):
        roof.location.x = 30 * (turn % 2)
        scene.frame_set(5 + turn)
        bpy.ops.render.render("INVOKE_DEFAULT")
        yield
        while bpy.app.is_job_running("RENDER"):
            yield
        bpy.data.images["Render Result"].save_render(str(FOLDER / f"turn-{turn}.png"))
    roof.location.x = 2
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "saved.blend"))
    with bpy.context.temp_override(window=window):
        steps = 0
        while bpy.ops.ed.undo.poll():
            bpy.ops.ed.undo()
            bpy.context.view_layer.update()
            steps += 1
    (FOLDER / "undone.json").write_text(json.dumps(steps))


def step(steps=globals()[sys.argv[-2]]()):  # noqa: B008
    try:
        next(steps)
    except StopIteration:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    return 0.15


bpy.app.timers.register(step, first_interval=1)
