"""Fair-weather air, from a city's to a mountain's."""

from ..scene.stage import Look

_CITY_TIMES_USUAL = 5.0
_AIR_BELOW_A_MOUNTAIN, _SMOG_ZENITH_DEPTH = 0.34, 0.08


def haziness(look: Look) -> float:
    """Against the usual."""
    return float(_CITY_TIMES_USUAL ** (1 - 2 * look["clarity"]))


def air_left_below(look: Look) -> float:
    """The share of the atmosphere, which deepens the sky as a climb would."""
    return float(_AIR_BELOW_A_MOUNTAIN * max(2 * look["clarity"] - 1, 0.0))


def smog_depth(look: Look) -> float:
    """Optical, straight up."""
    return float(_SMOG_ZENITH_DEPTH * max(1 - 2 * look["clarity"], 0.0))
