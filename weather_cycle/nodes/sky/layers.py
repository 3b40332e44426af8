"""Sky, clouds and haze, laid one over another along a ray."""

from typing import NamedTuple

from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Node,
    Vector,
    exp,
    maximum,
    mix,
    node_group,
    rotate_z,
    white_noise,
)
from ..clouds.altocumulus import altocumulus
from ..clouds.bank import behind_bank
from ..clouds.cirrus import cirrus
from ..clouds.flat import FlatCloud, flat_clouds, mean_clouds
from ..clouds.lit import air_under_clouds, lit_cloud, through_air
from ..clouds.march import Detail, March, Progress
from ..clouds.own_picture import OwnClouds, with_own_clouds
from ..clouds.path import cloud_path
from ..clouds.sea import over_cloud_sea
from ..clouds.shafts import rain_shafts
from .clear import Direction, clear_sky
from .contrast import with_contrast
from .discs import moon_disc, sun_disc
from .ground import distant_ground
from .rainbow import rainbow
from .stars import night_sky

# Under a deck the low sky must be as hazy as the hills, or they would stand out pale.
_DECK_HORIZON_HAZE = 0.016


class Beyond(NamedTuple):
    glow: Color
    points: Color  # stars and discs, which even a thin cloud blurs away


@node_group("Beyond the Clouds")
def beyond(view: Direction, air: Color, discs: Float) -> Beyond:
    """Stars, sun and moon behind the air, and the high clouds in front of it."""
    moon, seen = moon_disc(view), number("sky.seen")
    space = night_sky(view) * (1 - moon.coverage) + (moon.light + sun_disc(view)) * discs
    glow = air * seen
    for sheet in (cirrus(view), altocumulus(view)):
        glow, space = mix(glow, sheet.color * seen, sheet.opacity), space * (1 - sheet.opacity)
    return Beyond(glow, space)


@node_group("Near Air")
def near_air(sky: Color, view: Direction, haze: Color) -> Color:
    """Haze, fog and rain between the camera and the sky."""
    air_mass = 1 / maximum(view.z, 1e-5)
    air_mass *= 1 + air_mass * air_mass * (_DECK_HORIZON_HAZE * number("clouds.closed"))
    return mix(haze, sky, exp(-number("haze.zenith_depth") * air_mass))


class Sky:
    """The colours that one ray can end with."""

    def __init__(
        self,
        scene_view: Vector,
        own_clouds: OwnClouds | None = None,
        is_one_shader: bool = False,
    ) -> None:
        self.view = view = rotate_z(scene_view, number("sky.north"))
        self.is_camera = Node("ShaderNodeLightPath").float("Is Camera Ray")
        self.lights_scene = Node("ShaderNodeLightPath").float("Is Diffuse Ray")
        self._steepening = number("sky.contrast.steepening")
        if is_one_shader:
            self._steepening *= 1 - self.lights_scene
        air, self._haze = clear_sky(view), haze_color(scene_view)
        land = distant_ground(view, self._behind_shafts(self._haze))
        self.ground = over_cloud_sea(land, view, self._haze)
        self._low_air = air_under_clouds(air, self._haze)
        self._plain = air * number("sky.seen")
        self._glow, self._points = beyond(view, air, self.is_camera)
        if own_clouds:
            self._plain = with_own_clouds(self._plain, scene_view, own_clouds)
            whole = with_own_clouds(self._glow + self._points, scene_view, own_clouds)
            self._glow = with_own_clouds(self._glow, scene_view, own_clouds)
            self._points = whole - self._glow
        self._behind = self._glow + self._points
        self._path = cloud_path(triple("sky.eye_km"), view)

    def cloudless(self) -> Vector:
        return self._through_rain(self._behind)

    def drafted(self) -> Vector:
        return self._through_rain(
            self._flat(self._behind, flat_clouds(self.view, self._steepening))
        )

    def drafted_cloud(self) -> tuple[Vector, Float]:
        """The cloud alone, and whether this sample sees it: then no ray pays for both."""
        cloud = flat_clouds(self.view, self._steepening)
        color = through_air(cloud.color, cloud.distance_km, self._low_air)
        return self._through_rain(color), cloud.opacity > white_noise(self.view).x

    def lighting(self) -> Vector:
        return near_air(
            self._flat(self._plain, mean_clouds(self.view)), self.view, self._haze
        ) / number("sky.seen")

    def march(self, detail: Detail, jitter: Vector) -> March:
        return March(self._path, detail.steps, detail.is_fine, jitter)

    def marched(self, march: March, progress: Progress) -> Vector:
        cloud = lit_cloud(
            self.view, self._low_air, self._steepening, progress.scattered_at, *self._path
        )
        opacity = march.opacity(progress)
        return self.partly_hidden_by(cloud * opacity, opacity)

    def partly_hidden_by(self, cloud: Vector, opacity: Float) -> Vector:
        through = 1 - opacity
        return self._through_rain((self._points * through + self._glow) * through + cloud)

    def hidden_by(self, cloud: Vector) -> Vector:
        return self._through_rain(cloud)

    def _flat(self, behind: Vector, cloud: FlatCloud) -> Vector:
        return mix(
            behind, through_air(cloud.color, cloud.distance_km, self._low_air), cloud.opacity
        )

    def _through_rain(self, color: Vector) -> Vector:
        color = with_contrast(color, self._steepening)
        color = near_air(behind_bank(color, self.view), self.view, self._haze)
        return self._behind_shafts(color) + rainbow(self.view)

    def _behind_shafts(self, color: Vector) -> Vector:
        return mix(color, triple("sky.shaft_color"), rain_shafts(self.view))
