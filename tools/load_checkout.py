"""Make this checkout and its wheels importable in a Blender that lacks the extension."""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]

if not (wheels := sorted((CHECKOUT / "wheels").glob("*.whl"))):
    sys.exit(
        "Blender's Python lacks Weather Cycle's libraries. "
        f"Fetch them once, in {CHECKOUT}: python run.py extension"
    )
sys.path[:0] = map(str, [CHECKOUT, *wheels])
