import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import add_box, pixels, save, spawn_bare_blender
from tests.support.shots import moon_at, sun_at
from tests.support.studio import (
    LUMINANCE,
    add_card,
    aim,
    brightness,
    graph_of,
    render,
    set_controls,
)
from weather_cycle.nodes.stylised.clouds import OCCLUSION, TRANSLUCENCY
from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle
ENGINES = ["CYCLES", "BLENDER_EEVEE"]


@pytest.fixture(scope="module")
def stylised_file(rigged_file, tmp_path_factory):
    weather_cycle.register()
    bpy.ops.wm.open_mainfile(filepath=rigged_file("DRAFT"), load_ui=False)
    set_controls(bpy.context.scene, style="STYLISED", weather=0, hour=12, lightning_rate=0, lag=0)
    return str(save(tmp_path_factory.mktemp("style") / "stylised.blend"))


@pytest.fixture
def painted(stylised_file):
    bpy.ops.wm.open_mainfile(filepath=stylised_file, load_ui=False)
    return bpy.context.scene


@pytest.fixture
def dark(painted):
    """Only what glows can be seen, from 5 m to the south."""
    set_controls(painted, sky_gain=0, sun_gain=0, moon_gain=0, rain_gain=0, splashes=0)
    aim(painted, at=(0, -5, 1), lens=35)
    return painted


def add_ball(scene, color=0.5):
    material = add_card(color=color).data.materials[0]
    bpy.data.objects.remove(bpy.context.object)
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3, location=(0, 0, 1))
    ball = bpy.context.object
    ball.data.shade_smooth()
    ball.data.materials.append(material)
    aim(scene, at=(0, -20, 1), lens=340)
    return ball


def test_the_sky_takes_the_colours_of_its_time_and_of_storms(painted):
    aim(painted, pitch=89, lens=100)
    rig_objects(painted)["WC Mesh Clouds"].hide_render = True
    for time, controls in {
        "day": {},
        "dawn": sun_at(2) | {"sun_azimuth": 90},
        "sunset": {"sun_azimuth": 270},
        "storm": {"sun_elevation": 30, "weather": 2, "rain_gain": 0},
        "night": {"sun_elevation": -30, "weather": 0, "star_gain": 0} | moon_at(-30),
    }.items():
        set_controls(painted, **controls, **{f"{time}_zenith_color": (0.6, 0.1, 0.3)})
        assert render(painted, 4, samples=1).mean(axis=(0, 1)) == pytest.approx(
            (0.6, 0.1, 0.3), abs=0.03
        )
        painted.weather_cycle.property_unset(f"{time}_zenith_color")


def test_sun_moon_and_stars_are_flat_shapes(painted):
    aim(painted, azimuth=180, pitch=30, lens=100)
    set_controls(painted, **sun_at(30) | {"sun_azimuth": 180})
    sun = render(painted, 48, samples=1)[..., 0]
    assert (sun > 0.98 * sun.max()).sum() == pytest.approx(np.pi * 6.67**2, rel=0.15)
    shown = []
    for phase in (0.5, 0.25):
        set_controls(painted, sun_elevation=-40, star_gain=0)
        set_controls(painted, **moon_at(30, phase=phase) | {"moon_azimuth": 180})
        shown.append((render(painted, 48, samples=1)[..., 0] > 0.4).sum())
    assert shown[1] / shown[0] == pytest.approx(0.5, abs=0.12)
    set_controls(painted, moon_elevation=-30, star_gain=1)
    assert 0.001 < (render(painted, 96, samples=1)[..., 0] > 0.5).mean() < 0.05


def test_clouds_multiply_with_cover_drift_downwind_and_ignore_the_clip(painted):
    def clouds():
        return render(painted, 48, samples=1)[..., 0] > 0.1

    set_controls(painted, **sun_at(30), wind_direction=270, wind=0.5, rain_gain=0)
    for time in ("day", "storm"):
        set_controls(
            painted, **{f"{time}_{part}_color": (0, 0, 1) for part in ("zenith", "horizon")}
        )
        set_controls(painted, **{f"{time}_cloud_color": (1, 1, 1)})
    aim(painted, pitch=45, lens=18)
    shares = []
    for cover in (0, 0.2, 1, 0.5):
        painted.weather_cycle.weather = cover
        shares.append(clouds().mean())
    assert 0 == shares[0] < shares[1] < shares[3] < 0.75 < shares[2]
    before = clouds()
    painted.camera.data.clip_end = 50
    assert (clouds() != before).mean() < 0.01
    painted.frame_set(200)
    after = clouds()
    assert (np.roll(before, 2, axis=1) == after).mean() > (
        np.roll(before, -2, axis=1) == after
    ).mean()


