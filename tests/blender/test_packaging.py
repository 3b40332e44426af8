"""The product as users get it: the extension zip, a wheel, a git URL, and `blender -b -P`."""

import json
import os
import re
import shutil
import sys
import tomllib
import zipfile
from importlib.util import find_spec
from pathlib import Path

import bpy
import pytest

from tests.support.batch import ROOT, TINY, build_yard, save, spawn, video_shape
from weather_cycle.core.version import VERSION

SHOT = ("--frames", "2", *TINY)
SCRIPT = "render_scripts/render_timelapse.py"
SOURCES = ("weather_cycle", "presets", "render_scripts", "tools", "docs")
PROJECT_FILES = ("pyproject.toml", "blender_manifest.toml", "README.md", "LICENSE", ".gitignore")
INSTALL_ZIP = """
import bpy
bpy.ops.extensions.package_install_files(filepath={!r}, repo="user_default", enable_on_install=True)
"""
USE_EXTENSION = """
import sys
assert bpy.ops.weather_cycle.setup() == {"FINISHED"}
assert bpy.ops.weather_cycle.apply_preset(name="downpour") == {"FINISHED"}
bpy.context.scene.weather_cycle.time_zone = "Asia/Kathmandu"
state = sys.modules["bl_ext.user_default.weather_cycle"].state(bpy.context.scene)
with open("metars.txt", "w") as file:
    file.write("202007101851 METAR KJFK 101851Z 08015KT 1SM +RA OVC018 24/23 A2979=")
scene = bpy.data.scenes.new("Records")
with bpy.context.temp_override(scene=scene):
    assert bpy.ops.weather_cycle.import_weather(filepath="metars.txt") == {"FINISHED"}
assert round(scene.weather_cycle.latitude) == 41  # from the station list in metar's wheel
assert "weather_cycle" not in sys.modules
print("RESULT", state.rain > 0.5, state.utc_offset_h, sys.modules["astronomy"].__file__)
"""


def need(*modules):
    for module in modules:
        if bpy.app.binary_path or not find_spec(module):
            pytest.skip(f"needs {module} beside the bpy wheel, as `python run.py test` has it")


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the working tree, so that builds leave nothing in the real one."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def extension_zip(checkout):
    need("pip")
    spawn(sys.executable, checkout / "tools/build_extension.py")
    return checkout / f"dist/weather_cycle-{VERSION}.zip"


@pytest.fixture
def blender(tmp_path):
    """Runs a real Blender that has none of the user's extensions."""
    given = os.environ.get("BLENDER_EXECUTABLE")
    if not given:
        pytest.skip("set BLENDER_EXECUTABLE to a real Blender to test `blender -b -P`")
    assert shutil.which(given), f"BLENDER_EXECUTABLE names no program: {given}"
    executable = os.path.abspath(shutil.which(given))  # noqa: PTH100 (a link must stay a link)

    def blender(*arguments, check=True):
        env = {"BLENDER_USER_RESOURCES": str(tmp_path / "user")}
        return spawn(executable, "-b", *arguments, cwd=tmp_path, env=env, check=check)

    return blender


@pytest.fixture
def yard(scene, tmp_path):
    build_yard(scene)
    return save(tmp_path / "yard.blend")


def test_the_manifest_has_the_packages_version():
    assert tomllib.loads((ROOT / "blender_manifest.toml").read_text())["version"] == VERSION


def test_the_zip_has_pure_wheels_and_no_numpy(extension_zip):
    with zipfile.ZipFile(extension_zip) as archive:
        wheels = [name for name in archive.namelist() if name.endswith(".whl")]
        assert {SCRIPT, "LICENSE", "presets/downpour.toml"} <= set(archive.namelist())
    libraries = {name.removeprefix("wheels/").split("-")[0] for name in wheels}
    assert libraries == {"astronomy_engine", "colorama", "exifread", "metar", "tqdm", "tzdata"}
    assert all(name.endswith("-none-any.whl") for name in wheels)


