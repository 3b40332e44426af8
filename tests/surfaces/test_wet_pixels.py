"""What water and snow look like, each claim on a tiny render."""

import math

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.storm import add_box, add_roof, refresh
from tests.support.studio import LUMINANCE, add_card, aim, brightness, render, set_controls
from tests.support.wet import RAIN, from_above, probe, seen
from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.snow.objects import BLANKET, CAPS
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle


@pytest.fixture
def yard(rigged):
    """An even sky, no drops in the air, and wetness by hand."""
    set_controls(rigged, weather_mode="DETAILED", cloud_cover=1, wind_m_s=0)
    set_controls(rigged, rain_gain=0, wetness_mode="MANUAL", **sun_at(50))
    rigged.render.use_persistent_data = True
    return rigged


def wet_over_dry(scene, wetness=0.55):
    pictures = []
    for scene.weather_cycle.wetness in (wetness, 0):
        pictures.append(render(scene, 8, samples=8).mean(axis=(0, 1)))
    return pictures[0] / pictures[1]


def test_darkening_follows_porosity_and_spares_metal_and_glass(yard):
    card = add_card(Base_Color=(0.4, 0.2, 0.1, 1))
    material = card.active_material
    from_above(yard, 3)
    refresh()
    red, green, blue = wet_over_dry(yard)
    assert 0.35 < green < 0.5
    assert red > 1.05 * blue  # deeper in colour, even under the film's white shine

    material.weather_cycle.porosity_manual, material.weather_cycle.porosity = True, 1
    assert wet_over_dry(yard)[1] == pytest.approx(0.2, abs=0.05)  # Lagarde's figure
    card.weather_cycle.porosity_manual, card.weather_cycle.porosity = True, 0
    assert wet_over_dry(yard)[1] == pytest.approx(1, abs=0.05)

    # Or the glass would show the World's ground, which darkens too.
    floor = add_card(size=400, color=0, at=(0, 0, -1), Emission_Strength=0.1)
    floor.weather_cycle.exclude = True
    for kind in ("Metallic", "Transmission_Weight"):
        bpy.data.objects.remove(card)
        card = add_card(color=0.6, Roughness=0.6, **{kind: 1})
        refresh()
        assert wet_over_dry(yard).min() > 0.9


def test_exclusion_and_masks_keep_things_dry(yard):
    card = add_card(size=4)
    from_above(yard, 4)
    refresh()
    for settings in (card.weather_cycle, card.active_material.weather_cycle):
        settings.exclude = True
        assert wet_over_dry(yard) == pytest.approx(1, abs=0.01)
        settings.exclude = False

    def halves():
        yard.weather_cycle.wetness = 0.55
        pixels = render(yard, samples=16)
        return brightness(pixels[:, :3]) / brightness(pixels[:, -3:])

    ops.add_dry_mask()
    assert halves() == pytest.approx(1, abs=0.1)
    for vertex, mask in zip(card.data.vertices, card.data.color_attributes[0].data, strict=True):
        mask.color = (vertex.co.x < 0,) * 4
    card.data.update()
    assert halves() > 1.8
    card.data.color_attributes.remove(card.data.color_attributes[0])
    image = bpy.data.images.new("Mask", 8, 1)
    image.pixels = [0, 0, 0, 1] * 4 + [1, 1, 1, 1] * 4
    card.active_material.weather_cycle.dry_mask = image
    assert halves() < 0.55


def test_the_stages_come_in_order_and_shine_goes_before_darkness(yard):
    card = add_card(color=0.5, Roughness=0.9)
    from_above(yard, 6)
    refresh()
    stages = {"color": [], "roughness": []}
    for name, output in (("color", "Base Color"), ("roughness", "Roughness")):
        probe(card, output)
        for yard.weather_cycle.wetness in (0, 0.4, 0.6, 1):
            stages[name].append(np.median(seen(yard)))
    dry, wet, damp, soaked = stages["roughness"]
    assert dry == pytest.approx(0.9, abs=0.01)
    assert dry > wet > damp > soaked
    assert wet > 0.6 * dry  # Lagarde's limit, while it is already dark
    assert stages["color"][1] < 0.55 * stages["color"][0]
    assert seen(yard).min() < 0.03

    from_above(yard, 6, height=600)
    assert np.percentile(seen(yard), 75) > 0.5  # distant ground is no mirror


