"""Where water and snow lie on a surface. It is worked out once, for all of a material's shaders."""

from typing import Annotated, NamedTuple

from ....core.needs import Need
from ....core.patterns import DEVIATIONS, as_texture, ground_patterns
from ...blender.aovs import write_passes
from ...blender.channels import surface_number
from ...blender.images import look_up, table_image
from ...blender.loop import surface_clock
from ...blender.needs import if_needed
from ...builder import (
    Bundle,
    Float,
    Node,
    Port,
    Scalar,
    Vector,
    bundled,
    gated,
    lerp,
    linearstep,
    maximum,
    minimum,
    mix,
    node_group,
    saturate,
    smoothstep,
    unbundled,
)
from ...precipitation.shelter import meters_per_unit
from .drops import beads, gliding, rivulets, slope_chart
from .footing import Footing, carried, object_settings, standing
from .ripples import rain_rings, wind_ruffle
from .snow import settled_snow, whitened

DRY_MASK = "wc_dry"  # a colour attribute
AOVS = ("wetness", "puddles", "snow")
GUESS = -1.0
_MOTTLE_DEVIATION = 0.09

DryMask = Annotated[Float, Port("1 keeps the surface dry", 0, 1)]
Porosity = Annotated[Float, Port("How much it darkens; -1 guesses from roughness", -1, 1, -1)]
Puddles = Annotated[Float, Port("Multiplies the puddles", 0, 4, 1)]
Glass = Annotated[Float, Port("1 shows the water on its far side too", 0, 1)]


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


def mottle(tiles: Vector) -> Vector:
    """Like a Noise Texture, but with no loop for EEVEE to compile."""
    image = table_image("Ground", lambda: as_texture(ground_patterns()), precise=False)
    spread = _MOTTLE_DEVIATION * DEVIATIONS
    return look_up(image, tiles, extension="REPEAT").vector() * spread + (0.5 - spread / 2)


_FIRST_HOLLOW_M, _HOLLOW_FILL_RATE = 0.08, 8.0  # hollows this deep hold water at once
_HOLLOW_STEEP_UP, _FLAT_STEEP_UP = (0.97, 0.9), (0.9998, 0.99)  # in the normal's Z
_WATER_TABLE = (0.27, 0.44)  # in the relief, from empty to full
_RELIEF_DEPTH_M, _GRAIN_DEPTH_M = 0.25, 0.02  # for each unit of noise
_RUN_OFF_M = 0.2  # lost on a slope
_DRAINED_M, _DRAINS_BELOW_FILL = 0.1, 1 / 12
_POOL_AT_SHORE, _POOL_PER_M = 0.3, 220.0
_RIM_DEPTH_M = (-0.02, -0.002)


@node_group("Puddle")
def puddle(
    fill: Annotated[Float, Port("1 after a long rain", 0)],
    hollow_m: Annotated[Float, Port("How deep the water could stand here")],
    up: Annotated[Float, Port("The normal's Z")],
    relief: Annotated[Float, Port("A broad noise, which stands in for hollows on flat ground")],
    grain: Annotated[Float, Port("A fine noise, which frays the shore")],
) -> Puddle:
    """Deep hollows fill first and dry last."""
    shallowest_m = _FIRST_HOLLOW_M / (1 + _HOLLOW_FILL_RATE * (fill * fill))
    in_hollow_m = hollow_m - smoothstep(*_HOLLOW_STEEP_UP, up) - shallowest_m
    run_off_m = _RUN_OFF_M * smoothstep(*_FLAT_STEEP_UP, up)
    on_flat_m = _RELIEF_DEPTH_M * (lerp(*_WATER_TABLE, fill) - relief) - run_off_m
    depth_m = maximum(in_hollow_m, on_flat_m) + _GRAIN_DEPTH_M * (0.5 - grain)
    depth_m -= _DRAINED_M * saturate(1 - fill / _DRAINS_BELOW_FILL)
    has_water = fill > 0.0
    return Puddle(
        pool=saturate(_POOL_AT_SHORE + _POOL_PER_M * depth_m) * has_water,
        rim=smoothstep(*_RIM_DEPTH_M, depth_m) * has_water,
    )


