"""Water on a Principled surface."""

from typing import Annotated, NamedTuple

from .builder import (
    Color,
    Float,
    Node,
    Port,
    Vector,
    clamp,
    length,
    madd,
    maximum,
    minimum,
    mix,
    node_group,
    noise,
    normalize,
    smoothstep,
    vector_math,
)
from .channels import surface_number

WATER_ROUGHNESS = 0.03
SNOW_COLOR = (0.8, 0.82, 0.85)


class Surface(NamedTuple):
    base_color: Color
    roughness: Float
    metallic: Float
    transmission: Float
    normal: Vector


@node_group("Wet Surface")
def wet_surface(
    base_color: Annotated[Color, Port("When dry")],
    roughness: Annotated[Float, Port("When dry. Rough surfaces are taken to be porous", 0, 1, 0.5)],
    metallic: Annotated[Float, Port("Metals do not darken", 0, 1)],
    transmission: Annotated[Float, Port("Glass does not darken", 0, 1)],
    normal: Annotated[Vector, Port("When dry. Puddles flatten it")],
    meters_per_unit: Annotated[Float, Port("The scene's scale", 0, None, 1)],
) -> Surface:
    """Water fills the pores, then films the surface, then pools on level ground."""
    geometry = Node("ShaderNodeNewGeometry")
    smooth = geometry.vector("Normal")
    up = smooth.z
    wetness = surface_number("state.wetness") * smoothstep(-0.6, 0.0, up)  # undersides stay dry

    # After Lagarde (2013). Light that bounces inside the water also deepens the colour.
    porosity = clamp(roughness, 1 / 0.55, -0.25 / 0.55) * (1 - maximum(metallic, transmission))
    soaked = porosity * wetness
    deepened = vector_math("POWER", base_color, madd(soaked, 0.15, 1.0)).vector()
    color = deepened * mix(1.0, 0.55, soaked)

    patches = noise(geometry.vector("Position") * meters_per_unit, 0.45, 3.0, 0.55, dimensions=2)
    # From afar, rough ground is many facets, and must not turn into a mirror.
    near = 1 / madd(Node("ShaderNodeCameraData").float("View Distance"), meters_per_unit / 60, 1.0)
    level = smoothstep(0.994, 0.9993, up) * smoothstep(0.0, 0.05, surface_number("state.puddles"))
    puddle = level * clamp(madd(surface_number("state.puddles"), 0.17, 0.27) - patches, 30.0)
    film = smoothstep(0.35, 1.0, wetness) * madd(clamp(up), 0.35, 0.65)  # shine goes first
    wet_roughness = minimum(roughness, roughness * madd(patches, 0.6, 0.1))
    shine = mix(mix(roughness, wet_roughness, film * near), WATER_ROUGHNESS, puddle)

    snow = smoothstep(
        0.0, 0.25, surface_number("state.snow_cover") * 1.1 * smoothstep(0.3, 0.9, up) - patches
    )
    dry_normal = mix(smooth, normal, length(normal) > 0)
    return Surface(
        base_color=mix(color, SNOW_COLOR, snow),
        roughness=mix(shine, 0.7, snow),
        metallic=metallic * (1 - snow),
        transmission=transmission,
        normal=normalize(mix(dry_normal, (0.0, 0.0, 1.0), puddle * (1 - snow))),
    )
