"""Build and validate the extension zip, wheels included: `python run.py extension`."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import bpy

ROOT = Path(__file__).resolve().parents[1]
SHIPPED_WITH_BLENDER = {"bpy", "numpy"}


def fetch_wheels(folder: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = [
        requirement.partition(";")[0]  # one zip serves every platform
        for requirement in project["dependencies"]
        if re.split(r"[^\w-]", requirement)[0] not in SHIPPED_WITH_BLENDER
    ]
    # Pure Python only, so that one zip serves every platform and every Blender.
    download = ["pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--platform=any"]
    subprocess.run([sys.executable, "-m", *download, "--dest", folder, *requirements], check=True)


def stage(folder: Path) -> None:
    """Lay the files out as Blender wants them: the package at the top, the rest inside it."""
    for step in ("tools.prebuild", "tools.build_manual"):
        subprocess.run([sys.executable, "-m", step], cwd=ROOT, check=True)
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "weather_cycle", folder, ignore=caches)
    for name in ("presets", "render_scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=caches)
    shutil.copy(ROOT / "LICENSE", folder)
    fetch_wheels(folder / "wheels")
    wheels = [f"./wheels/{wheel.name}" for wheel in sorted(folder.glob("wheels/*.whl"))]
    manifest = (ROOT / "blender_manifest.toml").read_text(encoding="utf-8")
    (folder / "blender_manifest.toml").write_text(
        f"wheels = {json.dumps(wheels)}\n{manifest}", encoding="utf-8"
    )


def run_extension_tool(*arguments: str | Path) -> None:
    """Blender's own `--command extension`, which the bpy wheel carries as a script."""
    scripts = Path(bpy.utils.resource_path("LOCAL"), "scripts")
    tool = scripts / "addons_core" / "bl_pkg" / "cli" / "blender_ext.py"
    subprocess.run([sys.executable, tool, *arguments], check=True)


def build(zip_folder: Path, wheel_folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        staging = Path(scratch, "weather_cycle")
        stage(staging)
        run_extension_tool("build", "--source-dir", staging, "--output-dir", scratch)
        (archive,) = Path(scratch).glob("*.zip")
        run_extension_tool("validate", archive)

        for outdated in wheel_folder.glob("*.whl"):
            outdated.unlink()
        shutil.copytree(staging / "wheels", wheel_folder, dirs_exist_ok=True)
        zip_folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(archive, zip_folder))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    try:
        # render_timelapse.py loads wheels/ when it runs from a checkout.
        print(build(ROOT / "dist", ROOT / "wheels"))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # the tool has said why