_RELIEF_TILE_M, _GRAIN_TILE_M = 83.0, 6.1
# Seen almost from above, one picture gives blotches on the ground and streaks on a wall.
_GRAIN_SHEAR = (0.1, 0.07, 0.0)
_DAMP_HOLLOW_M, _HOLLOW_LINGERING, _MOTTLE_LINGERING = 0.04, 1.2, 4.5  # what dries last
_RAINING_FROM = 0.025
_BEADS_PER_WETNESS, _MOST_LANES = 3.5, 0.75
_BEAD_CROWDING, _CROWDING_GRAIN = (0.4, 1.1), (0.38, 0.58)
_HALF_SHINE_M = 60.0  # from afar, rough ground is many facets, and must not turn into a mirror
_RIM_FILM = 0.35
_FAR_SIDE_BULGE = -0.35  # on both faces of a pane alike, drops would undo each other
_RUFFLE_GRAIN, _ICE_UNEVENNESS = 0.3, 0.25

# In the normal's Z.
_UNDERSIDE_UP, _RUNS_OFF_UP, _RINGS_UP = (-0.55, -0.1), (0.995, 0.95), (0.9, 0.98)
_GLIDES_FROM_UP = 1 / 3

# In wetness.
_SOAK_STARTS, _SOAK_ENDS = (0.06, 0.18), (0.4, 0.6)  # each while drying, and in rain
_RUNNING_WETNESS, _FILM_WETNESS, _BEADED_WETNESS = (0.25, 0.6), (0.45, 0.95), (0.5, 0.9)
_PAINTED_PUDDLES = (0.6, 1.0)


def _leaves_glass() -> Float:
    is_within = Node("ShaderNodeLightPath").float("Is Transmission Ray")
    return is_within * Node("ShaderNodeNewGeometry").float("Backfacing")


