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
    Scalar,
    Shader,
    Vector,
    blend,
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
from ..clouds.flat import flat_clouds
from ..clouds.light import cloud_radiance
from ..clouds.march import March, Progress
from ..clouds.own_picture import OwnClouds, with_own_clouds
from ..clouds.path import cloud_path
from ..clouds.sea import over_cloud_sea
from ..clouds.shafts import rain_shafts
from ..clouds.shape import Drying, Inset, Point
from ..clouds.surroundings import cloud_depths
from .clear import Direction, clear_sky
from .contrast import Steepening, with_contrast
from .discs import moon_disc, sun_disc
from .ground import distant_ground
from .rainbow import rainbow
from .stars import night_sky


class Detail(NamedTuple):
    steps: int
    is_fine: bool
    exits: tuple[int, ...]  # the steps after which Cycles may stop


DETAIL = {
    "STANDARD": Detail(36, False, (9, 15, 23)),
    "HIGH": Detail(72, True, (14, 26, 44)),
}

_LOG_TRANSMITTANCE_PER_KM = (-0.02, -0.024, -0.031)  # of red, green and blue, through clear air
_STORM_FADING_PER_KM = 0.09  # a storm has an edge, with brighter sky beyond it
# Under a deck the low sky must be as hazy as the hills, or they would stand out pale.
_DECK_HORIZON_HAZE = 0.016
_FAINTEST_CLOUD = 1e-5  # the least opacity that is worth lighting
_UNSEEN_STRENGTH_STEP = 1e-6


@node_group("Beyond the Clouds")
def beyond(view: Direction, air: Color, discs: Float) -> Color:
    """Stars, sun and moon behind the air, and the high clouds in front of it."""
    moon, seen = moon_disc(view), number("sky.seen")
    space = night_sky(view) * (1 - moon.coverage) + (moon.light + sun_disc(view)) * discs
    color = air * seen + space
    for sheet in (cirrus(view), altocumulus(view)):
        color = mix(color, sheet.color * seen, sheet.opacity)
    return color


@node_group("Aerial Perspective")
def through_air(cloud: Color, distance_km: Float, air: Color) -> Color:
    """Far clouds take the colour of the air in front of them."""
    storm_km = distance_km * distance_km * (_STORM_FADING_PER_KM * number("clouds.storm"))
    through = exp(_LOG_TRANSMITTANCE_PER_KM * (distance_km + storm_km))
    return (air + (cloud - air) * through) * number("sky.seen")


@node_group("Lit Cloud")
def lit_cloud(
    view: Direction,
    air: Color,
    steepening: Steepening,
    height: Float,
    entry: Point,
    heading: Vector,
    climb: Float,
    approach: Float,
    inset: Inset,
    drying: Drying,
) -> Color:
    """The cloud at a height along a ray's path, as it looks from the ground."""
    distance_km = (approach + height / climb) * number("clouds.size_km")
    depths = cloud_depths(heading * height + entry, inset, drying)
    radiance = cloud_radiance(view, distance_km, height, steepening, *depths)
    return through_air(radiance, distance_km, air)


@node_group("Near Air")
def near_air(sky: Color, view: Direction, haze: Color) -> Color:
    """Haze, fog and rain between the camera and the sky."""
    air_mass = 1 / maximum(view.z, 1e-5)
    air_mass *= 1 + air_mass * air_mass * (_DECK_HORIZON_HAZE * number("clouds.closed"))
    return mix(haze, sky, exp(-number("haze.zenith_depth") * air_mass))


class _Sky:
    """The colours that one ray can end with."""

    def __init__(self, quality: str, own_clouds: OwnClouds | None, looped: bool) -> None:
        scene_view = normalize(Node("ShaderNodeTexCoord").vector("Generated"))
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
        # Under a deck the air is in shade.
        self._low_air = blend(air, self._haze / number("sky.seen"), number("clouds.closed"))
        self._plain, self._behind = air * number("sky.seen"), beyond(view, air, self.is_camera)
        if own_clouds:
            self._plain = with_own_clouds(self._plain, scene_view, own_clouds)
            self._behind = with_own_clouds(self._behind, scene_view, own_clouds)

        self._jitter = white_noise(view)
        self.march = None
        if detail := DETAIL.get(quality):
            self._path = cloud_path(triple("sky.eye_km"), view)
            jitter = self._jitter
            if looped:  # EEVEE takes one sample for its reflections, so noise would stay in them
                jitter = mix((0.5, 0.5, 0.5), jitter, self.is_camera)
            self.march = March(self._path, jitter, detail.steps, detail.is_fine)

    def cloudless(self) -> Vector:
        return self._through_rain(self._behind)

    def drafted(self) -> Vector:
        return self._through_rain(self._flat(self._behind, self._steepening))

    def drafted_cloud(self) -> tuple[Vector, Float]:
        """The cloud alone, and whether this sample sees it: then no ray pays for both."""
        cloud = flat_clouds(self.view, self._steepening)
        color = through_air(cloud.color, cloud.distance_km, self._low_air)
        return self._through_rain(color), cloud.opacity > self._jitter.x

    def lighting(self) -> Vector:
        return near_air(self._flat(self._plain, 0.0), self.view, self._haze) / number("sky.seen")

    def marched(self, march: March, progress: Progress) -> Vector:
        cloud = lit_cloud(
            self.view, self._low_air, self._steepening, progress.scattered_at, *self._path
        )
        return self._through_rain(mix(self._behind, cloud, march.opacity(progress)))

    def _flat(self, behind: Vector, steepening: Scalar) -> Vector:
        cloud = flat_clouds(self.view, steepening)
        return mix(
            behind, through_air(cloud.color, cloud.distance_km, self._low_air), cloud.opacity
        )

    def _through_rain(self, color: Vector) -> Vector:
        color = with_contrast(color, self._steepening)
        color = near_air(behind_bank(color, self.view), self.view, self._haze)
        return self._behind_shafts(color) + rainbow(self.view)

    def _behind_shafts(self, color: Vector) -> Vector:
        return mix(color, triple("sky.shaft_color"), rain_shafts(self.view))


def eevee_world(quality: str, own_clouds: OwnClouds | None) -> Shader:
    """One colour for every ray: EEVEE lights the scene from a picture of it."""
    sky = _Sky(quality, own_clouds, looped=True)
    color = sky.marched(sky.march, sky.march.looped()) if sky.march else sky.drafted()
    color = color / mix(1.0, number("sky.seen"), sky.lights_scene)
    return Node("ShaderNodeBackground", mix(color, sky.ground, sky.view.z < 0.0)).shader()


def cycles_world(quality: str, own_clouds: OwnClouds | None) -> Shader:
    """Cycles skips the unused side of a Mix Shader, so nested ones are real branches."""
    sky, serial = _Sky(quality, own_clouds, looped=False), count()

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
