"""A later release, made by editing a copy of this one, opens a file that this one saved."""

import json
import shutil
import sys

import bpy
import pytest

from tests.support.batch import ROOT, save, spawn_bare_blender
from tests.support.lifecycle import stand_in
from tests.support.studio import add_card
from weather_cycle.nodes.library import add_offered
from weather_cycle.rig.blender.modifiers import set_inputs

ops = bpy.ops.weather_cycle

CHANGES = [
    # A node group: what is dry now glows red.
    ("nodes/air/haze.py", "mix(glow, surface, through), black",
     'surface + Node("ShaderNodeEmission", (5.0, 0.0, 0.0)).shader(), black'),
    # An object.
    ("rig/precipitation/particles.py", "rain, rain_drop, moving_shelters, need=Need.RAIN)",
     'rain, rain_drop, moving_shelters, rays="camera glossy")'),
    ("rig/sky/lamps.py", '"angle", width', '"specular_factor", width'),
    # A splice.
    ("rig/surfaces/wet.py", '    "Specular IOR Level",', '    "Coat Weight",'),
    # Groups in the user's own nodes and modifiers, whose inputs change places.
    ("nodes/stylised/surfaces.py", "def toon(\n", "def toon(\n    first: Float,\n"),
    ("nodes/wind/sway/modifiers.py", "def sway_plant(\n    geometry: Geometry,\n",
     "def sway_plant(\n    geometry: Geometry,\n    first: Float,\n"),
    # A default, and the order of a menu.
    ("core/timeline/time_controls.py", '"Latitude °", 46.8', '"Latitude °", 0.0'),
    ("core/scene/controls.py", "choices=(\n", 'choices=(("TINY", "Tiny", "Less", 3),\n'),
]  # fmt: skip

LOOK = """
import bpy, json, sys
sys.path[:0] = {paths!r}
import weather_cycle
from tests.support.lifecycle import open_file, orphans, stand_in, twins
from tests.support.studio import aim, principled, render
from weather_cycle.rig.blender.modifiers import read_inputs

weather_cycle.register()
scene, data = open_file({path!r}), bpy.data
scene.frame_set(10)
card = data.materials["Card"]
shader, rain, sun = principled(card), data.objects["WC Rain"], data.lights["WC Sun"]
toon = card.node_tree.nodes["Mine"]
sway = read_inputs(data.objects["Reed"].modifiers[0])
aim(scene, pitch=-90, at=(3, 3, 2))
seen = {{
    "red": float(render(scene, 4, samples=1)[..., 0].min()),
    "rain": [rain.visible_glossy, rain.visible_shadow, data.objects["Guest"].parent.name],
    "sun": sorted({{curve.data_path for curve in sun.animation_data.drivers}}),
    "spliced": [shader.inputs[name].is_linked for name in ("Specular IOR Level", "Coat Weight")],
    "kept": [shader.inputs["Specular IOR Level"].default_value,
             stand_in(card, "Roughness").default_value],
    "toon": [toon.inputs[0].name, toon.inputs["Rim"].default_value, toon.inputs["Color"].is_linked],
    "sway": [sway["First"], sway["Flexibility"], sway["Flutter"]],
    "controls": [scene.weather_cycle.latitude, scene.weather_cycle.quality],
    "litter": twins() + orphans(),
}}
open({answer!r}, "w").write(json.dumps(seen))
"""


def key(owner, path, set_value):
    for frame, value in ((1, 0.25), (10, 0.75)):
        set_value(value)
        owner.keyframe_insert(path, frame=frame)


def test_a_changed_group_object_and_splice_are_all_replaced(rigged, tmp_path):
    material = add_card(Specular_IOR_Level=0.125).active_material
    bpy.ops.mesh.primitive_cube_add(scale=(0.1, 0.1, 1))
    reed = bpy.context.object
    reed.name = "Reed"
    ops.sway_foliage(flexibility=3)
    ops.refresh()
    roughness = stand_in(material, "Roughness")
    key(roughness, "default_value", lambda value: setattr(roughness, "default_value", value))
    toon = add_offered(material.node_tree, "Toon")
    toon.name, rim = "Mine", toon.inputs["Rim"]
    key(rim, "default_value", lambda value: setattr(rim, "default_value", value))
    noise = material.node_tree.nodes.new("ShaderNodeTexNoise")
    material.node_tree.links.new(noise.outputs[1], toon.inputs["Color"])
    sway = reed.modifiers[0]
    flutter = sway.node_group.interface.items_tree["Flutter"].identifier
    inside = f".properties.inputs.{flutter}.value"
    key(reed, sway.path_from_id() + inside, lambda value: set_inputs(sway, {"Flutter": value}))
    bpy.data.objects["WC Rain"].visible_shadow = True
    rigged.collection.objects.link(guest := bpy.data.objects.new("Guest", None))
    guest.parent = bpy.data.objects["WC Rain"]
    saved = save(tmp_path / "old.blend")

    package = shutil.copytree(ROOT / "weather_cycle", tmp_path / "later/weather_cycle")
    for name, old, new in CHANGES:
        source = (package / name).read_text(encoding="utf-8")
        assert old in source, name
        (package / name).write_text(source.replace(old, new), encoding="utf-8")
    paths, answer = [str(package.parent), *sys.path], tmp_path / "seen.json"
    spawn_bare_blender(LOOK.format(paths=paths, path=str(saved), answer=str(answer)))

    seen = json.loads(answer.read_text())
    assert seen.pop("red") > 4
    assert seen == {
        "rain": [True, True, "WC Rain"],
        "sun": [
            "color",
            "energy",
            "shadow_maximum_resolution",
            "specular_factor",
            "use_shadow",
            "use_shadow_jitter",
        ],
        "spliced": [False, True],
        "kept": [0.125, 0.75],
        "toon": ["First", 0.75, True],
        "sway": [0, 3, 0.75],
        "controls": [pytest.approx(46.8), "DRAFT"],
        "litter": [],
    }
