"""Timelines built without Blender."""

import numpy as np

from weather_cycle.core.controls import defaults
from weather_cycle.core.scene.stage import Stage
from weather_cycle.core.styles import uniforms
from weather_cycle.core.timeline.history import TRACKED, Settings
from weather_cycle.core.timeline.timeline import Timeline
from weather_cycle.core.timeline.tracks import CONSTANT, LINEAR, Keys, Steady


def keys(*points, stepped=False):
    rows = np.array(points, float)
    return Keys(rows, rows, rows, np.full(len(rows), CONSTANT if stepped else LINEAR))


def timeline(fps=24.0, **controls):
    values = defaults() | controls
    tracks = {n: values[n] if callable(values[n]) else Steady(values[n]) for n in TRACKED}
    plain = {name: values[name] for name in Settings.__dataclass_fields__ if name in values}
    return Timeline(Settings(fps=fps, **plain), tracks)


def still(**controls):
    """Everything that the rig would be told, for controls that do not move."""
    look = defaults() | controls
    return uniforms(timeline(**controls).state(1), look, Stage(north=look["north"]))


def sun_at(elevation, azimuth=180.0):
    return {"sun_manual": True, "sun_elevation": elevation, "sun_azimuth": azimuth}


def moon_at(elevation, azimuth=180.0, phase=0.5):
    place = {"moon_manual": True, "moon_elevation": elevation, "moon_azimuth": azimuth}
    return place | {"moon_phase_manual": True, "moon_phase": phase}
