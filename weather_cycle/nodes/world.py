"""The world: sky, clouds and haze, put together for each engine."""

from typing import NamedTuple

from .builder import (
    Color,
    Float,
    Node,
    Shader,
    Vector,
    clamp,
    exp,
    exp3,
    madd,
    maximum,
    mix,
    node_group,
    normalize,
    turned,
)
from .channels import number, triple
from .clouds.flat import flat_clouds
from .clouds.high import altocumulus, cirrus
from .clouds.light import cloud_depths, cloud_radiance
from .clouds.march import March, Progress
from .clouds.shape import cloud_path
from .haze import haze_color
from .sky.air import Direction, clear_sky
from .sky.discs import moon_disc, sun_disc
from .sky.ground import distant_ground
from .sky.rainbow import rainbow
from .sky.stars import night_sky


class Detail(NamedTuple):
    steps: int
    octaves: int
    exits: tuple[int, ...]  # the steps after which Cycles may stop


DETAIL = {"STANDARD": Detail(20, 4, (4, 8, 13)), "HIGH": Detail(32, 5, (6, 12, 20))}


@node_group("Beyond the Clouds")
def beyond(view: Direction, air: Color, discs: Float) -> Color:
    """Stars, sun and moon behind the air, and the high clouds in front of it."""
    moon = moon_disc(view)
    space = night_sky(view) * (1 - moon.coverage) + (moon.light + sun_disc(view)) * discs
    color = madd(air, number("sky.seen"), space)
    for sheet in (cirrus(view), altocumulus(view)):
        color = mix(color, sheet.color * number("sky.seen"), sheet.opacity)
    return color


@node_group("Aerial Perspective")
def through_air(cloud: Color, distance_km: Float, air: Color) -> Color:
    """Far clouds take the colour of the air in front of them."""
    return madd(cloud - air, exp3(distance_km * (-0.021, -0.026, -0.034)), air)


@node_group("Near Air")
def near_air(sky: Color, view: Direction, haze: Color) -> Color:
    """Haze, fog and rain between the camera and the sky."""
    through = exp(number("haze.zenith_depth") / -maximum(view.z, 1e-5))
    return mix(haze, sky, through)


def _background(color: Vector, serial: int) -> Shader:
    """Cycles merges equal closures, which would defeat the early exits: each has its own strength."""
    return Node("ShaderNodeBackground", color, 1 + 1e-6 * serial).shader()


def world_shader(quality: str, cycles: bool) -> Shader:
    scene_view = normalize(Node("ShaderNodeTexCoord").vector("Generated"))
    view = turned(scene_view, number("sky.north"))
    ray = Node("ShaderNodeLightPath")
    camera, seen = ray.float("Is Camera Ray"), number("sky.seen")
    air, haze = clear_sky(view), haze_color(scene_view)
    # Under a deck the air is in shade.
    low_air = mix(air, haze / seen, number("clouds.closed"))
    bow = rainbow(view)

    def picture(color: Vector) -> Vector:
        return near_air(color, view, haze) + bow

    def flat(behind: Vector, octaves: int) -> Vector:
        cloud = flat_clouds(view, octaves)
        return mix(
            behind, through_air(cloud.color, cloud.distance_km, low_air) * seen, cloud.opacity
        )

    behind = beyond(view, air, camera)
    ground = distant_ground(view, scene_view)
    below = view.z < 0.0
    path = cloud_path(triple("sky.eye_km"), view)
    jitter = Node("ShaderNodeTexWhiteNoise", view * 913.7).float()
    detail = DETAIL.get(quality)

    def cloudy(march: March, progress: Progress) -> Vector:
        inside = progress.scattered_at + 0.02
        point = madd(path.heading, inside, path.entry)
        distance_km = (path.approach + inside) * number("clouds.size_km")
        depths = cloud_depths(point, path.threshold, march.octaves)
        cloud = through_air(
            cloud_radiance(view, distance_km, point.z, *depths), distance_km, low_air
        )
        return mix(behind, cloud * seen, clamp(1 - progress.transmittance, 1 / 0.97))

    if not cycles:
        if detail:
            march = March(path, mix(0.5, jitter, camera), detail.steps, detail.octaves)
            color = cloudy(march, march.looped())
        else:
            color = flat(behind, 4)
        return _background(mix(picture(color) / mix(seen, 1.0, camera), ground, below), 0)

    if detail:
        march = March(path, jitter, detail.steps, detail.octaves)
        steps = list(march.unrolled())

        def leaf(count: int) -> Shader:
            progress = steps[count - 1]
            hit, missed = picture(cloudy(march, progress)), picture(behind)
            return mix(
                _background(hit, 2 * count),
                _background(missed, 2 * count + 1),
                progress.transmittance > 0.998,
            )

        sharp = leaf(detail.steps)
        for count in reversed(detail.exits):
            progress = steps[count - 1]
            done = maximum(progress.transmittance < 0.03, progress.travelled > path.span * 0.999)
            sharp = mix(sharp, leaf(count), done)
    else:
        sharp = _background(picture(flat(behind, 4)), 2)
    mirrored = maximum(ray.float("Is Glossy Ray"), ray.float("Is Singular Ray")) * (
        ray.float("Diffuse Depth") < 0.5
    )
    lighting = _background(near_air(flat(air * seen, 0), view, haze) / seen, 0)
    return mix(mix(lighting, sharp, maximum(camera, mirrored)), _background(ground, 1), below)
