"""Cirrus, from the picture that `tools/clouds/make_cirrus.py` makes."""

from ...core.clouds.scattering import phase
from ...core.needs import Need
from ..blender.channels import number, triple
from ..blender.needs import if_needed
from ..builder import (
    compiled_apart,
    dot,
    exp,
    gated,
    lerp,
    linearstep,
    node_group,
    rotate_z,
    vector,
)
from ..sky.clear import Direction
from ..sky.halo import halo
from .light import key_light_at
from .path import Lapped
from .sheet import Sheet, changing, crossing, positive, seen, texels

# Triples are for mares' tails, bands and veils. Their tiles differ, so the sum never repeats.
_TILES_KM = (83.0, 131.0, 197.0)
_HEADINGS_RAD = (0.5, 0.2, 0.75)
_ABOVE = (0.0, 0.12, -0.1)  # shares of the sheet's height

_WEATHER_TILE_KM, _WEATHER_RAD_PER_BOIL = 730.0, 0.08
_WISP_TILE_KM, _WISP_RAD_PER_BOIL = 19.0, 0.7
_GRAIN_TILE_KM, _GRAIN_RAD_PER_BOIL = (2.9, 1.1, 1.0), 1.5
_TEAR_KM = 0.25  # that wisps move the ice, from black to white
_WISP_CONTRAST, _GRAIN_CONTRAST = 0.13, 0.03  # for each deviation

# Each kind comes in where the weather is moist, and spreads as the amount grows.
_PRESENCE, _PRESENCE_PER_AMOUNT = (-0.22, -0.25, -0.2), (1.5, 1.8, 1.8)
_PRESENCE_PER_DEVIATION = (0.36, -0.28, 0.22)
_DEPTHS = (0.32, 0.24, 0.12)  # optical, where the picture is white
_GRAZING_SINE = 0.3  # the trails hang, so a low ray crosses less ice than in a flat sheet
_FADE_KM = 60.0

_ANISOTROPY, _FORWARD, _DIFFUSE = 0.7, 0.5, 0.45
_SELF_SHADE = 0.2  # for each unit of optical depth; more would flatten the fibres
_SETTING_DIMMING, _RISEN_SINE = 1.9, 0.12  # a level light has come through the sheet itself
_HALO_VEIL, _HALO_GAIN, _HALO_BLURRING = 0.035, 2.0, 2.0  # it brings a thin, even sheet of its own
_AMBIENT = 1.6  # most of the blue lies below the ice, which must not seem to take it away
_LIT_SHARE = 0.67  # of its height: its trails hang lower, and take more of the sunset's colour


@node_group("Cirrus")
@compiled_apart
def cirrus(view: Direction, lapped: Lapped) -> Sheet:
    """Trails of ice that fall from tufts and are combed out by the wind."""
    place_km, distance_km = crossing(view, "cirrus", lapped)
    amount = number("clouds.cirrus.amount")
    weather = changing(texels("Wisps", place_km / _WEATHER_TILE_KM), _WEATHER_RAD_PER_BOIL)
    wisps = texels("Wisps", place_km / _WISP_TILE_KM)
    grain = texels("Wisps", rotate_z(place_km, _HEADINGS_RAD[0]) / _GRAIN_TILE_KM)
    torn_km = wisps * _TEAR_KM + place_km

    ray_km = view * distance_km
    tails, bands, veils = (
        texels("Cirrus", rotate_z(ray_km * above + torn_km, heading) / tile_km)
        for above, heading, tile_km in zip(_ABOVE, _HEADINGS_RAD, _TILES_KM, strict=True)
    )
    presence = weather * _PRESENCE_PER_DEVIATION + (amount * _PRESENCE_PER_AMOUNT + _PRESENCE)
    roots = vector(tails.x, bands.y, veils.z) * positive(presence)
    detail = exp(
        changing(wisps, _WISP_RAD_PER_BOIL, _WISP_CONTRAST)
        + changing(grain, _GRAIN_RAD_PER_BOIL, _GRAIN_CONTRAST)
    )
    haloed, steepness = number("look.halo"), abs(view.z) + _GRAZING_SINE
    depth = (haloed * _HALO_VEIL + dot(roots * roots, _DEPTHS)) * detail / steepness

    key = triple("sky.key_direction")
    scattering = phase(dot(view, key), _ANISOTROPY, _FORWARD) + _DIFFUSE
    bent = gated(if_needed(Need.HALO, halo(view)), haloed * _HALO_GAIN) * exp(
        depth * -_HALO_BLURRING
    )
    dimming = lerp(_SETTING_DIMMING, 1, linearstep(0, _RISEN_SINE, key.z))
    scattering /= depth * (dimming * _SELF_SHADE) + dimming
    light = key_light_at(view, distance_km, _LIT_SHARE * number("clouds.cirrus.height_km"))
    color = light * (bent + scattering) + (_AMBIENT * triple("sky.ambient"))
    return seen(color, 1 - exp(-depth), "cirrus", exp(distance_km / -_FADE_KM))
