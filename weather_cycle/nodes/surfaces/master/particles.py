"""Cards of smoke, dust and spray: an opacity goes through the fades, then into the shader."""

from typing import Annotated, NamedTuple

from ...air.haze import hazy
from ...blender.channels import surface_number
from ...builder import (
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    dot,
    fract,
    length,
    maximum,
    mix,
    normalize,
    saturate,
    smoothstep,
    sqrt,
    vector,
)
from ...precipitation.shelter import meters_per_unit, shelter_map
from .layer import smooth_normal, when
from .ports import LINK_ONLY, Distance, Share, Use, artist_group
from .textures import ATLAS_CHANNELS

Opacity = Annotated[Share, Port("0 is clear", 0, 1, 1)]

VELOCITY = "wc_velocity"  # Cycles hides a mesh's own "velocity" from shaders
_HEADROOM_M = 0.5  # a top nearer the ground than this is the ground
_NO_SPAN, _LEAST_SPAN = 1e-9, 1e-6  # between Clear At and Full At
_PUFF_ROUNDNESS = 1.3  # how far a card's normal leans toward the light


class Faded(NamedTuple):
    opacity: Float


@artist_group("Atlas Channel")
def atlas_channel(
    color: Annotated[Color, Port("From a Non-Color Image Texture", default=(1, 1, 1, 1))],
    alpha: Annotated[Share, Port("From the same Image Texture", 0, 1, 1)],
    channel: Annotated[Float, Port("0 red, 1 green, 2 blue, 3 alpha, 4 red. Between, they fade")],
) -> Faded:
    """One of four sprites that are packed in an image's channels."""
    at, opacity = fract(channel / ATLAS_CHANNELS) * ATLAS_CHANNELS, color.x
    for start, following in enumerate((color.y, color.z, alpha, color.x)):
        opacity = mix(opacity, following, at - start)
    return Faded(opacity)


def _own_speed() -> Float:
    """Of a mesh, an instance or a particle. Whichever it is not reads 0."""
    of_mesh, of_instance = (
        length(Node("ShaderNodeAttribute", attribute_type=kind, attribute_name=VELOCITY).vector(1))
        for kind in ("GEOMETRY", "INSTANCER")
    )
    of_particle = length(Node("ShaderNodeParticleInfo").vector("Velocity"))
    return maximum(maximum(of_mesh, of_instance), of_particle)


@artist_group("Speed Fade")
def speed_fade(
    opacity: Opacity,
    use: Use,
    clear_at: Annotated[Distance, Port("The speed, in a second, at which it is gone", 0)],
    full_at: Annotated[Distance, Port("Below Clear At, fast particles fade instead", 0, None, 2)],
    velocity: Annotated[Vector, LINK_ONLY, Port(f"The attribute {VELOCITY}, if nothing is linked")],
) -> Faded:
    """Opacity by speed, so that spray shows while it flies."""
    speed = mix(_own_speed(), length(velocity), length(velocity) > 0)
    span = full_at - clear_at
    shown = saturate((speed - clear_at) / (span + (abs(span) < _NO_SPAN) * _LEAST_SPAN))
    return Faded(when(use, opacity, lambda before: before * shown))


@artist_group("Camera Fade")
def camera_fade(
    opacity: Opacity,
    use: Use,
    clear_at: Annotated[Distance, Port("Gone this near the camera", 0, None, 0.3)],
    full_at: Annotated[Distance, Port("Whole from this far away", 0, None, 2)],
) -> Faded:
    """Clears a card before the camera flies through it."""
    distance = Node("ShaderNodeCameraData").float("View Distance")
    shown = smoothstep(0.0, maximum(full_at - clear_at, _LEAST_SPAN), distance - clear_at)
    return Faded(when(use, opacity, lambda before: before * shown))


@artist_group("Depth Fade")
def depth_fade(
    opacity: Opacity,
    use: Use,
    distance: Annotated[Distance, Port("Whole from this far above a surface", 1e-6, None, 0.6)],
) -> Faded:
    """Hides the line where a card cuts the ground or a roof. It needs the weather set up."""
    position = Node("ShaderNodeNewGeometry").vector("Position")
    column, headroom = shelter_map(position), _HEADROOM_M / meters_per_unit()
    # The top is filtered and the ground is not, so the top serves wherever it can.
    is_covered = (column.top - maximum(column.ground, position.z)) > headroom
    above = position.z - mix(column.top, column.ground, is_covered)
    shown = mix(1.0, smoothstep(0.0, distance, above), column.texel > 0)
    return Faded(when(use, opacity, lambda before: before * shown))


@artist_group("Particle Shader")
def particle_shader(
    opacity: Opacity,
    density: Annotated[Float, Port("Multiplies the opacity", 0, 4, 1)],
    color: Annotated[Color, Port("Lit from either side", default=(0.85, 0.85, 0.85, 1))],
    glow: Annotated[Float, Port("Its own light, for sparks and flame", 0)],
) -> Shader:
    """Finishes a card of smoke, dust or spray."""
    x, y = (surface_number("haze.glow", part) for part in range(2))
    toward_light, normal = vector(x, y, sqrt(1 - x * x - y * y)), smooth_normal()
    # A puff is round, so its card must not go dark when the sun stands edge-on to it.
    lean = _PUFF_ROUNDNESS * (toward_light - normal * dot(normal, toward_light))
    front = Node("ShaderNodeBsdfDiffuse", color, named={"Normal": normalize(normal + lean)})
    back = Node("ShaderNodeBsdfTranslucent", color, normalize(normal - lean))
    lit = mix(front.shader(), back.shader(), 0.5) + Node("ShaderNodeEmission", color, glow).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), hazy(lit), opacity * density)
