"""Shoot the showreel with the command line, as a user would.

    python -m tools.make_showreel --out out/showreel
    python -m tools.make_showreel --out out/town --scene town.gltf --shots snow --engine eevee

Other options go to `weather-cycle render`, and win over the shot's own. A run resumes the last.
"""

from typing import NamedTuple


class Shot(NamedTuple):
    options: str
    still: int  # the frame that stands for it
    demo_camera: str = "Camera"


SHOTS = {
    "day": Shot("--preset full-day --facing 262", 32),
    "storm": Shot("--preset storm-to-rainbow --facing 45 --set wind_direction=85", 44),
    "night-rain": Shot("--preset downpour --from 22:00 --set wind=0.22", 10, "Road Camera"),
    "mist": Shot("--preset misty-dawn --from 05:15 --to 06:45 --facing 112", 28),
    "stars": Shot(
        "--set weather=0.06 --set moon_size=2 --date 2026-10-02 --from 19:15 --to 23:15 --facing 58",
        40,
    ),
    "snow": Shot("--preset first-snow --facing 130", 48),
}
