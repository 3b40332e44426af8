"""The sky as a shader: the World for each engine, and the plate."""

from itertools import count

from ...core.needs import Need
from ..blender.channels import number
from ..blender.needs import if_needed
from ..blender.working_space import in_working_space
from ..builder import (
    Float,
    Node,
    Shader,
    Vector,
    maximum,
    mix,
    white_noise,
)
from ..builder.geometry import stored_in_shader
from ..clouds.card import COLOR
from ..clouds.march import DETAIL, March, Progress, layer_march, unrolled
from ..clouds.plate import FAINTEST_CLOUD, IS_FINE, OPACITY, SKY
from .backdrop import world_view
from .layers import Extras, Sky, is_mirrored, is_ruffled

_UNSEEN_STRENGTH_STEP = 1e-6


def plate_surface() -> Shader:
    """What the vertices hold. Where the sky is finer than they are, they give only low cloud."""
    sky = Sky(-Node("ShaderNodeNewGeometry").vector("Incoming"), Extras())
    opacity, is_fine = (
        Node("ShaderNodeAttribute", attribute_name=name).float("Fac") for name in (OPACITY, IS_FINE)
    )
    colors = (stored_in_shader(SKY), sky.partly_hidden_by(stored_in_shader(COLOR), opacity))
    stored, drawn = (
        Node("ShaderNodeEmission", in_working_space(color), 1 + _UNSEEN_STRENGTH_STEP * serial)
        for serial, color in enumerate(colors)
    )
    return mix(stored.shader(), drawn.shader(), is_fine > 0.0)


def eevee_world(quality: str, extras: Extras) -> Shader:
    """EEVEE has no branches. It lights the scene from one picture of this, and mirrors another."""
    sky = Sky(world_view(), extras)
    if detail := DETAIL.get(quality):
        # It takes one sample for its reflections, so noise would stay in them.
        march = layer_march(
            sky.path, detail, mix((0.5, 0.5, 0.5), white_noise(sky.view), sky.is_camera)
        )
        progress = march.looped()
        color = sky.marched(march, progress)
        sky.write_mattes(march.opacity(progress))
    else:
        color = sky.drafted()
        sky.write_mattes(sky.drafted_opacity())
    color = mix(color, sky.lighting(), Node("ShaderNodeLightPath").float("Is Diffuse Ray"))
    return Node(
        "ShaderNodeBackground", in_working_space(mix(color, sky.ground, sky.is_only_ground))
    ).shader()


def cycles_world(quality: str, extras: Extras) -> Shader:
    """Cycles skips the unused side of a Mix Shader, so nested ones are real branches."""
    sky, serial = Sky(world_view(), extras), count()

    def background(color: Vector) -> Shader:
        """Equal closures would be merged, and the branches lost: each has its own strength."""
        return Node(
            "ShaderNodeBackground",
            in_working_space(color),
            1 + _UNSEEN_STRENGTH_STEP * next(serial),
        ).shader()

    def finish(march: March, progress: Progress) -> Shader:
        cloudy = background(sky.marched(march, progress))
        return mix(background(sky.cloudless()), cloudy, march.opacity(progress) > FAINTEST_CLOUD)

    ray, (cloud, is_hit) = Node("ShaderNodeLightPath"), sky.drafted_cloud()
    clouds = mix(background(sky.cloudless()), background(cloud), is_hit)
    if detail := DETAIL.get(quality):
        jitter = white_noise(sky.view)
        march, after = layer_march(sky.path, detail, jitter), unrolled(sky.path, detail, jitter)
        marched = finish(march, after[detail.steps])
        for taken in reversed(detail.exits):
            marched = mix(marched, finish(march, after[taken]), march.is_over(after[taken]))
        is_exact = maximum(sky.is_camera, ray.float("Is Singular Ray"))
        clouds = mix(clouds, marched, maximum(is_exact, _may_show_shapes(sky.view)))
        sky.write_mattes(march.opacity(after[detail.steps]))
    else:
        sky.write_mattes(sky.drafted_opacity())
    has_cloud = maximum(number("clouds.cover"), number("clouds.banked")) > 0.0
    seen = mix(background(sky.cloudless()), clouds, has_cloud)
    above = mix(background(sky.lighting()), seen, maximum(sky.is_camera, is_mirrored()))
    return mix(above, background(sky.ground), sky.is_only_ground)


def _may_show_shapes(view: Vector) -> Float:
    """Whether a glossy ray needs the march. A World is not told how rough its surface was."""
    return if_needed(Need.MIRRORS, is_ruffled() < white_noise(view * 2.0).x)
