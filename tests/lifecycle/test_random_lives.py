"""Random lives of a file: whatever the order, nothing is lost and nothing leaks."""

import random
import shutil

import bpy
import pytest

import weather_cycle
from tests.support.batch import save
from tests.support.lifecycle import append, blocks, open_file, orphans, ours, reopen, stand_in
from tests.support.studio import add_card, aim, empty_file, principled, set_controls
from weather_cycle.nodes.blender.stamps import ENGINE, identity, is_current
from weather_cycle.rig.lifecycle.status import is_baked, is_set_up
from weather_cycle.rig.timeline.keys import set_keys
from weather_cycle.ui.scene.status import warnings

ops = bpy.ops.weather_cycle
STEPS = 22


@pytest.fixture(scope="module")
def other_file(tmp_path_factory):
    empty_file()
    weather_cycle.register()
    scene = bpy.context.scene
    aim(scene)
    add_card().active_material.name = "Guest"
    scene.world = bpy.data.worlds.new("Mine")
    bpy.ops.mesh.primitive_cube_add()
    bpy.ops.object.light_add(type="SUN")
    scene.frame_end, scene.weather_cycle.quality = 4, "DRAFT"
    ops.setup()
    return save(tmp_path_factory.mktemp("other") / "other.blend")


class Life:
    """Each step is something that a user does. It notes what they should find afterwards."""

    def __init__(self, seed, other_file, path):
        self.dice, self.other_file, self.path = random.Random(seed), other_file, path
        open_file(shutil.copy(other_file, path))
        self.greys = {"Guest": 0.18}
        self.theirs = self.users_blocks()

    @staticmethod
    def users_blocks():
        found = (each for each in blocks() if not identity(each) and each.id_type != "ACTION")
        return {(each.id_type, each.name) for each in found}

    def making(self, make):
        before = self.users_blocks()
        made = make()
        self.theirs |= self.users_blocks() - before
        return made

    def set_up(self):
        ops.setup()

    def remove(self):
        ops.remove()

    def bake(self):
        if is_set_up(bpy.context.scene):
            ops.bake()

    def unbake(self):
        ops.unbake()

    def edit_controls(self):
        name, values = self.dice.choice(
            [
                ("style", ["REALISTIC", "STYLISED"]),
                ("surface_style", ["OWN", "TOON", "TOON_FACETED"]),
                ("weather", [0.2, 1.8]),
            ]
        )
        set_controls(bpy.context.scene, **{name: self.dice.choice(values)})
        set_keys(bpy.context.scene, "hour", [(1, 9), (4, 15)])

    def edit_material(self):
        name, grey = self.dice.choice(sorted(self.greys)), self.dice.randrange(8) / 8
        socket = principled(bpy.data.materials[name]).inputs["Base Color"]
        if socket.is_linked and self.dice.random() < 0.5:
            socket = stand_in(bpy.data.materials[name], "Base Color")
        if socket.default_value[0] != grey:
            socket.default_value, self.greys[name] = (grey, grey, grey, 1), grey
        bpy.context.view_layer.update()

    def copy_material(self):
        name = self.dice.choice(sorted(self.greys))
        self.greys[self.wear(bpy.data.materials[name].copy)] = self.greys[name]

    def append_material(self):
        self.greys[self.wear(lambda: append(self.other_file, "materials", "Guest"))] = 0.18

    def wear(self, get_material):
        def make():
            bpy.ops.mesh.primitive_plane_add(location=(self.dice.randrange(9), 5, 2))
            bpy.context.object.data.materials.append(material := get_material())
            material.name = f"Guest {len(self.greys)}"
            return material.name

        return self.making(make)

    def copy_scene(self):
        if len(bpy.data.scenes) < 3:
            kind = self.dice.choice(["LINK_COPY", "FULL_COPY"])
            self.making(lambda: bpy.ops.scene.new(type=kind))

    def switch_scene(self):
        bpy.context.window.scene = self.dice.choice(list(bpy.data.scenes))

    def save(self):
        save(self.path)

    def reopen(self):
        reopen(self.path)


ACTS = [
    name for name in vars(Life) if name[0] != "_" and name not in ("users_blocks", "making", "wear")
]


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_work_loses_or_leaks_a_block(other_file, tmp_path, seed):
    life = Life(seed, other_file, tmp_path / "life.blend")
    acts = [*ACTS, *life.dice.choices(ACTS, k=STEPS - len(ACTS))]
    life.dice.shuffle(acts)
    for done, act in enumerate(acts, 1):
        getattr(life, act)()
        assert life.users_blocks() == life.theirs, acts[:done]
        if act in ("set_up", "unbake", "reopen") and not any(map(is_baked, bpy.data.scenes)):
            assert_is_tidy(acts[:done])

    for scene in list(bpy.data.scenes):
        bpy.context.window.scene = scene
        ops.remove()
        assert scene.world.name.startswith("Mine")
        assert not [key for key in scene.keys() if key.startswith(("wc_", "weather_cycle_"))]  # noqa: SIM118
    assert (life.users_blocks(), ours()) == (life.theirs, [])
    assert not [each for each in bpy.data.actions if not each.users]
    assert not any(each.hide_render or each.keys() for each in bpy.data.objects)
    for name, grey in life.greys.items():
        material = bpy.data.materials[name]
        assert (len(material.node_tree.nodes), list(material.node_tree.keys())) == (2, [])
        assert principled(material).inputs["Base Color"].default_value[0] == pytest.approx(grey)


def assert_is_tidy(story):
    scene = bpy.context.scene
    if is_set_up(scene):
        ops.refresh()
        shared = [each for each in ours() if each.id_type in ("NODETREE", "IMAGE", "MATERIAL")]
        parts = [(each.id_type, identity(each), each.get(ENGINE)) for each in shared]
        assert len(parts) == len(set(parts)), story
        assert all(is_current(each) for each in shared if each.id_type == "NODETREE"), story
        assert (orphans(), warnings(scene)) == ([], []), story
