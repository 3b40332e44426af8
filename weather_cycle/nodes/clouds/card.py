"""Cloud that stands among the scene: a card that faces the camera, with a vertex for each ray.

Geometry Nodes march once a frame. For each sample the card's material then asks how far it is to
the next surface, and shows as much of the cloud as lies in front of that.
"""

from typing import Annotated, NamedTuple

from ..builder import (
    Color,
    Float,
    Geometry,
    Node,
    Port,
    Shader,
    Vector,
    maximum,
    minimum,
    mix,
    node_group,
    vector,
)
from ..builder.geometry import instanced_at, keep, placed, statistic, store, stored_in_shader
from .camera_rays import Rays, active_camera, units_per_km
from .depth_bands import Bands, opacity_within

COLOR = "wc_cloud_color"

_SHARES, _MOMENTS = ("wc_front_shares", "wc_back_shares"), ("wc_front_moments", "wc_back_moments")
_REACH = "wc_reach"  # to the end of the view, the softness, and whether it is drawn over the sky
_FAINTEST = 1e-3
_NEAREST_KM, _OF_CLIP_START = 0.003, 3.0
_OF_THE_ROOM = 0.99  # and so in front of the plate


class Deep(NamedTuple):
    """What each ray found."""

    color: Color
    shares: Bands
    moments: Bands  # in kilometres from where the cloud may begin


@node_group("Cloud Card")
def card(
    rays: Rays,
    deep: Deep,
    from_km: Annotated[Float, Port("No cloud is nearer")],
    softness_km: Annotated[Float, Port("The most by which it blurs where it meets a surface")],
    over_sky: Annotated[Float, Port("0 to draw it only over surfaces", 0, 1)],
) -> Geometry:
    """One that lies beyond the end of the camera's view is brought just inside it."""
    nearest = maximum(
        _NEAREST_KM * units_per_km(), active_camera().float("Clip Start") * _OF_CLIP_START
    )
    start = from_km * units_per_km()
    distance = minimum(maximum(start, nearest), rays.room * _OF_THE_ROOM)
    moments = deep.moments.times(units_per_km()).plus(deep.shares.times(start - distance))
    reach = vector(rays.room - distance, softness_km * units_per_km(), over_sky)
    values = {COLOR: deep.color * deep.shares.total, _REACH: reach}
    grid = rays.grid
    for name, value in (
        values | dict(zip(_SHARES + _MOMENTS, deep.shares + moments, strict=True))
    ).items():
        grid = store(grid, name, value, "FLOAT_VECTOR")
    grid = keep(grid, deep.shares.total > _FAINTEST, "FACE")
    return facing_camera(grid, rays.scene_view * distance + rays.origin)


def facing_camera(grid: Geometry, place: Vector) -> Geometry:
    """As an instance at its own middle, by which EEVEE sorts what is see-through."""
    middle = statistic(grid, place).vector("Mean")
    still = store(placed(grid, place - middle), "velocity", (0, 0, 0), "FLOAT_VECTOR")
    return instanced_at(still, middle)


def next_surface(room: Float) -> tuple[Float, Float]:
    """Whether the ray goes on to one within the camera's view, and how far off that is."""
    geometry = Node("ShaderNodeNewGeometry")
    ray = Node("ShaderNodeRaycast", geometry.vector("Position"), -geometry.vector("Incoming"), room)
    return ray.float("Is Hit"), ray.float("Hit Distance")


def see_through(color: Vector, through: Float | tuple[float, float, float]) -> Shader:
    """It adds this light, passes on so much of what lies behind, and casts no shadow."""
    clear = Node("ShaderNodeBsdfTransparent").shader()
    shown = Node("ShaderNodeEmission", color).shader()
    shown += Node("ShaderNodeBsdfTransparent", through).shader()
    return mix(shown, clear, Node("ShaderNodeLightPath").float("Is Shadow Ray"))


def card_surface() -> Shader:
    shares, moments = (Bands(*map(stored_in_shader, names)) for names in (_SHARES, _MOMENTS))
    reach = stored_in_shader(_REACH)
    is_hit, distance = next_surface(reach.x)
    opacity = mix(
        shares.total * reach.z, opacity_within(distance, shares, moments, reach.y), is_hit
    )
    return see_through(stored_in_shader(COLOR) * (opacity / shares.total), 1 - opacity)
