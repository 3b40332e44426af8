"""What format 1 left unsaid in its files: its defaults, and how its parts were built."""

import json
from pathlib import Path
from typing import Any

_RECORD = json.loads((Path(__file__).parents[1] / "data/format-1.json").read_bytes())

CONTROL_DEFAULTS: dict[str, Any] = _RECORD["controls"]
CUE_DEFAULTS: dict[str, Any] = _RECORD["cue"]
RAYS: dict[str, str] = _RECORD["rays"]  # that saw each generated object
CHECKSUMS = frozenset(_RECORD["checksums"])  # of every tree that it built, by `stamps.checksum`
