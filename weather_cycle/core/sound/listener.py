"""Where the track is heard from."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

_WIDTH = 0.85  # a sound to one side still reaches the other ear


class Listener(NamedTuple):
    """The camera at some rising frames. Vectors are east, north and up."""

    frames: Array
    place_m: Array  # from the site
    right: Array  # unit vectors
    shelter: Array  # 0 in the open to 1 under a roof

    def at(self, frames: Array) -> "Listener":
        def between(values: Array) -> Array:
            return np.stack([np.interp(frames, self.frames, axis) for axis in values.T], axis=1)

        shelter = np.interp(frames, self.frames, self.shelter)
        return Listener(frames, between(self.place_m), between(self.right), shelter)


def pan(side: Array) -> Array:
    """Left and right gains of constant power, for sounds from -1 (left) to 1 (right)."""
    return np.asarray(np.sqrt(1 + _WIDTH * np.stack([-side, side])))
