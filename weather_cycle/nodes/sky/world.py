"""The world: sky, clouds and haze, put together for each engine."""

from itertools import count
from typing import NamedTuple

import bpy

from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Node,
    Shader,
    Vector,
    exp,
    maximum,
    mix,
    node_group,
    normalize,
    rotate_z,
    white_noise,
)
from ..clouds.altocumulus import altocumulus
from ..clouds.bank import behind_bank
from ..clouds.cirrus import cirrus
from ..clouds.flat import FlatCloud, flat_clouds, mean_clouds
from ..clouds.lit import air_under_clouds, lit_cloud, through_air
from ..clouds.march import DETAIL, March, Progress
from ..clouds.own_picture import OwnClouds, with_own_clouds
from ..clouds.path import cloud_path
from ..clouds.plate import COLOR, OPACITY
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
_FAINTEST_CLOUD = 1e-5  # the least opacity that is worth lighting
_UNSEEN_STRENGTH_STEP = 1e-6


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


class _Sky:
    """The colours that one ray can end with."""

    def __init__(
        self,
        scene_view: Vector,
        quality: str = "",
        own_clouds: OwnClouds | None = None,
        looped: bool = False,
    ) -> None:
        self.view = view = rotate_z(scene_view, number("sky.north"))
        self.is_camera = Node("ShaderNodeLightPath").float("Is Camera Ray")
        self.lights_scene = 1 - self.is_camera
        if bpy.app.version >= (5, 2):  # earlier, reflections and diffuse light share one picture
            self.lights_scene = Node("ShaderNodeLightPath").float("Is Diffuse Ray")
        self._steepening = number("sky.contrast.steepening")
        if looped:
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

        self._jitter = white_noise(view)
        self.march = None
        if detail := DETAIL.get(quality):
            self._path = cloud_path(triple("sky.eye_km"), view)
            jitter = self._jitter
            if looped:  # EEVEE takes one sample for its reflections, so noise would stay in them
                jitter = mix((0.5, 0.5, 0.5), jitter, self.is_camera)
            self.march = March(self._path, detail.steps, detail.is_fine, jitter)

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
        return self._through_rain(color), cloud.opacity > self._jitter.x

    def lighting(self) -> Vector:
        return near_air(
            self._flat(self._plain, mean_clouds(self.view)), self.view, self._haze
        ) / number("sky.seen")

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


def _world_view() -> Vector:
    return normalize(Node("ShaderNodeTexCoord").vector("Generated"))


def plate_surface() -> Shader:
    """The sky as the World would draw it, but for the low clouds, which the vertices hold."""
    sky = _Sky(-Node("ShaderNodeNewGeometry").vector("Incoming"))
    cloud = Node("ShaderNodeAttribute", attribute_name=COLOR).vector("Vector")
    opacity = Node("ShaderNodeAttribute", attribute_name=OPACITY).float("Fac")
    open_, closed = (
        Node("ShaderNodeEmission", color, 1 + _UNSEEN_STRENGTH_STEP * serial).shader()
        for serial, color in enumerate((sky.partly_hidden_by(cloud, opacity), sky.hidden_by(cloud)))
    )
    return mix(open_, closed, opacity > 1 - _FAINTEST_CLOUD)


def eevee_world(quality: str, own_clouds: OwnClouds | None) -> Shader:
    """One colour for every ray: EEVEE lights the scene from a picture of it."""
    sky = _Sky(_world_view(), quality, own_clouds, looped=True)
    color = sky.marched(sky.march, sky.march.looped()) if sky.march else sky.drafted()
    color = color / mix(1.0, number("sky.seen"), sky.lights_scene)
    return Node("ShaderNodeBackground", mix(color, sky.ground, sky.view.z < 0.0)).shader()


def cycles_world(quality: str, own_clouds: OwnClouds | None) -> Shader:
    """Cycles skips the unused side of a Mix Shader, so nested ones are real branches."""
    sky, serial = _Sky(_world_view(), quality, own_clouds), count()

    def background(color: Vector) -> Shader:
        """Equal closures would be merged, and the branches lost: each has its own strength."""
        return Node(
            "ShaderNodeBackground", color, 1 + _UNSEEN_STRENGTH_STEP * next(serial)
        ).shader()

    def finish(march: March, progress: Progress) -> Shader:
        cloudy = background(sky.marched(march, progress))
        return mix(background(sky.cloudless()), cloudy, march.opacity(progress) > _FAINTEST_CLOUD)

    if march := sky.march:
        steps = list(march.unrolled())
        sharp = finish(march, steps[-1])
        for taken in reversed(DETAIL[quality].exits):
            sharp = mix(sharp, finish(march, steps[taken - 1]), march.is_over(steps[taken - 1]))
    else:
        cloud, is_hit = sky.drafted_cloud()
        sharp = mix(background(sky.cloudless()), background(cloud), is_hit)
    ray = Node("ShaderNodeLightPath")
    mirrored = maximum(ray.float("Is Glossy Ray"), ray.float("Is Singular Ray"))
    seen_sharply = maximum(sky.is_camera, mirrored * (ray.float("Diffuse Depth") < 0.5))
    above = mix(background(sky.lighting()), sharp, seen_sharply)
    return mix(above, background(sky.ground), sky.view.z < 0.0)
