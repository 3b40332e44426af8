"""An export holds the user's own materials, and leaves the weather as it was."""

import json

import bpy
import pytest

from tests.support.storm import refresh
from tests.support.studio import add_card, graph_of, principled


@pytest.fixture
def painted(rigged, tmp_path):
    material = add_card(Base_Color=(0.1, 0.2, 0.3, 1), Metallic=0.25).active_material
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("Scuffs", 4, 4)
    texture.image.filepath_raw = str(tmp_path / "Scuffs.png")
    texture.image.save()
    material.node_tree.links.new(texture.outputs[0], principled(material).inputs["Roughness"])
    rigged.weather_cycle.weather = 1.5
    refresh()
    before = graph_of(material.node_tree)
    yield material
    assert (material.name, graph_of(material.node_tree)) == ("Card", before)
    assert rigged.objects["Plane"].active_material == material


def test_gltf(painted, tmp_path):
    path = tmp_path / "out.gltf"
    bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLTF_SEPARATE", export_apply=True)
    document = json.loads(path.read_bytes())
    [material] = document["materials"]
    surface = material["pbrMetallicRoughness"]
    assert (material["name"], surface["metallicFactor"]) == ("Card", 0.25)
    assert surface["baseColorFactor"] == pytest.approx([0.1, 0.2, 0.3, 1])
    assert "metallicRoughnessTexture" in surface
    assert len(document["meshes"]) == 1


def test_fbx(painted, tmp_path):
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "out.fbx"))
    content = (tmp_path / "out.fbx").read_bytes()
    assert b"Scuffs.png" in content
    assert len(content) < 100_000  # no rain


def test_usd(painted, tmp_path):
    usd, shade = (pytest.importorskip(f"pxr.{name}") for name in ("Usd", "UsdShade"))
    bpy.ops.wm.usd_export(filepath=str(tmp_path / "out.usda"))
    stage = usd.Stage.Open(str(tmp_path / "out.usda"))
    [material] = (shade.Material(each) for each in stage.Traverse() if each.IsA(shade.Material))
    surface = material.ComputeSurfaceSource()[0]
    assert surface.GetInput("diffuseColor").Get() == pytest.approx((0.1, 0.2, 0.3))
    assert [each.GetBaseName() for each in surface.GetInputs() if each.HasConnectedSource()] == [
        "roughness"
    ]
    texture = shade.Shader(surface.GetInput("roughness").GetConnectedSource()[0].GetPrim())
    assert texture.GetInput("file").Get().resolvedPath.endswith("Scuffs.png")
    assert sum(each.GetTypeName() == "Mesh" for each in stage.Traverse()) == 1
