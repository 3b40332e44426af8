"""Our light is worked out in linear Rec.709, and handed over in the file's working space."""

from typing import NamedTuple

import numpy as np

from ..air.haze import GLOW_GREEN, Haze
from ..arrays import Array
from ..sky.lamps import Lamp
from ..sky.light import BLACK


class Shift(NamedTuple):
    """What each channel gains from a colour: rows of the matrix, less the identity."""

    red: Array = np.zeros(3)
    green: Array = np.zeros(3)
    blue: Array = np.zeros(3)

    def of(self, color: Array) -> Array:
        return np.asarray(color + np.array(self) @ color)

    def lamp(self, lamp: Lamp) -> Lamp:
        return lamp._replace(irradiance=np.maximum(self.of(lamp.irradiance), 0))

    def haze(self, haze: Haze) -> Haze:
        x, y, red, blue = haze.glow.tolist()
        green = (1 + red) ** GLOW_GREEN * (1 + blue) ** (1 - GLOW_GREEN) - 1
        color = self.of(haze.color)
        red, _, blue = self.of(haze.color * (red, green, blue)) / np.maximum(color, BLACK)
        return haze._replace(color=color, glow=np.array([x, y, red, blue]))