def _water(
    footing: Footing,
    dry_mask: Float,
    porosity: Float,
    puddles: Float,
    glass: Float,
    painted_wetness: Scalar,
) -> Bundle:
    (_, place, normal), shelter = footing.rest, footing.cover
    up, rain, ice = normal.z, surface_number("state.rain"), surface_number("state.ice")
    painted = Node("ShaderNodeAttribute", attribute_name=DRY_MASK).float("Fac")
    own = object_settings().vector("Vector")
    own_dry, own_porosity, own_puddles = own.x, own.y, own.z

    allowed = saturate(1 - maximum(painted, maximum(dry_mask, own_dry)))
    exposed = minimum(allowed, 1 - shelter.dry)
    caught = footing.caught * smoothstep(*_UNDERSIDE_UP, up)
    wetness = maximum(surface_number("state.wetness") * (exposed * caught), painted_wetness)

    relief = mottle(place / _RELIEF_TILE_M).x
    fine = mottle((place.z * _GRAIN_SHEAR + place) / _GRAIN_TILE_M)
    grain, clusters = fine.y, fine.x
    fill = surface_number("state.puddles") * (exposed * exposed * puddles * (own_puddles + 1))
    fill = maximum(fill, linearstep(*_PAINTED_PUDDLES, painted_wetness)) * (1 - footing.is_behind)
    pool, rim = puddle(fill, shelter.hollow_m, up, relief, grain)
    in_hollow = saturate(shelter.hollow_m / _DAMP_HOLLOW_M)
    lingering = _HOLLOW_LINGERING * in_hollow + _MOTTLE_LINGERING * (1 - relief - grain)
    level = wetness * (1 + (1 - wetness) * lingering)
    present = maximum(surface_number("state.wetness"), painted_wetness) > 0.0

    flow, clock, raining = footing.flow, surface_clock(), saturate(rain / _RAINING_FROM)
    slope = slope_chart(flow.place, flow.normal)
    running = rain**0.5 * smoothstep(*_RUNNING_WETNESS, wetness) * footing.running
    running *= smoothstep(*_RUNS_OFF_UP, flow.normal.z)
    runs = if_needed(Need.RAIN, rivulets(slope.chart, _MOST_LANES * running, *clock))
    crowding = lerp(*_BEAD_CROWDING, smoothstep(*_CROWDING_GRAIN, clusters)) * (1 - runs.swept)
    landed = beads(place, normal, minimum(_BEADS_PER_WETNESS * wetness, 1.0) * crowding)
    evenly = smoothstep(lerp(*_SOAK_STARTS, raining), lerp(*_SOAK_ENDS, raining), level)
    soak = maximum(maximum(evenly, landed.cover * raining), runs.cover) * present

    # Beads are the first thing to dry.
    beaded = maximum(raining, smoothstep(*_BEADED_WETNESS, level)) * (1 - runs.cover)
    tilt = runs.tilt + gliding(slope.chart, grain, *clock) * (
        running * saturate(up / _GLIDES_FROM_UP)
    )
    drop_slope = if_needed(Need.RAIN, flow.to_world(slope.across * tilt.x + slope.uphill * tilt.y))
    drop_slope += footing.rest.to_world(landed.slope) * beaded
    drop_slope *= 1 + gated(_leaves_glass() * (_FAR_SIDE_BULGE - 1), glass)
    distance_m = Node("ShaderNodeCameraData").float("View Distance") * meters_per_unit()
    near = present / (1 + distance_m / _HALF_SHINE_M)
    rings = rain_rings(place) * (minimum(allowed, footing.in_rain) * smoothstep(*_RINGS_UP, up))
    ripples = if_needed(Need.RAIN, rings) + wind_ruffle(place, mix(relief, grain, _RUFFLE_GRAIN))

    among_leaves = Node("ShaderNodeNewGeometry").float("Backfacing") * shelter.canopy * allowed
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
    cold = (surface_number("state.frost") * exposed, ice * pool, surface_number("state.slush"))
    white = if_needed(Need.COLD, whitened(snow.cover, *cold, up, shelter.height_m, grain))
    snow_slope, ice = if_needed(Need.COLD, snow.slope), if_needed(Need.COLD, ice)
    return bundled(
        Water(
            soak=maximum(soak, rim),
            film=maximum(smoothstep(*_FILM_WETNESS, level) * near, _RIM_FILM * rim),
            pool=pool,
            snow=white,
            drops=(landed.cover * beaded + runs.cover) * near,
            drop_slope=drop_slope * (near * near),
            ripple_slope=ripples * (1 - ice) + snow_slope * (ice * _ICE_UNEVENNESS),
            snow_slope=snow_slope,
            grain=grain,
            porosity=mix(porosity + 1, own_porosity, own_porosity > 0.0),
        )
    )


@node_group("Weathering")
def weathering(
    dry_mask: DryMask,
    porosity: Porosity,
    puddles: Puddles,
    painted_wetness: Annotated[Float, Port("Wet here, whatever the weather", 0, 1)],
    glass: Glass,
) -> Bundle:
    """The water and snow on this surface."""
    return _water(standing(glass), dry_mask, porosity, puddles, glass, painted_wetness)


def _with_passes(weather: Bundle) -> Bundle:
    weather = if_needed(Need.GROUND, weather)
    water = unbundled(Water, weather)
    write_passes(wetness=water.soak, puddles=water.pool, snow=water.snow)
    return weather


@node_group("Weathering and Passes")
def weathering_and_passes(
    dry_mask: DryMask, porosity: Porosity, puddles: Puddles, glass: Glass
) -> Bundle:
    """The water and snow on this surface, also written to the AOVs."""
    return _with_passes(weathering(dry_mask, porosity, puddles, glass=glass))


@node_group("Weathering on the Move")
def weathering_on_the_move(
    dry_mask: DryMask, porosity: Porosity, puddles: Puddles, glass: Glass
) -> Bundle:
    """The same for a material of something that moves, and takes its water and snow along."""
    return _with_passes(_water(carried(glass), dry_mask, porosity, puddles, glass, 0.0))
