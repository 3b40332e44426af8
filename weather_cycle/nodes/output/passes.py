"""The picture in parts: what materials write for that, and the compositor's two groups."""

from typing import NamedTuple, cast

from bpy.types import ShaderNodeRaycast

from ..blender.aovs import write_passes
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Node,
    Vector,
    feed,
    find_socket,
    node_group,
    rotate_z,
    vector_math,
)
from ..clouds.shadow import SHADE

SKY_MATTE = "sky_matte"
MATTES = (SKY_MATTE, "cloud_matte", "cloud_shadow")

_OVER_THE_ROOFS_M, _FARTHEST_SHEET_M = 150.0, 1e6


@node_group("Cloud Shadow Pass")
def cloud_shadow_pass() -> Float:
    """Writes the share of the direct light that clouds take from this point."""
    light = rotate_z(triple("lamps.shadow_direction"), -number("sky.north"))
    units_per_m = 1 / number("stage.meters_per_unit")
    start = light * (units_per_m * _OVER_THE_ROOFS_M) + Node("ShaderNodeNewGeometry").vector()
    ray = Node("ShaderNodeRaycast", start, light, units_per_m * _FARTHEST_SHEET_M)
    cast(ShaderNodeRaycast, ray.node).sample_attribute_items.new("FLOAT", SHADE)
    feed(find_socket(ray.node.inputs, SHADE), SHADE)
    write_passes(cloud_shadow=ray.float(SHADE))
    return ray.float(SHADE)


class Lights(NamedTuple):
    """Cycles' light groups."""

    sun: Color
    moon: Color
    sky: Color
    clouds: Color
    rain: Color
    haze: Color
    lightning: Color
    dusk: Color


class Parts(NamedTuple):
    """They add up to the picture."""

    visible_sky: Color
    sky_light: Color
    sun: Color
    moon: Color
    clouds: Color
    rain: Color
    haze: Color
    lightning: Color
    dusk_lamps: Color
    other: Color
    film_alpha: Float


class Split(NamedTuple):
    parts: Parts
    true_alpha: Float


def _total(colors: list[Vector]) -> Vector:
    return sum(colors[1:], colors[0])


@node_group("Split Weather")
def split_weather(
    image: Color,
    alpha: Float,
    environment: Color,
    sky_matte: Float,
    albedo: Color,
    normal: Vector,
    group: Lights,
) -> Split:
    """The picture in parts. What lights your scene is denoised; drops and bolts are left sharp."""

    def denoised(light: Vector) -> Vector:
        guides = {"Albedo": albedo, "Normal": normal}
        return Node("CompositorNodeDenoise", light, named=guides).vector()

    parts = [
        environment * alpha,
        denoised(vector_math("MAXIMUM", group.sky - environment, 0.0).vector()),
        *map(denoised, (group.sun, group.moon)),
        *(group.clouds, group.rain, group.haze, group.lightning),
        denoised(group.dusk),
    ]
    return Split(Parts._make([*parts, image - _total(parts), alpha]), alpha * (1 - sky_matte))


@node_group("Join Weather")
def join_weather(parts: Parts) -> Color:
    """Adds the parts up again. Grade any of them on its way here."""
    picture, kept = _total(list(parts[:-1])), {"Alpha": parts.film_alpha, "Type": "Replace Alpha"}
    return Node("CompositorNodeSetAlpha", picture, named=kept).vector()
