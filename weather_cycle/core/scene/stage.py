"""What a frame's picture depends on besides its State: the artist's controls and the scene."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..arrays import Array
from ..sky.own import OwnSky

Look: TypeAlias = Mapping[str, Any]  # every control's value at this frame

CARD_RAYS_AND_STEPS = {"DRAFT": (0.2, 40), "STANDARD": (1.0, 72), "HIGH": (2.0, 144)}
MOMENTS = 16  # that the lens remembers


class Patch(NamedTuple):
    """A clearing or a bank."""

    place_m: Array  # east of, north of and above the site
    radius_m: float
    cloud: float  # -1 clears it, and 1 fills it
    follows_light: bool  # it lies where the beam to that place crosses the clouds
    shot: int = 0  # the only one that has it; 0 for all


class Stage(NamedTuple):
    north: float = 0.0  # degrees clockwise from +Y
    meters_per_unit: float = 1.0
    site: Array = np.zeros(3)  # the middle of the scene, on the ground, in scene units
    eye: Array = np.array([0.0, 0.0, 1.7])  # the camera, in scene units
    pixel_angle: float = 0.001  # radians
    frame_px: float = 1280.0  # along its longer side
    shutter_s: float = 1 / 48
    clip_end: float = 1000.0
    view_width: float = 1.0  # of the frame, at a distance of 1
    view_cosine: float = -2.0  # of the angle to the frame's corners; under -1 sees all round
    pixel_m: float = 0.0  # for an orthographic camera
    shelter_row: float = 0.0  # where this scene's map starts, in the picture of them all
    sensor_mm: float = 0.0  # along the side that it is fitted to; 0 without perspective
    sensor_share: float = 1.0  # that side of the frame, over the longer one
    lut_key: int = 0  # tells apart the LUTs of scenes that share a compositor
    lens_hits: Array = np.zeros(MOMENTS)  # see lens_rain.hits_by_moment
    take: int = 0  # cuts from one camera to another, so far
    clear_film: bool = False  # the picture will be laid over another
    is_behind: bool = False  # the frame has changed, and the channels have yet to follow
    fps: float = 24.0
    is_view_plain: bool = False  # its transform neither flattens nor greys what is bright
    summit_m: float = 0.0  # the highest that anything in the scene gets, above the site
    reach_m: float = 0.0  # and the farthest from it
    patches: tuple[Patch, ...] = ()
    card_rays: float = 1.0  # for each pixel, of what Geometry Nodes march
    card_steps: int = 72
    from_rec709: Array | None = None  # the matrix to the working space, if that is another
    own_sky: OwnSky = OwnSky()
    shot: int = 0
    eye_axes: Array = np.eye(3)  # the camera's right, top and back
    frame_sides: Array = np.ones(2)  # width and height, as shares of the longer
    frame_shift: Array = np.zeros(2)

    def in_shot(self, shot: int, north: float) -> "Stage":
        patches = tuple(
            each._replace(place_m=to_compass(each.place_m, north - self.north))
            for each in self.patches
            if each.shot in (0, shot)
        )
        return self._replace(shot=shot, north=north, patches=patches)

    @property
    def eye_m(self) -> Array:
        """The camera east of, north of and above the site."""
        return to_compass((self.eye - self.site) * self.meters_per_unit, self.north)


def to_scene(compass: Array, north: float) -> Array:
    """From east, north and up to the scene's axes."""
    cos, sin = math.cos(math.radians(north)), math.sin(math.radians(north))
    x, y, z = compass.tolist()
    return np.array([x * cos + y * sin, y * cos - x * sin, z])


def to_compass(scene: Array, north: float) -> Array:
    return to_scene(scene, -north)