def test_own_clouds_are_baked_and_light_wraps_by_their_translucency(painted):
    bpy.ops.mesh.primitive_monkey_add(location=(0, 0, -50))
    source = bpy.context.object
    ops.use_clouds()
    assert not source.data.color_attributes
    mesh = painted.weather_cycle.cloud_shapes.objects[0].data
    occlusion, through = (
        np.array([each.color[0] for each in mesh.color_attributes[name].data])
        for name in (OCCLUSION, TRANSLUCENCY)
    )
    ears = np.array([abs(vertex.co.x) > 0.8 for vertex in mesh.vertices])
    assert through[ears].mean() > through[~ears].mean() + 0.1
    assert occlusion.min() < 0.05 < 0.3 < occlusion.max()

    set_controls(painted, weather=0.6, **sun_at(25) | {"sun_azimuth": 0})
    aim(painted, pitch=30)
    seen = []
    for value in (0, 1):
        colors = mesh.color_attributes[TRANSLUCENCY].data
        colors.foreach_set("color", [value] * 4 * len(colors))
        mesh.update()
        seen.append(brightness(render(painted, 32, samples=1)))
    assert seen[1] > 1.02 * seen[0]


def test_graphic_rain_keeps_out_of_a_roof_and_the_realistic_sky_comes_back(painted):
    set_controls(painted, weather=2, wind=0, splashes=0)
    aim(painted, pitch=-15, lens=35, at=(0, 0, 12))
    add_card(size=400, color=0)
    ops.refresh()
    assert (render(painted, 64, samples=2)[32:, :, 2] > 0.1).mean() > 0.01
    add_card(size=100, at=(0, 0, 13))
    ops.refresh()
    assert render(painted, 64, samples=2)[40:, :, 2].max() < 0.06
    painted.weather_cycle.style = "REALISTIC"
    assert not any("Puffs" in each.name or "Graphic" in each.name for each in bpy.data.objects)


@pytest.mark.parametrize("engine", ENGINES)
def test_toon_crunches_a_lamp_s_light_into_bands_and_darkens_when_wet(painted, engine):
    def flat_share():
        row = (render(painted, 48, samples=16, engine=engine) @ LUMINANCE)[24, 12:40]
        return (abs(np.diff(row)) < 0.008 * row.max()).mean(), row

    add_ball(painted)
    set_controls(painted, sky_gain=0, wetness_mode="MANUAL", **sun_at(5) | {"sun_azimuth": 115})
    ops.refresh()
    painted.weather_cycle.surface_style = "TOON"
    share, row = flat_share()
    assert share > 0.55
    assert row[0] < 0.1 * row[-1]
    painted.weather_cycle.wetness = 1
    assert flat_share()[1].mean() < 0.9 * row.mean()
    if engine == "CYCLES":
        set_controls(painted, surface_style="OWN", wetness=0)
        assert flat_share()[0] < 0.3


def test_facets_match_flat_shading_and_restore_gives_the_graph_back(painted):
    ball = add_ball(painted)
    tree = ball.data.materials[0].node_tree
    before = graph_of(tree)
    set_controls(painted, sky_gain=0, **sun_at(30) | {"sun_azimuth": 170})
    ops.refresh()
    smooth = render(painted, 32, samples=4)
    painted.weather_cycle.surface_style = "FACETED"
    faceted = render(painted, 32, samples=4)
    painted.weather_cycle.surface_style = "TOON_FACETED"
    ops.refresh()
    ops.restore_materials()
    assert graph_of(tree) == before
    ball.data.shade_flat()
    flat = render(painted, 32, samples=4)
    assert abs(faceted - flat).mean() < 0.3 * abs(smooth - flat).mean()


def test_a_light_cone_flares_head_on_and_strengthens_in_fog(dark):
    ops.add_dressing(kind="LIGHT_CONE")
    cone = bpy.context.object
    cone.location.z = 3
    clear = render(dark, 16, samples=4)
    dark.weather_cycle.fog = 0.8
    assert brightness(render(dark, 16, samples=4)) > 1.8 * brightness(clear) > 0
    dark.weather_cycle.fog = 0
    cone.location, cone.rotation_euler.x = (0, 3, 1), -np.pi / 2
    assert render(dark, 16, samples=4).max() > 3 * clear[8].max()


