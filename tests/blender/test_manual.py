"""The manual and the panel use the code's own words, and lead to each other."""

import re

import bpy
import pytest

from tests.support.batch import ROOT
from weather_cycle.core.controls import CONTROLS
from weather_cycle.ops import OPERATORS, manual
from weather_cycle.ui.panels import PANELS

UNITS = {"m", "s", "h", "k", "mm", "cm", "km"}


def words(text):
    return set(re.findall("[a-z]+", text.lower().replace("set up", "setup").replace("-", "")))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build_manual = pytest.importorskip("tools.build_manual").build_manual
    folder = tmp_path_factory.mktemp("manual")
    assert build_manual(folder) == 0  # no link is broken, and no picture is missing
    return folder


def test_the_reference_is_what_the_code_gives(scene):
    from tools.make_reference import PAGE, reference

    assert PAGE.read_text(encoding="utf-8") == reference(), "run python -m tools.make_reference"


def test_a_label_spells_its_python_name():
    for name, control in CONTROLS.items():
        spelt = words(control.label)
        assert words(name) - UNITS <= spelt | {word.removesuffix("s") for word in spelt}, name
    assert len({control.label for control in CONTROLS.values()}) == len(CONTROLS)
    for operator in OPERATORS:
        assert words(operator.bl_idname.partition(".")[2]) & words(operator.bl_label), operator


def test_the_recipes_name_only_what_the_panel_has():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "weather_cycle").rglob("*.py"))
    text = " ".join((ROOT / "docs/recipes.md").read_text("utf-8").split())
    named = {part for bold in re.findall(r"\*\*(.+?)\*\*", text) for part in bold.split(" > ")}
    assert not [label for label in named if f'"{label}"' not in source]


def test_all_panels_nest_under_seven_headings():
    first_screen, *headings = (each for each in PANELS if not hasattr(each, "bl_parent_id"))
    assert len(headings) <= 7
    parents = {each.bl_parent_id for each in PANELS if each not in (first_screen, *headings)}
    assert parents == {each.bl_idname for each in headings}


def test_every_help_button_leads_to_its_section(site):
    topics = [each.help_topic() for each in PANELS]
    topics += [page.replace(".html", "") for _, page in manual.manual_map()[1]]
    for topic in topics:
        page, _, section = topic.partition("#")
        text = (site / f"{page}.html").read_text("utf-8")
        assert not section or f'id="{section}"' in text, topic


def test_the_search_knows_the_controls(site):
    assert "valley_fog_burn_off" in (site / "searchindex.js").read_text("utf-8")


def test_help_with_no_manual_says_how_to_build_it(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(manual, "MANUAL", tmp_path)
    with pytest.raises(RuntimeError, match=r"run\.py manual"):
        bpy.ops.weather_cycle.open_manual(topic="sky#night")
