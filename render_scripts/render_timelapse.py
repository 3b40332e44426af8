"""Render a time-lapse in Blender itself, with the options of `weather-cycle render`.

    blender -b scene.blend -P render_scripts/render_timelapse.py -- --out out

It runs the installed extension if there is one, and otherwise the checkout that it is in.
"""

import importlib
import runpy
import sys
from pathlib import Path

import addon_utils
import bpy

PACKAGE = "weather_cycle"
LOADER = Path(__file__).resolve().parents[1] / "tools" / "load_checkout.py"


def enable_extension() -> str | None:
    """The installed extension's module name. `--factory-startup` leaves it switched off."""
    preferences = bpy.context.preferences
    assert preferences is not None
    for repository in preferences.extensions.repos:
        if repository.enabled and Path(repository.directory, PACKAGE, "__init__.py").is_file():
            name = f"bl_ext.{repository.module}.{PACKAGE}"
            if name not in preferences.addons:
                addon_utils.enable(name, default_set=True)
            if name not in sys.modules:
                sys.exit("Blender could not enable Weather Cycle. Install the extension again.")
            return name
    return None


def load_checkout() -> str:
    if not LOADER.is_file():
        sys.exit("Install the Weather Cycle extension, or run this script from its checkout.")
    runpy.run_path(str(LOADER))
    return PACKAGE


def main() -> None:
    options = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    cli = importlib.import_module(f"{enable_extension() or load_checkout()}.batch.cli")
    cli.main(["render", *options], use_open_file=True)


if __name__ == "__main__":
    try:
        main()
    except Exception as error:  # Blender would print it and still exit with 0
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