def test_the_first_drops_are_spots_that_stay_put(yard):
    probe(add_card(color=1), "Base Color")
    from_above(yard, 0.3)
    spots = []
    set_controls(yard, **RAIN)
    for yard.weather_cycle.wetness in (0.03, 0.08):
        spots.append(seen(yard, 64) < 0.7)
    assert 0.003 < spots[0].mean() < spots[1].mean() < 0.2
    assert spots[1][spots[0]].all()


def add_rutted_ground(grade):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=100, y_subdivisions=100, size=12)
    ground = bpy.context.object
    for vertex in ground.data.vertices:
        x, y, _ = vertex.co
        rut = math.exp(-((x / 0.6) ** 2)) * (abs(y) < 5)
        vertex.co.z = -0.02 * x * x - 0.08 * rut + grade * y
    ground.data.materials.append(add_card(size=0.01, at=(9, 9, 0)).active_material)
    return ground


def test_puddles_fill_a_rut_flat_and_shrink_inside_a_dark_rim(yard):
    ground = add_rutted_ground(0)
    ground.weather_cycle.puddles = 0.9
    from_above(yard, 2.4)
    set_controls(yard, wetness_mode="AUTO", cloud_cover=0, initial_puddles=1)
    probe(ground, "Roughness")
    full = seen(yard, 48) < 0.1
    assert full[:, 20:28].all()
    assert full[:, :6].mean() < 0.5
    probe(ground, "Normal")
    assert seen(yard, 48, channel=2)[:, 20:28].min() > 0.9999

    yard.weather_cycle.initial_puddles = 0.35
    probe(ground, "Roughness")
    low = seen(yard, 48) < 0.1
    assert 0 < low.sum() < 0.8 * full.sum()
    probe(ground, "Base Color")
    dark = seen(yard, 48) < 0.12
    assert dark[low].all()
    assert 1.15 * low.sum() < dark.sum() < 0.7 * dark.size

    ground.weather_cycle.puddles = 0
    probe(ground, "Roughness")
    assert seen(yard).min() > 0.9


def test_a_sloping_rut_drains(yard):
    probe(add_rutted_ground(0.2), "Roughness")
    from_above(yard, 2.4)
    yard.weather_cycle.wetness = 1
    assert seen(yard, 32).min() > 0.1


def test_a_puddle_mirrors_the_sky_and_rain_and_wind_stir_it(yard):
    card = add_card(size=100, color=0)
    card.weather_cycle.puddles = 4
    set_controls(yard, wetness=1, cloud_cover=0.5, sun_gain=0)
    refresh()
    aim(yard, pitch=20, lens=80)
    sky = render(yard, samples=24) @ LUMINANCE
    aim(yard, pitch=-20, lens=80)
    mirrored = (render(yard, samples=24) @ LUMINANCE)[::-1]
    fresnel = mirrored / sky
    assert fresnel[8].mean() == pytest.approx(0.133, rel=0.25)  # water, 70° from its normal
    assert (
        np.corrcoef(sky[6:10].ravel(), (mirrored / fresnel.mean(1)[:, None])[6:10].ravel())[0, 1]
        > 0.8
    )

    probe(card, "Normal")
    from_above(yard, 1)

    def stirred(**controls):
        set_controls(yard, **controls)
        return (abs(seen(yard, 48, channel=0)) > 0.01).mean()

    assert stirred() == 0
    assert 0 < stirred(precipitation_mm_h=0.5) < 0.6 * stirred(precipitation_mm_h=40)
    assert stirred(precipitation_mm_h=0, wind_m_s=10) > 0.3


@pytest.mark.parametrize(("turn", "scale"), [(0, 1), (70, 3)])
def test_rivulets_run_downhill_however_the_object_is_turned_and_scaled(yard, turn, scale):
    pane = add_card(size=2, at=(0, 2, 1.7), Roughness=0.3)
    pane.rotation_euler, pane.scale = (math.pi / 2, math.radians(turn), 0), (scale, 1, -1)
    set_controls(yard, wetness=1, precipitation_mm_h=50, wind_m_s=6, wind_direction=180)
    aim(yard, lens=36 * 2 / 0.5)
    probe(pane, "Roughness")
    frames = []
    for frame in range(1, 5):
        yard.frame_set(frame)
        frames.append(seen(yard, 256))
    moving = abs(np.diff(frames, axis=0)).sum(axis=0) > 0.02
    assert (moving[1:] & moving[:-1]).sum() > 1.3 * (moving[:, 1:] & moving[:, :-1]).sum()
    # Water appears just below where it appeared a frame before.
    water = np.array(frames) < 0.03
    new = water[1:] & ~water[:-1]
    down, up = (
        sum((np.roll(new[:-1], way * rows, axis=1) & new[1:]).sum() for rows in range(1, 9))
        for way in (1, -1)
    )
    assert down > 1.5 * up