def test_lava_opens_where_it_swells_then_dims_and_steams_in_rain(dark):
    ops.add_dressing(kind="LAVA")
    plates = next(n for n in bpy.context.object.modifiers[0].node_group.nodes if n.type == "GROUP")
    aim(dark, pitch=-90, at=(0, 0, 5))
    first = render(dark, 32, samples=4)
    dark.frame_set(120)
    dry = render(dark, 32, samples=4)
    assert abs(dry - first).mean() > 0.3 * dry.mean() > 0
    dark.weather_cycle.weather = 2
    assert brightness(render(dark, 32, samples=4)) < 0.5 * brightness(dry)
    plates.inputs[1].default_value = 0
    aim(dark, at=(0, -9, 0.1), lens=50)
    dark.render.film_transparent = True
    set_controls(dark, sky_gain=1)
    assert render(dark, 48, samples=2)[12:22].max() > 0.02  # above the flat plates
    dark.weather_cycle.weather = 1
    assert render(dark, 48, samples=2)[12:22].max() == 0


@pytest.mark.parametrize("engine", ENGINES)
def test_a_hologram_hides_its_inner_parts_and_flickers_in_a_storm(dark, engine):
    ball = add_ball(dark)
    ops.add_dressing(kind="HOLOGRAM")
    hollow = render(dark, 16, samples=4, engine=engine)
    add_box(dark, size=(0.8, 0.8, 0.8), at=(0, 0, 0.6)).select_set(True)
    bpy.ops.object.join()
    for face in ball.data.polygons:
        face.material_index = 0
    assert abs(render(dark, 16, samples=4, engine=engine) - hollow).mean() < 0.02 * hollow.mean()
    for weather, flickers in ((0, False), (2, True)) if engine == "CYCLES" else ():
        dark.weather_cycle.weather, levels = weather, []
        for frame in (1, 3, 5, 7):
            dark.frame_set(frame)
            levels.append(brightness(render(dark, 8, samples=16)))
        assert (np.ptp(levels) > 0.2 * max(levels)) == flickers


def test_the_crowd_moves_and_thins_in_rain(painted):
    def people():
        picture = render(painted, 64, samples=2)
        return picture.max(axis=-1) > 0.3 * picture.max()

    ops.add_dressing(kind="CROWD")
    shader = next(
        n for n in bpy.context.object.active_material.node_tree.nodes if n.type == "GROUP"
    )
    shader.inputs[2].default_value = (0, 0, 0, 1)
    set_controls(painted, weather=1, rain_gain=0, splashes=0)
    aim(painted, at=(0, -4, 2.5), lens=50)
    full = people()
    painted.frame_set(24)
    assert 0.05 < (people() != full).mean() < 0.5
    painted.weather_cycle.weather = 2
    assert 0 < people().mean() < 0.45 * full.mean()


def test_a_portal_gives_way_to_the_camera_and_night_lies_beyond(painted):
    camera = aim(painted, at=(0, -4, 1.3), lens=35)
    camera.data.clip_start, painted.frame_end = 0.2, 3
    for frame, y in ((1, -4), (2, -0.05), (3, 0.5)):
        camera.location.y = y
        camera.keyframe_insert("location", frame=frame)
    ops.add_dressing(kind="PORTAL", beyond="starry")
    portal, seen = bpy.context.object, []
    for frame in (1, 2, 3):
        painted.frame_set(frame)
        seen.append(render(painted, 16, samples=1))
    assert brightness(seen[0][0]) > 0.2
    assert seen[1][7, 7] == pytest.approx(seen[0][7, 7], abs=0.05)  # inside the near clip
    assert brightness(seen[2]) < 0.08
    portal.modifiers[0].show_render = False
    painted.frame_set(2)
    assert brightness(render(painted, 16, samples=1)[7, 7]) > 0.3


def test_it_all_survives_a_bake(painted, tmp_path):
    add_card(size=40)
    for x, kind in enumerate(("LAVA", "LIGHT_CONE", "CROWD")):
        painted.cursor.location = (4 * x - 4, 10, 0)
        ops.add_dressing(kind=kind)
    set_controls(painted, surface_style="TOON")
    set_keys(painted, "weather", [(1, 0.4), (3, 1.7)])
    painted.frame_end = 3
    ops.refresh()
    painted.frame_set(3)
    live = render(painted, 32, samples=4)
    painted.frame_set(1)
    ops.bake()
    spawn_bare_blender(
        "import bpy\n"
        f"bpy.ops.wm.open_mainfile(filepath={str(save(tmp_path / 'b.blend'))!r})\n"
        f"bpy.context.scene.render.filepath = {str(tmp_path / 'bare.exr')!r}\n"
        "bpy.context.scene.frame_set(3)\n"
        "bpy.ops.render.render(write_still=True)"
    )
    assert abs(pixels(tmp_path / "bare.exr")[::-1] - live).mean() < 0.02 * live.mean()
