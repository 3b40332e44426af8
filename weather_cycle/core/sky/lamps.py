"""The two sun lamps, and the ways in which day hands over to night."""

import math
from typing import NamedTuple

import numpy as np

from ..air.fog import fog
from ..air.murk import Murk
from ..arrays import Array, mix, smoothstep
from ..clouds.uniforms import exposed_drift_km
from ..scene.stage import Look, Stage, to_compass, to_scene
from ..state import State
from .light import NIGHT_BLUE, SKY_CLOSES_COVER, Light, graded
from .table import LUMINANCE
from .town import dark, dusk, homes

DISC_WIDTH = math.radians(0.533)
SHADOW_REACH_KM, _FARTHEST_SHADOW_KM = 6.0, 30.0
_DEEPEST_SHADE = 0.8  # the rest stands for light that the cloud scatters forward
_SOFTEST_WIDTH = math.radians(30)
_CIRCLING_FLOOR = 0.6  # of the light on level ground
_CIRCLING_UNDER_CLOUD = 0.1
_CIRCLING_DUSK_COLOR = np.array([1.5, 0.9, 0.5])
_CIRCLING_TURNS_BLUE_DEG = (2.0, -6.0)
_MOON_TAKES_OVER_DEG = (0.0, -4.0)  # of the sun
_TINY_LENGTH, _NOT_QUITE_DOWN = 1e-9, 1e-6
_BLUR_FRAMES, _WIDEST_BLUR_KM = 1.8, 0.25
_SHADOW_TEXEL_M = {"DRAFT": 0.1, "STANDARD": 0.02, "HIGH": 0.001}


class Lamp(NamedTuple):
    direction: Array  # toward the light, in the scene's axes
    irradiance: Array

    @property
    def strength(self) -> float:
        return float(max(self.irradiance.tolist()))

    @property
    def color(self) -> Array:
        return self.irradiance / self.strength if self.strength > 0 else np.ones(3)

    @property
    def rotation(self) -> Array:
        """The shortest turn from straight up. Unlike an azimuth, it never wraps between keys."""
        x, y, z = self.direction.tolist()
        turn = np.array([max(1 + z, _NOT_QUITE_DOWN), -y, x, 0.0])
        return np.asarray(turn / math.sqrt(turn @ turn))


class Overhead(NamedTuple):
    """What stands between the lamps and the ground."""

    cover: float
    has_cloud: bool
    opening: float  # 1 if a clearing, or height, brings the sun to some of the scene
    aloft: float
    murk: Murk


class Lamps(NamedTuple):
    sun: Lamp
    moon: Lamp
    width: float  # radians
    dark: float  # 0 to 1: how far the sun has set
    dusk: float  # the share of the town's lights that are on
    homes: float  # and of those that go off at bedtime
    shadow_direction: Array  # east, north and up, toward the lamp that casts the cloud shadows
    shadow_strength: float  # the share of the beam that a cloud takes
    body_shadow: float  # and a hero cloud or a storm
    shadow_reach_km: float
    shadow_blur_km: float  # a deviation, which keeps a time-lapse from flickering
    shadow_texel: float  # the finest that EEVEE draws shadow maps, in scene units


def lamps(state: State, look: Look, stage: Stage, light: Light, sky: Overhead) -> Lamps:
    """A deck puts the lamps out, unless the sun is wanted somewhere: then its shadow does that."""
    veiled = smoothstep(*SKY_CLOSES_COVER, sky.cover)
    clear = max(veiled, sky.opening)
    air = fog(state, stage.eye_m[2])
    sun, moon = (
        Lamp(
            to_scene(body.direction, stage.north),
            body.beam
            * graded(look, name)
            * (clear * air.beam_share(body.direction[2]))
            * sky.murk.beam_share(body.direction[2]),
        )
        for name, body in (("sun", light.sun), ("moon", light.moon))
    )
    mode = look["light_mode"]
    if mode == "CIRCLE":
        sun = _circling(sun, state, look, light, clear)
    elif mode != "TWO_LAMPS":
        if state.sun_elevation <= 0:
            taken_over = smoothstep(*_MOON_TAKES_OVER_DEG, state.sun_elevation)
            sun = Lamp(moon.direction, moon.irradiance * taken_over)
        if mode == "HOLD":
            sun = Lamp(_held_up(sun.direction, look["minimum_elevation"]), sun.irradiance)
    if mode != "TWO_LAMPS":
        moon = Lamp(moon.direction, np.zeros(3))

    key = sun if sun.strength >= moon.strength else moon
    deepest = _DEEPEST_SHADE * look["cloud_shadows"]
    flicker_km = _BLUR_FRAMES * state.shadow_m_s / stage.fps / 1000
    exposed_km = exposed_drift_km(state, look) / math.sqrt(12)  # an even streak's deviation
    return Lamps(
        sun,
        moon,
        width=mix(DISC_WIDTH, _SOFTEST_WIDTH, look["shadow_softness"]),
        dark=dark(state, look),
        dusk=dusk(state, look),
        homes=homes(state, look),
        shadow_direction=to_compass(key.direction, stage.north),
        shadow_strength=(1 - (1 - deepest) * (veiled / clear if clear else 1))
        * sky.has_cloud
        * (key.strength > 0),
        body_shadow=deepest * (key.strength > 0),
        shadow_reach_km=mix(
            SHADOW_REACH_KM, _FARTHEST_SHADOW_KM, max(sky.opening - veiled, sky.aloft, 0.0)
        ),
        shadow_blur_km=min(max(flicker_km, exposed_km), _WIDEST_BLUR_KM),
        shadow_texel=_SHADOW_TEXEL_M[look["quality"]] / stage.meters_per_unit,
    )


def _circling(sun: Lamp, state: State, look: Look, light: Light, clear: float) -> Lamp:
    """It follows the sun round the compass, mirrored above the horizon at night."""
    dark = smoothstep(*_CIRCLING_TURNS_BLUE_DEG, state.sun_elevation)
    color = mix(_CIRCLING_DUSK_COLOR * graded(look, "sun"), NIGHT_BLUE * graded(look, "moon"), dark)
    floor = _CIRCLING_FLOOR * float(light.level @ LUMINANCE) * max(clear, _CIRCLING_UNDER_CLOUD)
    missing = max(floor - float(light.sun.beam @ LUMINANCE) * clear, 0.0)
    mirrored = sun.direction * [1, 1, math.copysign(1, sun.direction[2])]
    return Lamp(_held_up(mirrored, look["minimum_elevation"]), sun.irradiance + color * missing)


def _held_up(direction: Array, lowest_deg: float) -> Array:
    x, y, z = direction.tolist()
    up = max(z, math.sin(math.radians(lowest_deg)))
    level = math.sqrt(1 - min(up * up, 1.0)) / max(math.hypot(x, y), _TINY_LENGTH)
    return np.array([x * level, y * level, up])
