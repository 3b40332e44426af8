"""Laying out the snow on the ground, and the marks of what treads on it."""

import numpy as np

from ...core.arrays import Array
from ...core.snow.tracks import swept, without_repeats
from ...nodes.snow.blanket import MADE_AT, ROUNDING, SHARE, SNOW_THEN
from ...nodes.snow.depth import IS_LOOSE
from ..precipitation.contacts import Touch
from ..scene.stage import fps_of
from ..timeline.cache import keyed_timeline
from .site import Site


def blanket_mesh(site: Site, touches: list[Touch]) -> tuple[Array, dict[str, Array], Array]:
    """Places, attributes and quads. The marks follow the ground's own vertices."""
    ground, marks = site.blanket, _marks(site, touches)
    used, quads = np.unique(ground.quads(), return_inverse=True)
    row, column = np.divmod(used, len(ground.x))
    places_m = np.column_stack([ground.x[column], ground.y[row], ground.floor[row, column]])
    places = np.vstack([places_m, marks[:, :3] * (1, 1, 0)]) / site.unit_m + site.origin
    places[len(used) :, 2] = 0
    of_ground = {
        SHARE: ground.share[row, column],
        ROUNDING: (ground.smoothed - ground.floor)[row, column] / site.unit_m,
    }
    of_marks = {IS_LOOSE: np.ones(len(marks)), MADE_AT: marks[:, 2], SNOW_THEN: marks[:, 3]}
    attributes = {name: np.pad(values, (0, len(marks))) for name, values in of_ground.items()}
    attributes |= {name: np.pad(values, (len(used), 0)) for name, values in of_marks.items()}
    return places, attributes, quads.reshape(-1, 4)


def _marks(site: Site, touches: list[Touch]) -> Array:
    """Rows of X and Y in metres, the second at which it is made, and the snow added by then."""
    rows = [np.empty((0, 3))]
    for touch in (each for each in touches if len(each.places)):
        places = swept((touch.places - site.origin) * site.unit_m, touch.slide_m)
        rows.append(np.column_stack([places, np.full(len(places), touch.time_s)]))
    marks = without_repeats(np.vstack(rows))
    if not len(marks):
        return np.empty((0, 4))
    times_s, own = np.unique(marks[:, 2], return_inverse=True)
    frames = site.scene.weather_cycle.start_frame + times_s * fps_of(site.scene)
    (added_cm,) = keyed_timeline(site.scene).columns(frames, "snow_added_cm")
    return np.column_stack([marks, added_cm[own]])
