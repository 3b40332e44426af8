"""Linked assets get wet like the rest, and their library is never touched."""

import bpy
import pytest

import weather_cycle
from tests.support.batch import save
from tests.support.production import link_set, write_library
from tests.support.shots import sun_at
from tests.support.studio import principled, render, set_controls
from tests.support.wet import from_above

ops = bpy.ops.weather_cycle


@pytest.fixture
def library(tmp_path):
    weather_cycle.register()
    return write_library(tmp_path / "library.blend")


def cards(scene, wetness):
    """How bright each of the four is."""
    set_controls(scene, **sun_at(40), weather=0, wetness_mode="MANUAL", wetness=wetness)
    from_above(scene, 8)
    return render(scene, 16, 4, samples=4)[1:3, :, 1].reshape(2, 4, 4)[..., 1:3].mean(axis=(0, 2))


def census():
    blocks = (
        each
        for each in bpy.data.user_map()
        if each.id_type in ("OBJECT", "COLLECTION", "MATERIAL", "NODETREE")
    )
    return sorted((each.name_full, bool(each.override_library)) for each in blocks)


@pytest.mark.parametrize("how", ["instance", "child", "override", "background"])
def test_a_linked_set_gets_wet_also_without_the_add_on_and_is_given_back(
    library, rigged, tmp_path, how
):
    ops.remove()
    link_set(rigged, library, how)
    before, content = census(), library.read_bytes()
    ops.setup()
    dry, wet = cards(rigged, 0), cards(rigged, 0.5)
    assert (wet < 0.7 * dry).all()

    shot = save(tmp_path / "shot.blend")
    weather_cycle.unregister()
    bpy.ops.wm.open_mainfile(filepath=str(shot))
    without = render(bpy.context.scene, 16, 4, samples=4)[1:3, :, 1].reshape(2, 4, 4)[..., 1:3]
    assert without.mean(axis=(0, 2)) == pytest.approx(wet, rel=0.02)
    weather_cycle.register()
    ops.remove()
    assert census() == before
    assert library.read_bytes() == content


def test_a_change_in_the_library_shows_and_an_edit_to_a_double_is_kept(library, rigged, tmp_path):
    link_set(rigged, library)
    light = cards(rigged, 0)
    double = bpy.data.materials["Card (weathered)"]
    principled(double).inputs["Coat Roughness"].default_value = 0.77
    shot = save(tmp_path / "shot.blend")
    write_library(library, color=0.1)
    bpy.ops.wm.open_mainfile(filepath=str(shot))
    scene = bpy.context.scene
    assert cards(scene, 0) == pytest.approx(light / 5, rel=0.1)
    assert (cards(scene, 0.5) < 0.7 * light / 5).all()
    assert [m.name for m in bpy.data.materials if "edited" in m.name] == ["Card (edited)"]


def test_an_override_that_the_user_has_moved_outlasts_remove(library, rigged):
    link_set(rigged, library, "child")
    ops.refresh()
    moved = next(each for each in rigged.objects if each.name == "Plane")
    moved.location.z = 5
    ops.remove()
    assert rigged.objects["Plane"].location.z == 5
    assert rigged.objects["Plane"].active_material.library
