"""The aurora: folded curtains that hang along the field lines, poleward of the site."""

from ...core.clouds.altitude import EARTH_KM
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Vector,
    exp,
    gated,
    maximum,
    node_group,
    repeat,
    sin,
    smoothstep,
    vector,
    vector_math,
    white_noise,
)
from ..clouds.path import reach
from ..clouds.sheet import DEVIATIONS, texels
from .clear import Direction

_SLICES, _LOWEST_KM, _HIGHEST_KM = 12, 95.0, 330.0
_ARCS_KM, _ARC_GAINS, _ARC_WIDTHS_KM = (170.0, 300.0, 480.0), (0.75, 1.0, 0.8), (7.0, 9.0, 16.0)
# Radians for each kilometre, kilometres of swing, and turns for each of the aurora's own.
_FOLDS = ((0.0052, 75.0, 1), (0.019, 26.0, -2), (0.061, 8.0, 5))
_ARC_PHASES, _CURL = (0.0, 2.1, 4.4), 0.55
_RAY_TILE_KM, _RAY_CONTRAST, _RAY_SWAY_TILES, _FIELD_TILT = 900.0, 0.5, 0.02, 0.2
_GREEN, _RED, _PINK = (0.06, 1.0, 0.2), (0.1, 0.008, 0.05), (0.4, 0.06, 0.25)
_HEM_KM, _GREEN_FADING_KM, _RED_KM, _PINK_KM = (96.0, 108.0), 36.0, (140.0, 230.0), (106.0, 97.0)
_GLOW, _LOW_SINES = 0.004, (0.0, 0.14)


def _place_km(view: Vector, height_km: Float) -> Vector:
    """East, and toward the pole, where the field line through there comes down."""
    place = view * reach(maximum(view.z, 0), height_km, EARTH_KM)
    return vector(place.x, place.y * number("aurora.poleward") + height_km * _FIELD_TILT, 0)


def _offsets(place_km: Vector) -> Vector:
    """From each of three arcs, in its own widths."""
    along, offset = place_km.y * _CURL + place_km.x, place_km.y * (1.0, 1.0, 1.0) - _ARCS_KM
    for rate, swing, turns in _FOLDS:
        phases = (along * rate + number("aurora.turn") * turns) * (1.0, 1.0, 1.0) + _ARC_PHASES
        offset += vector_math("SINE", phases).vector() * swing
    return offset / _ARC_WIDTHS_KM


def _swept(offset: Vector) -> Vector:
    """The integral across an arc, so that a slice that steps right over one still counts it."""
    return offset / vector_math("POWER", offset * offset + 1, 0.5).vector()


def _height_km(slice_: Float) -> Float:
    return (slice_ / _SLICES) ** 2 * (_HIGHEST_KM - _LOWEST_KM) + _LOWEST_KM


@node_group("Aurora")
def aurora(view: Direction) -> Color:
    """Green with a pink hem, fading up into red."""
    jitter = white_noise(view).z

    def add_slice(index: Float, *light: Float) -> list[Float]:
        low_km, high_km = _height_km(index + jitter), _height_km(index + jitter + 1)
        places = [_place_km(view, each) for each in (low_km, high_km)]
        low, high = map(_offsets, places)
        shares = (_swept(high + 1e-3) - _swept(low)) / (high + 1e-3 - low) * _ARC_GAINS
        place, height_km = (places[0] + places[1]) * 0.5, (low_km + high_km) / 2
        sway = sin(number("aurora.turn") * 3) * _RAY_SWAY_TILES
        rays = texels(
            "Wisps", vector(place.x / _RAY_TILE_KM + sway, place.y / _RAY_TILE_KM * 0.1, 0)
        )
        rays = exp((rays - 0.5) * (DEVIATIONS * _RAY_CONTRAST))
        amount = (vector_math("DOT_PRODUCT", shares, rays).float() + _GLOW) * (high_km - low_km)
        green = smoothstep(*_HEM_KM, height_km) * exp((_HEM_KM[1] - height_km) / _GREEN_FADING_KM)
        red = smoothstep(*_RED_KM, height_km) * smoothstep(_HIGHEST_KM, _RED_KM[1], height_km)
        color = (green * _GREEN + red * _RED + smoothstep(*_PINK_KM, height_km) * _PINK) * amount
        return [
            total + part for total, part in zip(light, (color.x, color.y, color.z), strict=True)
        ]

    light = vector(*repeat(_SLICES, [0.0] * 3, add_slice))
    slant = smoothstep(*_LOW_SINES, view.z) / (view.z + 0.25)
    return gated(light * slant, triple("aurora.light"))
