"""Where water and snow lie on a surface. It is worked out once, for all of a material's shaders."""

from typing import Annotated, NamedTuple

from ....core.patterns import DEVIATIONS, as_texture, ground_patterns
from ...blender.channels import surface_number
from ...blender.images import look_up, table_image
from ...builder import (
    Bundle,
    Float,
    Node,
    Port,
    Vector,
    bundled,
    dot,
    linearstep,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    smoothstep,
    unbundled,
)
from ...precipitation.shelter import meters_per_unit, surface_shelter
from .drops import beads, gliding, rivulets, slope_chart
from .ripples import rain_rings, wind_ruffle, wind_slant
from .snow import settled_snow

OBJECT_SETTINGS = "wc_surface"  # a custom property: how dry, porosity + 1 or 0, puddles - 1
DRY_MASK = "wc_dry"  # a colour attribute
AOVS = ("wetness", "puddles", "snow")
GUESS = -1.0
_RELIEF_TILE_M, _GRAIN_TILE_M = 83.0, 6.1
_HALF_SHINE_M = 60.0  # from afar, rough ground is many facets, and must not turn into a mirror

DryMask = Annotated[Float, Port("1 keeps the surface dry", 0, 1)]
Porosity = Annotated[Float, Port("How much it darkens; -1 guesses from roughness", -1, 1, -1)]
Puddles = Annotated[Float, Port("Multiplies the puddles", 0, 4, 1)]


class Water(NamedTuple):
    """All 0 is dry."""

    soak: Float  # the pores are full
    film: Float  # water stands on the surface
    pool: Float
    snow: Float
    drops: Float
    drop_slope: Vector
    ripple_slope: Vector
    snow_slope: Vector
    grain: Float  # a noise round 0.5
    porosity: Float  # plus 1, or 0 to guess it


class Puddle(NamedTuple):
    pool: Float
    rim: Annotated[Float, Port("The dark, damp ground in and round the pool", 0, 1)]


def _mottle(tiles: Vector) -> Vector:
    """Like a Noise Texture, but with no loop for EEVEE to compile."""
    image = table_image("Ground", lambda: as_texture(ground_patterns()), precise=False)
    spread = 0.09 * DEVIATIONS
    return look_up(image, tiles, extension="REPEAT").vector() * spread + (0.5 - spread / 2)


@node_group("Puddle")
def puddle(
    fill: Annotated[Float, Port("1 after a long rain", 0)],
    hollow_m: Annotated[Float, Port("How deep the water could stand here")],
    up: Annotated[Float, Port("The normal's Z")],
    relief: Annotated[Float, Port("A broad noise, which stands in for hollows on flat ground")],
    grain: Annotated[Float, Port("A fine noise, which frays the shore")],
) -> Puddle:
    """Deep hollows fill first and dry last."""
    in_hollow_m = hollow_m - smoothstep(0.97, 0.9, up) - 0.004 / (fill * fill * 0.4 + 0.05)
    on_flat_m = (fill * 0.17 + 0.27 - relief) * 0.25 - smoothstep(0.9998, 0.99, up) * 0.2
    depth_m = (0.5 - grain) * 0.02 + maximum(in_hollow_m, on_flat_m)
    depth_m = depth_m - saturate(1.0 - fill * 12.0) * 0.1
    some = fill > 0.0
    return Puddle(saturate(depth_m * 220.0 + 0.3) * some, smoothstep(-0.02, -0.002, depth_m) * some)


