"""Sky, clouds and haze, laid one over another along a ray."""

from typing import NamedTuple

from ...core.needs import Need
from ..air.haze import haze_color
from ..blender.aovs import write_passes
from ..blender.channels import number, triple
from ..blender.needs import if_needed
from ..builder import (
    Color,
    Float,
    Node,
    Vector,
    gated,
    maximum,
    mix,
    node_group,
    rotate_z,
    smoothstep,
    white_noise,
)
from ..clouds.altocumulus import altocumulus
from ..clouds.cirrus import cirrus
from ..clouds.flat import FlatCloud, flat_clouds, mean_clouds
from ..clouds.lit import air_under_clouds, lit_cloud, through_air
from ..clouds.march import March, Progress
from ..clouds.own_picture import OwnClouds, with_own_clouds
from ..clouds.path import Lapped, cloud_path
from .air import behind_shafts, near_air, over_horizon, seen_from_here, sky_above
from .aurora import aurora
from .clear import Direction
from .discs import moon_disc, sun_disc
from .ground import distant_ground
from .stars import night_sky
from .trails import trailed_sky

_RUFFLING_RAIN = (0.3, 0.6)  # then no reflection is smooth, and the deck is half hidden


class Extras(NamedTuple):
    """What only some skies have. The others do not pay for it."""

    own_clouds: OwnClouds | None = None
    has_aurora: bool = False
    has_trails: bool = False
    has_mattes: bool = False


class Beyond(NamedTuple):
    glow: Color
    points: Color  # stars and discs, which even a thin cloud blurs away
    opacity: Float  # of the high clouds


@node_group("Beyond the Clouds")
def beyond(view: Direction, air: Color, stars: Color, discs: Float, lapped: Lapped) -> Beyond:
    """Stars, sun and moon behind the air, and the high clouds in front of it."""
    moon, seen = moon_disc(view), number("sky.seen")
    space = stars * (1 - moon.coverage) + (moon.light + sun_disc(view)) * discs
    glow, sheets = air * seen, (cirrus(view, lapped), altocumulus(view, lapped))
    for sheet in sheets:
        glow = mix(glow, sheet.color * seen, sheet.opacity)
    through = (1 - sheets[0].opacity) * (1 - sheets[1].opacity)
    return Beyond(glow, space * through, 1 - through)


def under_cloud(glow: Vector, points: Vector, cloud: Vector, opacity: Float) -> Vector:
    """The cloud's colour is already multiplied by its opacity."""
    through = 1 - opacity
    return (points * through + glow) * through + cloud


def sky_light(view: Vector, plain: Vector, low_air: Vector, haze: Vector) -> Vector:
    """What lights the scene: the plain sky under the clouds' mean."""
    cloud = mean_clouds(view)
    color = mix(plain, through_air(cloud.color, cloud.distance_km, low_air), cloud.opacity)
    return near_air(color, view, haze, 1.0) / number("sky.seen")


def is_mirrored() -> Float:
    """Whether the camera sees the sky along this ray, in a reflection or through glass."""
    ray = Node("ShaderNodeLightPath")
    is_glossy = maximum(ray.float("Is Glossy Ray"), ray.float("Is Singular Ray"))
    return is_glossy * (ray.float("Diffuse Depth") < 0.5)


def is_ruffled() -> Float:
    return gated(smoothstep(*_RUFFLING_RAIN, number("state.rain")), number("clouds.sealed"))


class Sky:
    """The colours that one ray can end with."""

    def __init__(self, scene_view: Vector, extras: Extras) -> None:
        self.view = view = rotate_z(scene_view, number("sky.north"))
        self.is_camera = Node("ShaderNodeLightPath").float("Is Camera Ray")
        self._steepening = number("sky.contrast.steepening")
        air, self._haze = sky_above(view), haze_color(scene_view)
        self._low_air = air_under_clouds(air, self._haze)
        if extras.has_aurora:
            air += aurora(view)

        aloft, is_down = number("altitude.aloft"), over_horizon(view) < 0.0
        self.ground = distant_ground(view, behind_shafts(self._haze, view))
        self.is_only_ground = is_down * (aloft < 1e-6)
        self._is_over_ground = gated(is_down, aloft > 0.0)

        # A loop closes as an editor would close it: the samples dissolve into the lap before.
        moment = white_noise(-view).x
        self._lapped = gated(moment < number("clouds.dissolve"), number("lap.is_closed"))
        self._lapped += gated(moment, number("clouds.is_streaked"))
        self._plain, self._has_mattes = air * number("sky.seen"), extras.has_mattes
        stars = if_needed(Need.NIGHT, (trailed_sky if extras.has_trails else night_sky)(view))
        glow, self._points, self._high = beyond(view, air, stars, self.is_camera, self._lapped)
        if own := extras.own_clouds:
            self._plain = with_own_clouds(self._plain, scene_view, own)
            whole = with_own_clouds(glow + self._points, scene_view, own)
            glow = with_own_clouds(glow, scene_view, own)
            self._points = whole - glow
        self._glow = near_air(glow, view, self._haze, aloft)
        self._points = near_air(self._points, view, (0.0, 0.0, 0.0), aloft)
        self.path = cloud_path(triple("sky.eye_km"), view, self._lapped)

    def cloudless(self) -> Vector:
        return mix(self.hidden_by(self._glow + self._points), self.ground, self._is_over_ground)

    def drafted(self) -> Vector:
        cloud = flat_clouds(self.view, self._steepening, self.path)
        return self.partly_hidden_by(self._seen(cloud) * cloud.opacity, cloud.opacity)

    def drafted_opacity(self) -> Float:
        return flat_clouds(self.view, self._steepening, self.path).opacity

    def write_mattes(self, low_clouds: Float) -> None:
        if self._has_mattes:
            cloud = (1 - (1 - low_clouds) * (1 - self._high)) * (1 - self.is_only_ground)
            write_passes(sky_matte=1.0, cloud_matte=cloud)

    def drafted_cloud(self) -> tuple[Vector, Float]:
        """The cloud alone, and whether this sample sees it: then no ray pays for both."""
        cloud = flat_clouds(self.view, self._steepening, self.path)
        return self.hidden_by(self._seen(cloud)), cloud.opacity > white_noise(self.view).x

    def lighting(self) -> Vector:
        cloud = mean_clouds(self.view)
        above = sky_light(self.view, self._plain, self._low_air, self._haze)
        below = mix(self.ground, self._seen(cloud), cloud.opacity)
        return mix(above, below, self._is_over_ground)

    def marched(self, march: March, progress: Progress) -> Vector:
        seen = (self.view, self._low_air, self._steepening)
        opacity = march.opacity(progress)
        return self.partly_hidden_by(
            lit_cloud(*seen, progress.scattered_at, self.path) * opacity, opacity
        )

    def partly_hidden_by(self, cloud: Vector, opacity: Float) -> Vector:
        """The ground is seen as the scene's own is, so it takes none of the sky's contrast."""
        over_sky = under_cloud(self._glow, self._points, cloud, opacity)
        seen = self.hidden_by(mix(over_sky, cloud / opacity, self._is_over_ground))
        return mix(seen, self.ground, gated(1 - opacity, self._is_over_ground))

    def hidden_by(self, cloud: Vector) -> Vector:
        return seen_from_here(cloud, self.view, self._haze, self._steepening)

    def _seen(self, cloud: FlatCloud) -> Vector:
        return through_air(cloud.color, cloud.distance_km, self._low_air)
