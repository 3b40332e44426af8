"""The channels: vec4 custom properties on the Scene, and the only thing written per frame.

The writer, the node readers and the drivers all come from this table. Files store these names
and slots, so never move or rename one: append.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from .camera.lens import LENS_CHANNELS
from .clouds.patches import PATCH_CHANNELS
from .uniforms import Uniforms
from .wind.foliage import FOLIAGE_CHANNELS


class Slot(NamedTuple):
    channel: str
    start: int
    width: int
    unit: str


_RETIRED = ""  # a place that older files fill, and that nothing may take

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
    "wc_cloud_blend": {_RETIRED: (3, "")},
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
    "wc_film": {"stage.clear_film": (1, "switch"), "stage.is_behind": (1, "switch")},
    "wc_painted": {
        "state.cloud_cover": (1, "share"),
        "state.snow_share": (1, "share"),
        "stage.clip_end": (1, "unit"),
    },
    "wc_bank": {_RETIRED: (3, ""), "sky.vividness": (1, "ratio")},
    "wc_bank_place": {_RETIRED: (4, "")},
    "wc_cloud_sea": {_RETIRED: (3, "")},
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
    "wc_contrast": {
        "sky.contrast.steepening": (1, "ratio"),
        "sky.contrast.pivot": (1, "radiance"),
        "sky.contrast.gilding": (1, "share"),
    },
    "wc_altitude": {
        "altitude.aloft": (1, "share"),
        "altitude.above": (1, "share"),
        "altitude.dip": (1, "ratio"),
        "altitude.air_below": (1, "share"),
    },
    "wc_extent": {
        "altitude.haze_share": (1, "share"),
        "altitude.reaches_base": (1, "switch"),
        "stage.summit_m": (1, "m"),
        "stage.reach_m": (1, "m"),
    },
    "wc_cards": {
        "stage.card_rays": (1, "ratio"),
        "stage.card_steps": (1, "number"),
        "lamps.body_shadow": (1, "share"),
        "lamps.shadow_reach_km": (1, "km"),
    },
    **PATCH_CHANNELS,
    "wc_drift": {"haze.drift": (2, "unit"), "lap.shot_time_s": (1, "s")},
    "wc_lap": {"rain.lap_travel_m": (3, "m"), "lap.wind_run_m": (1, "m")},
    "wc_cloud_lap": {
        "clouds.lap": (2, "cloud"),
        "clouds.dissolve": (1, "share"),
        "lap.is_closed": (1, "switch"),
    },
    "wc_high_lap": {"clouds.cirrus.lap_km": (2, "km"), "clouds.altocumulus.lap_km": (2, "km")},
    **{
        f"wc_{name}_front": {
            f"fronts.{name}.place_km": (2, "km"),
            f"fronts.{name}.turn": (1, "radian"),
            f"fronts.{name}.presence": (1, "share"),
        }
        for name in ("coming", "going")
    },
    "wc_storm_rain": {"sky.rain_color": (3, "radiance"), "fronts.radius_km": (1, "km")},
    "wc_storm_bow": {"sky.bow_light": (3, "radiance"), "sky.rain_from_km": (1, "km")},
    "wc_sun_shafts": {"haze.shaft_light": (3, "irradiance"), "haze.shafts_per_km": (1, "1/km")},
    "wc_valley": {
        "valley.origin": (2, "cloud"),
        "valley.top": (1, "cloud"),
        "valley.size_km": (1, "km"),
    },
    "wc_valley_look": {
        "valley.burnt": (1, "share"),
        "valley.shown": (1, "share"),
        "clouds.banked": (1, "switch"),
        "rain.spindrift": (1, "number"),
    },
    "wc_dust": {"dust.place_km": (2, "km"), "dust.turn": (1, "radian"), "dust.shown": (1, "share")},
    "wc_aurora": {"aurora.light": (3, "radiance"), "aurora.turn": (1, "radian")},
    "wc_optics": {
        "aurora.poleward": (1, "switch"),
        "look.halo": (1, "share"),
        "sky.dog_shift_deg": (1, "degree"),
    },
    "wc_streaks": {
        "rain.faintest": (1, "share"),
        "rain.frame_size": (1, "ratio"),
        "rain.mist": (1, "share"),
    },
    "wc_cold": {
        "state.frost": (1, "share"),
        "state.ice": (1, "share"),
        "state.slush": (1, "share"),
        "season.window_mist": (1, "share"),
    },
    "wc_deep_snow": {
        "state.snow_depth_cm": (1, "cm"),
        "state.snow_added_cm": (1, "cm"),
        "state.icicles": (1, "share"),
    },
    "wc_season": {
        "season.fresh": (1, "share"),
        "season.turned": (1, "share"),
        "season.withered": (1, "share"),
        "lamps.homes": (1, "share"),
    },
    "wc_air": {"air.color": (3, "radiance"), "lamps.dark": (1, "share")},
    "wc_air_glow": {"air.glow": (4, "ratio")},
    **{f"wc_shift_{name}": {f"shift.{name}": (3, "ratio")} for name in ("red", "green", "blue")},
    "wc_shot": {
        "stage.shot": (1, "number"),
        "sky.trail_rad": (1, "radian"),
        "clouds.is_streaked": (1, "switch"),
        "backdrop.is_orthographic": (1, "switch"),
    },
    "wc_backdrop": {"backdrop.corner": (3, "ratio"), "backdrop.is_graded": (1, "switch")},
    "wc_backdrop_across": {"backdrop.across": (3, "ratio"), "backdrop.gain": (1, "ratio")},
    "wc_backdrop_up": {"backdrop.up": (3, "ratio"), "backdrop.saturation": (1, "ratio")},
}

# Users' materials read these, through Attribute nodes. EEVEE compiles slowly with many of those,
# so the rig's own world, lamps and Geometry Nodes read the others through drivers.
SURFACE_CHANNELS = frozenset(
    {
        "wc_ground",
        "wc_haze",
        "wc_glow",
        "wc_mist",
        "wc_weathering",
        "wc_drift",
        "wc_cold",
        "wc_season",
    }
)


def _slots() -> Iterator[tuple[str, Slot]]:
    for channel, entries in _TABLE.items():
        start = 0
        for source, (width, unit) in entries.items():
            if source != _RETIRED:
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
_PLACES = [(4 * CHANNELS.index(slot.channel) + slot.start, slot.width) for slot in SLOTS.values()]


def channel_numbers(frame: Uniforms) -> list[float]:
    """Four for each channel, in the table's order."""
    numbers = [0.0] * (4 * len(CHANNELS))
    for value, (first, width) in zip(_read_sources(frame), _PLACES, strict=True):
        numbers[first : first + width] = value.tolist() if width > 1 else (float(value),)
    return numbers


def by_channel(numbers: list[float]) -> dict[str, list[float]]:
    return {channel: numbers[4 * n : 4 * n + 4] for n, channel in enumerate(CHANNELS)}
