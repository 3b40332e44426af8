"""Derive weather_cycle/data/stars.npz from the Bright Star Catalogue (Hoffleit and Warren, 1991).

apt-get install xplanet
python -m tools.make_star_table /usr/share/xplanet/stars/BSC
"""

import sys
from pathlib import Path

import numpy as np

from weather_cycle.core.sky.stars import TABLE_PATH

FAINTEST_MAGNITUDE = 6.2
TYPICAL_COLOR_INDEX = 0.45
# Xplanet's copy has no colours. These are B-V for the stars whose colour the eye can tell.
COLOR_INDEX = {
    "Alp CMa": 0.0, "Alp Car": 0.15, "Alp Boo": 1.23, "Alp Lyr": 0.0, "Alp Aur": 0.8,
    "Bet Ori": -0.03, "Alp Eri": -0.16, "Alp Ori": 1.85, "Bet Cen": -0.23, "Alp Aql": 0.22,
    "Alp Tau": 1.54, "Alp Sco": 1.83, "Alp Vir": -0.23, "Bet Gem": 1.0, "Alp PsA": 0.09,
    "Alp Cyg": 0.09, "Bet Cru": -0.23, "Alp Leo": -0.11, "Eps CMa": -0.21, "Gam Cru": 1.59,
    "Lam Sco": -0.22, "Gam Ori": -0.22, "Eps Ori": -0.19, "Zet Ori": -0.21, "Del Ori": -0.22,
    "Kap Ori": -0.17, "Alp UMa": 1.07, "Bet UMi": 1.47, "Bet And": 1.58, "Alp Hya": 1.44,
}  # fmt: skip


def main(catalogue: Path) -> None:
    rows = []
    for line in catalogue.read_text().splitlines():
        if line.strip() and not line.startswith("#"):
            numbers, name, _ = line.split('"')
            declination, hours, magnitude = map(float, numbers.split())
            if magnitude <= FAINTEST_MAGNITUDE:
                color_index = COLOR_INDEX.get(name.strip()[-7:], TYPICAL_COLOR_INDEX)
                rows.append((hours * 15, declination, magnitude, color_index))
    np.savez_compressed(TABLE_PATH, stars=np.array(rows, np.float32))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
