"""What stamps the add-on's work in users' files."""

import hashlib
from pathlib import Path

VERSION = "0.2.0"
FORMAT_VERSION = 2  # of .blend files; raise it only together with a migration and saved files
PRESET_FORMAT = 1
OWNER_TAG = "weather_cycle_part"  # custom property on everything that the add-on creates

_PACKAGE = Path(__file__).resolve().parents[1]


def _source_digest() -> str:
    """Of all that builds a scene's parts, so that any change to it rebuilds them."""
    digest = hashlib.sha256()
    for layer in ("core", "data", "nodes", "rig"):
        for path in sorted((_PACKAGE / layer).rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".json", ".npz", ".png"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


SOURCE_DIGEST = _source_digest()