@pytest.mark.parametrize("unit_m", [1, 0.01])
def test_a_roof_keeps_the_floor_dry_with_a_soft_edge_that_follows_the_wind(yard, unit_m):
    floor, roof = add_card(size=40, color=1), add_roof()
    yard.unit_settings.scale_length = unit_m
    for each in (floor, roof):
        each.location, each.scale = each.location / unit_m, each.scale / unit_m
    from_above(yard, 8 / unit_m, at=(0, 4 / unit_m), height=2 / unit_m)
    yard.weather_cycle.wetness = 0.55
    probe(floor, "Base Color")

    def across():
        return seen(yard, 64)[28:36].mean(axis=0)

    calm = across()
    assert calm[24:40].min() > 0.99
    assert max(calm[:14].max(), calm[50:].max()) < 0.6
    assert ((calm > 0.5) & (calm < 0.95)).sum() >= 2
    set_controls(yard, wind_m_s=3, wind_direction=270)
    windy = across()
    assert windy[22:27].max() < 0.6
    assert windy[38:45].min() > 0.99


def test_undersides_stay_dry_and_a_wall_s_weather_side_gets_wet(yard):
    box = add_box((0, 4, 3), (2, 2, 2))
    box.data.materials.append(add_card(size=30, color=1).active_material)
    set_controls(yard, wetness=0.6, wind_m_s=8, wind_direction=180)
    probe(box, "Base Color")
    views = {"under": (0, 90, (0, 4, 1)), "windward": (0, 0, (0, 1, 3)), "lee": (180, 0, (0, 7, 3))}
    shade = {}
    for name, (azimuth, pitch, at) in views.items():
        aim(yard, azimuth, pitch, 50, at)
        shade[name] = seen(yard).mean()
    assert shade["under"] > 0.99
    assert shade["windward"] < 0.5 < 0.75 < shade["lee"]


def test_snow_builds_on_open_level_ground_then_melts_into_wetness(yard):
    floor = add_card(size=40, color=0.3)
    add_roof()
    set_controls(yard, wetness_mode="AUTO", lag=0, time_rate=3600 * 24 / 4)  # four frames an hour
    set_keys(yard, "precipitation_mm_h", [(1, 0), (2, 2), (30, 2), (31, 0)])
    set_keys(yard, "temperature", [(31, -5), (32, 8)])
    from_above(yard, 8, at=(0, 4), height=2)
    probe(floor, "Base Color")
    for deep in (BLANKET, CAPS):
        rig_objects(yard)[deep].hide_render = True
    in_the_open = []
    for frame in (1, 5, 30, 41):
        yard.frame_set(frame)
        pixels = seen(yard, 32)
        assert pixels[14:18, 14:18] == pytest.approx(0.3, abs=0.01)
        in_the_open.append(pixels[:, :6].mean())
    bare, dusted, covered, melted = in_the_open
    assert melted < 0.2 < bare < dusted < 0.75 < covered


def test_eevee_darkens_and_shelters_as_cycles_does(yard):
    floor = add_card(size=40, color=1)
    add_roof()
    from_above(yard, 8, at=(0, 4), height=2)
    yard.weather_cycle.wetness = 0.9
    probe(floor, "Base Color")
    yard.world = None
    cycles, eevee = (seen(yard, 48, samples=8, engine=e) for e in ("CYCLES", "BLENDER_EEVEE"))
    assert np.ptp(cycles) > 0.5
    assert abs(cycles - eevee).mean() < 0.02


def test_a_dry_treated_material_renders_as_before_and_holes_stay_clear(scene):
    add_card(color=0.5, Roughness=0.6, Specular_IOR_Level=0.5)
    leaf = add_card(at=(0, 0, 1), Alpha=0.0)
    aim(scene, pitch=-90)
    set_controls(scene, weather=0)
    ops.setup()
    treated = render(scene)
    ops.restore_materials()
    assert treated == pytest.approx(render(scene), rel=0.01)
    ops.wet_materials()
    set_controls(scene, fog=1)
    aim(scene, pitch=-90, lens=300, at=(0, 0, 20))
    behind_leaf = brightness(render(scene))
    leaf.hide_render = True
    assert behind_leaf == pytest.approx(brightness(render(scene)), rel=0.03)
