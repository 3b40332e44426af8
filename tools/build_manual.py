"""Build the manual as a searchable site inside the add-on: `python run.py manual`."""

import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "weather_cycle" / "manual"


def build_manual(site: Path = SITE) -> int:
    """A broken link or a missing picture fails it."""
    shutil.rmtree(site, ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        options = ["--quiet", "--fail-on-warning", "--doctree-dir", cache]
        return build_main([*options, str(ROOT / "docs"), str(site)])


if __name__ == "__main__":
    status = build_manual()
    print(SITE / "index.html")
    sys.exit(status)
