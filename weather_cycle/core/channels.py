"""The channels: vec4 custom properties on the Scene, and the only thing written per frame.

The writer, the node readers and the drivers all come from this table. Files store these names
and slots, so never move or rename one: append.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from .camera.lens import LENS_CHANNELS
from .uniforms import Uniforms
from .wind.foliage import FOLIAGE_CHANNELS


class Slot(NamedTuple):
    channel: str
    start: int
    width: int
    unit: str


# Each channel's slots in order: the field of Uniforms that fills it, its width and its unit.
# "unit" is the scene's own length, and "cloud" is the cloud unit.
_TABLE: dict[str, dict[str, tuple[int, str]]] = {
    "wc_ground": {
        "state.wetness": (1, "share"),
        "state.puddles": (1, "share"),
        "state.snow_cover": (1, "share"),
        "state.rain": (1, "share"),
    },
    "wc_haze": {"haze.color": (3, "radiance"), "haze.per_unit": (1, "1/unit")},
    "wc_glow": {"haze.glow": (4, "ratio")},
    "wc_mist": {
        "haze.mist_per_unit": (1, "1/unit"),
        "haze.mist_depth": (1, "unit"),
        "haze.ground_level": (1, "unit"),
        "lamps.dusk": (1, "share"),
    },
    "wc_sun_lamp": {"lamps.sun.color": (3, "ratio"), "lamps.sun.strength": (1, "irradiance")},
    "wc_sun_turn": {"lamps.sun.rotation": (4, "quaternion")},
    "wc_moon_lamp": {"lamps.moon.color": (3, "ratio"), "lamps.moon.strength": (1, "irradiance")},
    "wc_moon_turn": {"lamps.moon.rotation": (4, "quaternion")},
    "wc_shadow": {
        "lamps.shadow_direction": (3, "direction"),
        "lamps.shadow_strength": (1, "share"),
    },
    "wc_site": {"stage.site": (3, "unit"), "stage.meters_per_unit": (1, "m")},
    "wc_eye": {"sky.eye_km": (3, "km"), "sky.north": (1, "radian")},
    "wc_view": {
        "lamps.width": (1, "radian"),
        "sky.seen": (1, "ratio"),
        "haze.zenith_depth": (1, "ratio"),
        "stage.shutter_s": (1, "s"),
    },
    "wc_sun": {"sky.sun_direction": (3, "direction"), "sky.sun_slice": (1, "index")},
    "wc_sun_sky": {"sky.sun_sky": (3, "irradiance"), "sky.sun_flattening": (1, "ratio")},
    "wc_sun_disc": {"sky.sun_disc": (3, "radiance"), "look.keep_sun_clear": (1, "share")},
    "wc_moon": {"sky.moon_direction": (3, "direction"), "sky.moon_slice": (1, "index")},
    "wc_moon_sky": {"sky.moon_sky": (3, "irradiance"), "sky.moon_radius": (1, "radian")},
    "wc_moon_disc": {"sky.moon_disc": (3, "radiance"), "sky.earthshine": (1, "ratio")},
    "wc_moon_light": {"sky.moon_light": (3, "direction")},
    "wc_moon_pole": {"sky.moon_pole": (3, "direction")},
    "wc_airglow": {"sky.airglow": (3, "radiance"), "sky.milky_way": (1, "radiance")},
    "wc_town_glow": {"sky.town_glow": (3, "radiance")},
    "wc_equinox": {"sky.equinox": (3, "direction")},
    "wc_pole": {"sky.pole": (3, "direction")},
    "wc_stars": {"sky.stars": (3, "radiance"), "sky.star_radius": (1, "radian")},
    "wc_rainbow": {"sky.rainbow": (3, "radiance"), "sky.rain_shafts": (1, "share")},
    "wc_shafts": {"sky.shaft_color": (3, "radiance"), "sky.aureole": (1, "ratio")},
    "wc_key": {"sky.key_direction": (3, "direction"), "clouds.closed": (1, "share")},
    "wc_key_light": {"sky.key_light": (3, "irradiance"), "clouds.cirrus.amount": (1, "share")},
    "wc_ambient": {"sky.ambient": (3, "radiance"), "clouds.altocumulus.amount": (1, "share")},
    "wc_deck": {"sky.deck": (3, "radiance"), "clouds.inset": (1, "cloud")},
    "wc_bounce": {"sky.ground": (3, "radiance"), "clouds.inset_overhead": (1, "cloud")},
    "wc_daylight": {"sky.daylight": (3, "ratio")},
    "wc_cloud_layer": {
        "clouds.size_km": (1, "km"),
        "clouds.base": (1, "cloud"),
        "clouds.depth": (1, "cloud"),
        "clouds.taper": (1, "ratio"),
    },
    "wc_cloud_body": {
        "clouds.lobes": (1, "cloud"),
        "clouds.relief": (1, "cloud"),
        "clouds.density": (1, "1/cloud"),
        "clouds.crispness": (1, "ratio"),
    },
    "wc_cloud_drift": {"clouds.origin": (3, "cloud"), "clouds.storm": (1, "share")},
    "wc_cloud_blend": {"clouds.blend": (3, "ratio")},
    "wc_high_drift": {"clouds.cirrus.origin_km": (3, "km"), "clouds.boil": (1, "cloud")},
    "wc_dome": {
        "haze.dome_per_unit": (1, "1/unit"),
        "haze.dome_radius": (1, "unit"),
        "haze.dome_height": (1, "unit"),
    },
    "wc_rain_travel": {"rain.travel_m": (3, "m"), "rain.drops": (1, "number")},
    "wc_rain_speed": {"rain.velocity_m_s": (3, "m/s"), "rain.drop_mm": (1, "mm")},
    "wc_rain_view": {
        "stage.pixel_angle": (1, "radian"),
        "rain.seed": (1, "number"),
        "lamps.shadow_texel": (1, "unit"),
    },
    "wc_wind": {"wind.heading": (3, "direction"), "wind.mean_m_s": (1, "m/s")},
    "wc_gust": {
        "wind.gustiness": (1, "share"),
        "wind.run_m": (1, "m"),
        "wind.site_m_s": (1, "m/s"),
        "state.shot_time_s": (1, "s"),
    },
    "wc_weathering": {
        "rain.slant": (2, "ratio"),
        "rain.time_s": (1, "s"),
        "stage.shelter_row": (1, "share"),
    },
    "wc_rain_counts": {
        "rain.flakes": (1, "number"),
        "rain.splashes": (1, "number"),
        "rain.veils": (1, "number"),
        "look.viewport_density": (1, "share"),
    },
    "wc_rain_look": {
        "look.rain_gain": (1, "ratio"),
        "rain.veil_opacity": (1, "share"),
        "rain.drip_share": (1, "share"),
        "rain.spray_share": (1, "share"),
    },
    "wc_rain_boxes": {
        "rain.sheeting": (1, "share"),
        "rain.box_reach": (1, "ratio"),
        "stage.view_cosine": (1, "ratio"),
        "stage.pixel_m": (1, "m"),
    },
    "wc_flash_lamp": {"flash.lamp.color": (3, "ratio"), "flash.lamp.strength": (1, "irradiance")},
    "wc_flash_turn": {"flash.lamp.rotation": (4, "quaternion")},
    "wc_flash_glow": {"flash.glow": (3, "radiance"), "flash.width": (1, "radian")},
    "wc_flash_place": {"flash.direction": (3, "direction"), "flash.reach_m": (1, "m")},
    "wc_bolt_foot": {"flash.foot_m": (3, "m"), "flash.height_m": (1, "m")},
    "wc_bolt": {
        "flash.bolt": (1, "radiance"),
        "flash.branches": (1, "share"),
        "flash.shape": (1, "number"),
    },
    **FOLIAGE_CHANNELS,
    **LENS_CHANNELS,
    "wc_film": {"stage.clear_film": (1, "switch")},
    "wc_painted": {
        "state.cloud_cover": (1, "share"),
        "state.snow_share": (1, "share"),
        "stage.clip_end": (1, "unit"),
    },
    "wc_bank": {"sky.bank_color": (3, "radiance"), "sky.vividness": (1, "ratio")},
    "wc_bank_place": {
        "sky.upwind": (2, "direction"),
        "sky.coming_bank": (1, "share"),
        "sky.going_bank": (1, "share"),
    },
    "wc_cloud_sea": {
        "sea.share": (1, "share"),
        "sea.drop_km": (1, "km"),
        "sea.threshold": (1, "deviation"),
    },
    "wc_cloud_swell": {"clouds.swell": (3, "radian"), "clouds.sealed": (1, "share")},
    "wc_cloud_sheet": {
        "clouds.lean": (2, "ratio"),
        "clouds.sheet_inset": (1, "cloud"),
        "clouds.sheet_lift": (1, "cloud"),
    },
    "wc_altocumulus": {
        "clouds.altocumulus.origin_km": (3, "km"),
        "clouds.altocumulus.height_km": (1, "km"),
    },
    "wc_cirrus": {
        "clouds.cirrus.height_km": (1, "km"),
        "clouds.cover": (1, "share"),
        "lamps.shadow_blur_km": (1, "km"),
    },
    "wc_contrast": {"sky.contrast.steepening": (1, "ratio"), "sky.contrast.pivot": (1, "radiance")},
}

# Users' materials read these, through Attribute nodes. EEVEE compiles slowly with many of those,
# so the rig's own world, lamps and Geometry Nodes read the others through drivers.
SURFACE_CHANNELS = frozenset({"wc_ground", "wc_haze", "wc_glow", "wc_mist", "wc_weathering"})


def _slots() -> Iterator[tuple[str, Slot]]:
    for channel, entries in _TABLE.items():
        start = 0
        for source, (width, unit) in entries.items():
            yield source, Slot(channel, start, width, unit)
            start += width


SLOTS = dict(_slots())
CHANNELS = tuple(_TABLE)
# The numbers that mean nothing between two frames' values, by their place among all numbers.
STEPPED = frozenset(
    4 * CHANNELS.index(slot.channel) + slot.start
    for slot in SLOTS.values()
    if slot.unit in ("number", "switch")
)
_read_sources = attrgetter(*SLOTS)
_IS_ARRAY = [slot.width > 1 for slot in SLOTS.values()]
_LAST = {slot.channel: slot for slot in SLOTS.values()}.values()
_PADDING = [[0.0] * (4 - slot.start - slot.width) * (slot in _LAST) for slot in SLOTS.values()]


def channel_numbers(frame: Uniforms) -> list[float]:
    """Four for each channel, in the table's order."""
    numbers: list[float] = []
    for value, is_array, padding in zip(_read_sources(frame), _IS_ARRAY, _PADDING, strict=True):
        numbers += value.tolist() if is_array else (float(value),)
        numbers += padding
    return numbers


def by_channel(numbers: list[float]) -> dict[str, list[float]]:
    return {channel: numbers[4 * n : 4 * n + 4] for n, channel in enumerate(CHANNELS)}
