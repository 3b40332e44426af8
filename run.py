"""Run Weather Cycle from a checkout, with nothing installed but Python and pip.

Everything else is fetched on first use, into .tools/ and .venv/.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
TASKS = """tasks:
  demo [OPTIONS]      render the demo time-lapse into out/demo
  cli ARGUMENTS       the weather-cycle command
  test [OPTIONS]      the tests; options go to pytest
  test-in-blender EXECUTABLE [OPTIONS]
                      the tests, inside a real Blender
  lint                ruff and mypy
  manual              build the searchable manual that the panel's help opens
  extension           build and validate the extension zip in dist/
"""


def call(*command: str | Path, cwd: Path | None = None) -> None:
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(status)


def uv() -> str:
    folder = TOOLS / "uv"
    if not shutil.which("uv", path=folder / "bin"):
        print("Installing uv into .tools/", file=sys.stderr)
        call(
            sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", folder, "uv"
        )
    return str(folder / "bin" / "uv")


def use(*command: str | Path) -> None:
    """Run as a user would: no development tools, and paths count from the current folder."""
    call(uv(), "run", "--project", ROOT, "--no-dev", *command)


def develop(*command: str | Path) -> None:
    call(uv(), "run", *command, cwd=ROOT)


def test(bpy: str | None, *options: str) -> None:
    other_bpy = ("--with", f"bpy=={bpy}.*") if bpy else ()
    workers = ("--numprocesses=2", "--dist=worksteal", "--max-worker-restart=0")
    develop(*other_bpy, "python", "-m", "pytest", *workers, *options)


def lint() -> None:
    develop("ruff", "check")
    develop("ruff", "format", "--check")
    develop("mypy")


def test_in_blender(executable: str, *options: str) -> None:
    """Blender's Python has neither pytest nor our libraries: give it a folder that does."""
    blender = shutil.which(executable) or sys.exit(f"There is no program {executable}.")
    blender = str(Path(blender).absolute())
    ask = "import sys; print('PYTHON=%d.%d' % sys.version_info[:2])"
    answer = subprocess.check_output([blender, "-b", "--python-expr", ask], text=True)
    version = answer.split("PYTHON=")[1].split()[0]
    libraries = TOOLS / f"blender-python-{version}"
    install = ("pip", "install", "--python-version", version, "--target", libraries)
    call(uv(), *install, "--group", "in-blender", cwd=ROOT)
    extend_path = f"import sys; sys.path.insert(0, {str(libraries)!r})"
    develop(
        *("pytest", "-o", "addopts=-ra", "--blender-executable", blender, *options),
        *("--", "--factory-startup", "--python-exit-code", "1", "--python-expr", extend_path),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=TASKS, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--python", help="the path of a Python 3.13, if uv finds none")
    parser.add_argument("--bpy", metavar="VERSION", help="test on another Blender, such as 5.3")
    tasks = ("demo", "cli", "test", "test-in-blender", "lint", "manual", "extension")
    parser.add_argument("task", choices=tasks, metavar="TASK")
    parser.add_argument("options", nargs=argparse.REMAINDER, metavar="...")
    given = parser.parse_args()
    if given.bpy and given.task != "test":
        parser.error("--bpy is for the task test")
    if given.python:
        os.environ["UV_PYTHON"] = given.python

    if given.task == "demo":
        use("weather-cycle", "render", "--out", Path("out", "demo"), *given.options)
    elif given.task == "cli":
        use("weather-cycle", *given.options)
    elif given.task == "test":
        test(given.bpy, *given.options)
    elif given.task == "test-in-blender":
        if not given.options:
            parser.error("test-in-blender needs the path of a Blender executable")
        test_in_blender(*given.options)
    elif given.options:
        parser.error(f"{given.task} takes no options")
    elif given.task == "lint":
        lint()
    elif given.task == "manual":
        develop("python", "-m", "tools.build_manual")
    else:
        develop("python", Path("tools", "build_extension.py"))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
