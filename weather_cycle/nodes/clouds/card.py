"""Cloud that stands among the scene: a card that faces the camera, with a vertex for each ray.

Geometry Nodes march once a frame. For each sample the card's material then asks how far it is to
the next surface, and shows as much of the cloud as lies in front of that.
"""

from typing import Annotated, NamedTuple, cast

from bpy.types import ShaderNodeRaycast

from ..blender.working_space import in_working_space
from ..builder import (
    Color,
    Float,
    Geometry,
    Node,
    Port,
    Shader,
    Vector,
    feed,
    find_socket,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    target_engine,
    vector,
)
from ..builder.geometry import instanced_at, keep, placed, statistic, store, stored_in_shader
from ..precipitation.shelter import indoors
from .camera_rays import Rays, active_camera, units_per_km
from .depth_bands import Bands, opacity_within

COLOR = "wc_cloud_color"

_SHARES, _MOMENTS = ("wc_front_shares", "wc_back_shares"), ("wc_front_moments", "wc_back_moments")
_REACH = "wc_reach"  # to the end of the view, the softness, and whether it is drawn over the sky
_PASSABLE, _MOST_PASSED, _JUST_PAST = "wc_passable", 5, 2e-4
_FAINTEST = 1e-3
_NEAREST_KM, _OF_CLIP_START = 0.003, 3.0
_OF_THE_ROOM, _SHORT_OF_PLATE, _SHORT_OF_THE_BACK = 0.99, 0.998, 0.95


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
    reach = vector(rays.room * _SHORT_OF_PLATE - distance, softness_km * units_per_km(), over_sky)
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


def passable(geometry: Geometry) -> Geometry:
    """Marked as no part of the scene, for `next_surface`."""
    return store(geometry, _PASSABLE, 1.0)


def next_surface(room: Float) -> tuple[Float, Float]:
    """Whether the ray goes on to one within the camera's view, and how far off that is."""
    geometry = Node("ShaderNodeNewGeometry")
    start, view = geometry.vector("Position"), -geometry.vector("Incoming")
    if target_engine() != "CYCLES":
        ray = Node("ShaderNodeRaycast", start, view, room)
        # The back of its depth buffer counts as a hit.
        return ray.float("Hit Distance") < room * _SHORT_OF_THE_BACK, ray.float("Hit Distance")
    # Cycles 5.2 stops at what is hidden from raycasts, so the ray is sent on from each of ours.
    step = (Node("ShaderNodeCameraData").float("View Distance") + length(start)) * _JUST_PAST
    distance, left = step, room
    for _ in range(_MOST_PASSED):
        ray = Node("ShaderNodeRaycast", view * distance + start, view, left)
        cast(ShaderNodeRaycast, ray.node).sample_attribute_items.new("FLOAT", _PASSABLE)
        feed(find_socket(ray.node.inputs, _PASSABLE), _PASSABLE)
        distance = (distance + ray.float("Hit Distance")) * (1 + _JUST_PAST) + step
        left = maximum(room - distance, 0) * ray.float(_PASSABLE)
    distance += left
    return distance < room, distance - step * 2


def see_through(color: Vector, through: Float | tuple[float, float, float]) -> Shader:
    """It adds this light, passes on so much of what lies behind, and casts no shadow."""
    clear = Node("ShaderNodeBsdfTransparent").shader()
    shown = Node("ShaderNodeEmission", in_working_space(color)).shader()
    shown += Node("ShaderNodeBsdfTransparent", through).shader()
    return mix(shown, clear, Node("ShaderNodeLightPath").float("Is Shadow Ray"))


def _in_front() -> tuple[Vector, Float]:
    """The light of the cloud before the next surface, and its opacity."""
    shares, moments = (Bands(*map(stored_in_shader, names)) for names in (_SHARES, _MOMENTS))
    reach = stored_in_shader(_REACH)
    is_hit, distance = next_surface(reach.x)
    within = opacity_within(distance, shares, moments, reach.y)
    geometry = Node("ShaderNodeNewGeometry")
    start = geometry.vector("Position")
    within *= 1 - indoors(start, start - geometry.vector("Incoming") * distance)
    opacity = mix(shares.total * reach.z, within, is_hit)
    return stored_in_shader(COLOR) * (opacity / shares.total), opacity


def card_surface() -> Shader:
    light, opacity = _in_front()
    return see_through(light, 1 - opacity)


def glowing_surface() -> Shader:
    """It only adds light, so depth and mattes know nothing of it."""
    return see_through(_in_front()[0], (1.0, 1.0, 1.0))
