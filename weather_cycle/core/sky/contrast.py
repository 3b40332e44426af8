"""The contrast of a photograph, for the sky that the camera sees.

A film-like view transform leaves a true sky slate and its sunlit clouds grey.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look, Stage
from ..state import State
from .light import BLACK, Light, graded, overcast
from .table import LUMINANCE

# Beyond these, against the pivot, the gain holds: so the sun keeps its colour, and shadows detail.
LEAST_RATIO, MOST_RATIO = 0.2, 60.0
# The view transform also greys what is bright, so colour is deepened from the pivot up.
DEEPENING, DEEPENS_RATIOS = (1.1, 0.8, 0.45), (0.4, 2.5)
# Green is held this far from the lesser of red and blue to the greater. A bright orange rises to
# that, since a camera shows it as gold, and the view transform as salmon.
MOST_GREEN, GOLDEN_RATIOS, HUE_PER_STEEPENING = 0.62, (0.5, 8.0), 3.4
# A low sun's glare is gold to the eye, and white through the view transform.
GOLD, GILDS_RATIOS = (0.9, 0.5, 0.17), (1.0, 7.0)

_MOST_GILDING, _GILDS_DEG, _REDDENS_DEG = 2.2, (24.0, 12.0), (1.0, 7.0)
_STEEPENING, _STEEPENS_DEG = (0.5, 0.33), (-9.0, -3.0)
# Against the mean of the sky, under a high sun and a low one, which a photographer exposes for.
_PIVOT_OF_SKY, _PIVOT_RISES_DEG, _PIVOT_OF_DECK = (0.95, 1.7), (35.0, 3.0), 1.25
_PLAIN_VIEW_SHARE = 0.25  # or the clouds would burn out


class Contrast(NamedTuple):
    steepening: float  # added to the exponent
    pivot: float  # the luminance that stays as it is
    gilding: float = 0.0  # an exponent on GOLD, for each unit of steepening

    def gain(self, color: Array) -> Array:
        """As in `nodes/sky/contrast.py`."""
        bright = max(float(color @ LUMINANCE), BLACK)
        ratio = np.maximum(color / max(bright / MOST_RATIO, self.pivot), LEAST_RATIO)
        deepening = np.multiply(DEEPENING, smoothstep(*DEEPENS_RATIOS, bright / self.pivot))
        tint = np.maximum(color / bright, LEAST_RATIO) ** deepening
        tint *= np.power(GOLD, self.gilding * smoothstep(*GILDS_RATIOS, bright / self.pivot))
        return np.asarray((ratio * tint) ** self.steepening * (1, self._greening(color), 1))

    def _greening(self, color: Array) -> float:
        red, green, blue = np.maximum(color, BLACK).tolist()
        most = mix(min(red, blue), max(red, blue), MOST_GREEN) / green
        golden = smoothstep(*GOLDEN_RATIOS, (red - blue) / self.pivot)
        return float(
            mix(min(most, 1), most, golden) ** min(self.steepening * HUE_PER_STEEPENING, 1)
        )


def contrast(state: State, look: Look, stage: Stage, light: Light) -> Contrast:
    low_sun = smoothstep(*_PIVOT_RISES_DEG, state.sun_elevation)
    clear, deck = light.sky_radiance * mix(*_PIVOT_OF_SKY, low_sun), light.deck_radiance
    pivot = mix(clear, deck * _PIVOT_OF_DECK, overcast(state)) * graded(look, "sky") * light.seen
    steepening = mix(*_STEEPENING, low_sun) * smoothstep(*_STEEPENS_DEG, state.sun_elevation)
    if stage.is_view_plain:
        steepening *= _PLAIN_VIEW_SHARE
    gilds, reddens = (smoothstep(*each, state.sun_elevation) for each in (_GILDS_DEG, _REDDENS_DEG))
    gilding = _MOST_GILDING * gilds * reddens * (1 - overcast(state))
    return Contrast(steepening * look["adaptation"], max(float(pivot @ LUMINANCE), BLACK), gilding)