def test_the_zip_keeps_the_rules_of_the_extension_platform(extension_zip):
    with zipfile.ZipFile(extension_zip) as archive:
        names = archive.namelist()
        texts = {
            n: archive.read(n).decode() for n in names if n.endswith((".py", ".html", ".toml"))
        }
    assert not [n for n, text in texts.items() if re.search(r"sys\.path|\bpip\b", text)]
    assert "manual/index.html" in texts
    assert any(name.startswith("prebuilt/") for name in names)
    credits_ = " ".join(tomllib.loads(texts["blender_manifest.toml"])["copyright"]).replace(
        "-", "_"
    )
    wheels = [name.removeprefix("wheels/").split("-")[0] for name in names if name.endswith(".whl")]
    assert all(each in credits_ for each in (*wheels, "Bright Star Catalogue"))


def test_the_zip_installs_in_isolation_and_works(extension_zip, tmp_path):
    # Blender's own libraries are all that this Python may see.
    libraries = tmp_path / "libraries"
    libraries.mkdir()
    folders = [Path(each) for each in sys.path if Path(each).name == "site-packages"]
    installed = {each.name: each for folder in folders[::-1] for each in folder.glob("*")}
    for entry in installed.values():
        if not entry.name.startswith(
            ("astronomy", "exifread", "metar", "tqdm", "tzdata", "weather_cycle")
        ):
            (libraries / entry.name).symlink_to(entry)
    user = tmp_path / "user"
    user.mkdir()
    env = {"BLENDER_USER_RESOURCES": str(user), "PYTHONPATH": str(libraries)}
    code = INSTALL_ZIP.format(str(extension_zip)) + USE_EXTENSION
    result = spawn(sys.executable, "-S", "-c", code, cwd=tmp_path, env=env)
    assert f"RESULT True 5.75 {user}" in result.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_a_command_that_runs_outside_the_checkout(checkout, yard, tmp_path, source):
    need("pip")
    pip = (sys.executable, "-m", "pip")
    if source == "wheel":
        spawn(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        identity = ("-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false")
        for step in (("init",), ("add", "."), ("commit", "--message", "Snapshot")):
            spawn("git", *identity, *step, cwd=checkout)
        requirement = f"git+{checkout.as_uri()}"
    site = tmp_path / "site"
    # The dependencies are this environment's: bpy alone is hundreds of megabytes.
    spawn(*pip, "install", "--no-deps", "--target", site, requirement)
    assert (site / "weather_cycle/presets/downpour.toml").is_file()
    command = (site / "bin/weather-cycle", "state", yard, "--preset", "downpour", "--only", "1")
    result = spawn(*command, cwd=tmp_path, env={"PYTHONPATH": str(site)})
    assert json.loads(result.stdout)["rain"] > 0.5


def test_the_script_renders_from_a_checkout(blender, checkout, extension_zip, yard, tmp_path):
    blender(yard, "-P", checkout / SCRIPT, "--", "--out", "out", *SHOT)
    assert video_shape(tmp_path / "out/timelapse.mp4") == (32, 18, 2)
    refusal = blender(yard, "-P", checkout / SCRIPT, "--", "--out", "o", "--only", "6", check=False)
    assert refusal.returncode == 2
    assert "runs from 1 to 5" in refusal.stderr


def test_the_script_finds_the_installed_extension(blender, extension_zip, scene, tmp_path):
    build_yard(scene)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "yard.glb"))
    (tmp_path / "user").mkdir()
    blender("--python-exit-code", "1", "--python-expr", INSTALL_ZIP.format(str(extension_zip)))
    script = tmp_path / "user/extensions/user_default/weather_cycle" / SCRIPT
    blender("--factory-startup", "-P", script, "--", "yard.glb", "--out", "out", *SHOT)
    assert video_shape(tmp_path / "out/timelapse.mp4") == (32, 18, 2)


def test_the_script_names_the_command_that_fetches_its_libraries(blender, tmp_path):
    shutil.copytree(ROOT / "render_scripts", tmp_path / "render_scripts")
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    refusal = blender("-P", SCRIPT, "--", "--out", "out", check=False)
    assert refusal.returncode == 1
    assert "python run.py extension" in refusal.stderr
