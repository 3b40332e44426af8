"""Render the README's moving picture: python -m tools.make_moving_picture FOLDER. Needs ffmpeg."""

import shlex
import subprocess
import sys
from pathlib import Path

from tools.make_pictures import PICTURES

_SHOT = """--preset fair-weather --from 16:55 --to 18:25 --facing 262 --set weather=0.42
--set cloud_speed_limit_m_s=900 --set wind=0.15 --frames 36 --resolution 544x306 --samples 5"""
_FPS = "10"


def main(folder: Path) -> None:
    render = [sys.executable, "-m", "weather_cycle.batch", "render", "--frames-only"]
    subprocess.run([*render, "--out", folder, *shlex.split(_SHOT)], check=True)
    frames = ["-framerate", _FPS, "-i", str(folder / "frames" / "%04d.png")]
    webp = ["-c:v", "libwebp_anim", "-quality", "72", "-loop", "0", str(PICTURES / "sunset.webp")]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *frames, *webp], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