@node_group("Weathering")
def weathering(
    dry_mask: DryMask,
    porosity: Porosity,
    puddles: Puddles,
    painted_wetness: Annotated[Float, Port("Wet here, whatever the weather", 0, 1)],
) -> Bundle:
    """The water and snow on this surface."""
    geometry, unit_m = Node("ShaderNodeNewGeometry"), meters_per_unit()
    position, normal = geometry.vector("Position"), geometry.vector("Normal")
    place, up, rain = position * unit_m, normal.z, surface_number("state.rain")
    own = Node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=OBJECT_SETTINGS)
    painted = Node("ShaderNodeAttribute", attribute_name=DRY_MASK).float("Fac")
    own_dry, own_porosity, own_puddles = (getattr(own.vector("Vector"), axis) for axis in "xyz")

    shelter = surface_shelter(position, normal, wind_slant(), unit_m)
    allowed = saturate(1 - maximum(painted, maximum(dry_mask, own_dry)))
    exposed = minimum(allowed, 1 - shelter.dry)
    facing = smoothstep(-0.1, 0.6, dot(normal, normalize((0.0, 0.0, 1.0) - wind_slant())))
    caught = (facing * 0.65 + 0.35) * smoothstep(-0.55, -0.1, up)  # undersides stay dry
    wetness = maximum(surface_number("state.wetness") * (exposed * caught), painted_wetness)

    relief = _mottle(place * (1 / _RELIEF_TILE_M)).x
    # Seen almost from above, one picture gives blotches on the ground and streaks on a wall.
    grain = _mottle((place.z * (0.1, 0.07, 0.0) + place) * (1 / _GRAIN_TILE_M)).y
    fill = surface_number("state.puddles") * (exposed * exposed * puddles * (own_puddles + 1))
    fill = maximum(fill, linearstep(0.6, 1.0, painted_wetness))
    pool, rim = puddle(fill, shelter.hollow_m, up, relief, grain)
    lingering = saturate(shelter.hollow_m * 25.0) * 1.2 + (1.0 - relief - grain) * 4.5
    level = wetness * ((1 - wetness) * lingering + 1.0)
    present = maximum(surface_number("state.wetness"), painted_wetness) > 0.0

    slope, raining = slope_chart(place, normal), saturate(rain * 40.0)
    time_s = surface_number("rain.time_s")
    landed = beads(slope.chart, wetness * 3.5)
    running = rain**0.5 * smoothstep(0.25, 0.6, wetness) * smoothstep(0.995, 0.95, up)
    runs = rivulets(slope.chart, running * 0.9, time_s)
    evenly = smoothstep(raining * 0.12 + 0.06, raining * 0.2 + 0.4, level)
    soak = maximum(maximum(evenly, landed.cover * raining), runs.cover) * present

    # Beads are the first thing to dry.
    beaded = maximum(raining, smoothstep(0.5, 0.9, level)) * (1 - runs.cover)
    tilt = landed.tilt * beaded + runs.tilt
    tilt = gliding(slope.chart, grain, time_s) * (running * saturate(up * 3.0)) + tilt
    distance_m = Node("ShaderNodeCameraData").float("View Distance") * unit_m
    near = present / (distance_m / _HALF_SHINE_M + 1.0)
    rings = rain_rings(place) * (exposed * smoothstep(0.9, 0.98, up))

    among_leaves = geometry.float("Backfacing") * shelter.canopy * allowed
    snow = settled_snow(
        surface_number("state.snow_cover"),
        exposed,
        among_leaves,
        up,
        shelter.height_m,
        distance_m,
        relief,
        grain,
    )
    return bundled(
        Water(
            soak=maximum(soak, rim),
            film=maximum(smoothstep(0.45, 0.95, level) * near, rim * 0.35),
            pool=pool,
            snow=snow.cover,
            drops=(landed.cover * beaded + runs.cover) * near,
            drop_slope=(slope.across * tilt.x + slope.uphill * tilt.y) * (near * near),
            ripple_slope=rings + wind_ruffle(place, mix(relief, grain, 0.3)),
            snow_slope=snow.slope,
            grain=grain,
            porosity=mix(porosity + 1, own_porosity, own_porosity > 0.0),
        )
    )


def write_passes(**shares: Float) -> None:
    """Never inside a zone, even through a group: Blender crashes on an AOV there."""
    for name, share in shares.items():
        Node("ShaderNodeOutputAOV", named={"Value": share}, aov_name=name)


@node_group("Weathering and Passes")
def weathering_and_passes(dry_mask: DryMask, porosity: Porosity, puddles: Puddles) -> Bundle:
    """The water and snow on this surface, also written to the AOVs."""
    weather = weathering(dry_mask, porosity, puddles)
    water = unbundled(Water, weather)
    write_passes(wetness=water.soak, puddles=water.pool, snow=water.snow)
    return weather
