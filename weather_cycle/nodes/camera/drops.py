"""Drops on the lens. Each is a function of its cell and the time, so any frame stands alone."""

from typing import Annotated, NamedTuple

from ...core.camera.lens_rain import LONGEST_LIFE_S, MOMENT_S
from ...core.scene.stage import MOMENTS
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Vector,
    exp,
    floor,
    fract,
    length,
    lerp,
    maximum,
    minimum,
    mix,
    node_group,
    saturate,
    scalar_math,
    sin,
    smoothstep,
    sqrt,
    vector,
    vector_math,
)
from .frame import EXTENDED, alpha_of, blurred, pixels_per_unit, place_in_scaled, scaled, with_alpha
from .inputs import number

Place = Annotated[Vector, Port("On the glass, in half frames")]
Spacing = Annotated[Float, Port("Between drops, in half frames", 0)]


class Water(NamedTuple):
    cover: Annotated[Float, Port("1 under water", 0, 1)]
    slope: Annotated[Vector, Port("Of the water's surface, outward from a drop's middle")]


class Landing(NamedTuple):
    landed: Annotated[Float, Port("1 if rain struck the lens then", 0, 1)]
    age_s: Float
    random: Annotated[Vector, Port("Three random numbers of this drop's own")]


def _white_noise(cell: Vector, seed: Float) -> Node:
    return Node("ShaderNodeTexWhiteNoise", cell, seed, noise_dimensions="4D")


_DROP_SEED = 0.5  # arbitrary: a drop's random numbers must differ from its cell's
_LANDING_EDGE = (0.0, 0.03)  # of the rain beyond what the drop needs
_MOMENTS_PER_CHANNEL = 4
_BEAD_EDGE_RADII = (1.0, 0.85)


@node_group("Lens Landing")
def landing(cell: Vector, life_s: Float) -> Landing:
    """Each cell has one chance of a drop in each lifetime, by the rain of that moment."""
    time_s, seed = number("lens.time_s"), number("lens.seed")
    lives = time_s / life_s + _white_noise(cell, seed).float()
    age_s = fract(lives) * life_s
    random = _white_noise(cell + vector(0, 0, floor(lives)), seed + _DROP_SEED).vector("Color")
    moment = scalar_math("FLOORED_MODULO", floor((time_s - age_s) / MOMENT_S), MOMENTS)
    hits = number("lens.hits_0")
    for n in range(1, MOMENTS):
        channel, part = divmod(n, _MOMENTS_PER_CHANNEL)
        hits = mix(hits, number(f"lens.hits_{channel}", part), moment - (n - 1))
    # The noise's Value repeats its red, so the chance takes a throw of its own.
    chance = _white_noise(random, seed).float()
    return Landing(smoothstep(*_LANDING_EDGE, hits - chance), age_s, random)


def _bead(offset: Vector, radius: Float) -> Water:
    within = offset / maximum(radius, 1e-6)
    cover = smoothstep(*_BEAD_EDGE_RADII, length(within))
    return Water(cover, within * cover)


_RESTING_RADIUS_CELLS = (0.13, 0.3)
_RESTING_LIFE_S = (0.55 * LONGEST_LIFE_S, LONGEST_LIFE_S)  # the larger last longer
_CELL_MARGIN_RADII = 1.3  # room for the splash
_SPLASH_SWELLING, _SPLASH_DECAY_PER_S = 0.25, 12
_WIDTH_OVER_HEIGHT = 0.9  # a drop sags
_DRYING_FADE = (0.0, 0.35)  # of the water that is left
_IRIS_RADIUS = 0.05  # in half frames; a smaller drop blocks only part of it
_LEAST_BLOCKED = 0.3


@node_group("Resting Lens Drops")
def resting(at: Place, spacing: Spacing) -> Water:
    """They land with a splash, draw together, and shrink as they dry."""
    grid = at / spacing
    cell = vector_math("FLOOR", grid).vector()
    drop = landing(cell + vector(0, 0, spacing), LONGEST_LIFE_S)
    size = drop.random.z
    full_radius = lerp(*_RESTING_RADIUS_CELLS, size * size)
    middle = 0.5 + (drop.random - 0.5) * (1 - 2 * _CELL_MARGIN_RADII * full_radius)
    left = saturate(1 - drop.age_s / lerp(*_RESTING_LIFE_S, size))
    splash = 1 + _SPLASH_SWELLING * exp(-_SPLASH_DECAY_PER_S * drop.age_s)
    radius = full_radius * splash * sqrt(left) * drop.landed  # its area shrinks steadily
    bead = _bead((grid - cell - middle) * (1.0, _WIDTH_OVER_HEIGHT, 0.0), radius)
    thickness = smoothstep(*_DRYING_FADE, left)
    blocked = saturate(lerp(_LEAST_BLOCKED, 1, full_radius * spacing / _IRIS_RADIUS))
    return Water(bead.cover * thickness * blocked, bead.slope * thickness)


class _Meander(NamedTuple):
    radians_per_half_frame: float
    swing_lanes: float

    def at(self, height: Float, throw: Float) -> Float:
        return self.swing_lanes * sin(self.radians_per_half_frame * height + _PHASE_SEED * throw)


# Lengths are half frames, unless they are in lanes.
_RUN_S, _RUN_FADE_S = 5.0, 1.0
_RUN_SEED, _PHASE_SEED = 0.5, 40  # arbitrary: they keep one drop unlike another
_START_HEIGHT, _START_IN_LANE = (-0.25, 0.65), (0.35, 0.65)
_CLING_S = (0.3, 1.5)
_SLIP_PER_S, _SLIP_ACCELERATION_PER_S2 = (0.08, 0.23), 0.2
_FITS_RAD_PER_S, _FITFULNESS = 7, 0.8  # at 1 it would come to a stop between them
_BENDS, _WIGGLES = _Meander(9, 0.07), _Meander(23, 0.03)
_RUNNING_RADIUS_LANES, _RUNNING_COVER = (0.14, 0.21), 0.85
_TAIL_GROWTH_S, _TAIL_NARROWING = (0.0, 0.7), 0.45  # of its width over its height
_TRAIL_FROM_HEAD, _TRAIL_FROM_TOP, _TRAIL_TAPER = (0.0, 0.02), (0.0, 0.05), 2
_TRAIL_WIDTH, _TRAIL_COVER, _TRAIL_SLOPE = 0.55, 0.7, 0.4  # against the head's


@node_group("Running Lens Drops")
def running(at: Place, spacing: Spacing) -> Water:
    """Heavy ones cling, then slip down in fits and starts, and leave a thin trail."""
    lane = floor(at.x / spacing)
    drop = landing(vector(lane, _RUN_SEED, spacing), _RUN_S)
    random = drop.random
    slip_s = maximum(drop.age_s - lerp(*_CLING_S, random.x), 0)
    fitful_s = slip_s - _FITFULNESS / _FITS_RAD_PER_S * sin(_FITS_RAD_PER_S * slip_s)
    mean_speed = lerp(*_SLIP_PER_S, random.z) + _SLIP_ACCELERATION_PER_S2 / 2 * fitful_s
    top = lerp(*_START_HEIGHT, random.y)
    height = top - mean_speed * fitful_s
    wander = _BENDS.at(at.y, random.x) + _WIGGLES.at(at.y, random.z)
    across = at.x - spacing * (lane + wander + lerp(*_START_IN_LANE, random.x))
    above = at.y - height

    fading = drop.landed * smoothstep(_RUN_S, _RUN_S - _RUN_FADE_S, drop.age_s)
    radius = spacing * lerp(*_RUNNING_RADIUS_LANES, random.z) * fading
    tail = smoothstep(*_TAIL_GROWTH_S, slip_s) * (above > 0)
    head = _bead(vector(across, above * (_WIDTH_OVER_HEIGHT - _TAIL_NARROWING * tail), 0), radius)
    passed = smoothstep(*_TRAIL_FROM_HEAD, above) * smoothstep(*_TRAIL_FROM_TOP, top - at.y)
    taper = passed * exp(-_TRAIL_TAPER * abs(above))
    trail = _bead(vector(across, 0, 0), _TRAIL_WIDTH * radius * taper)
    shown = _TRAIL_COVER * (1 - head.cover)
    return Water(
        _RUNNING_COVER * (head.cover + trail.cover * shown),
        head.slope + trail.slope * (_TRAIL_SLOPE * shown),
    )


# Lengths are half frames, unless they are in pixels.
_DEFOCUS, _WORKING_BLUR_PX, _DRY_SIDE_PX = 0.022, 6.0, 16.0
_LARGE_SPACING, _SMALL_SPACING, _RUNNING_SPACING = 0.3, 0.125, 0.26
_SMALL_DROP_SEED = (0.37, 0.11, 0.0)  # arbitrary: the two grids must not line up
_GRIME_NOISE, _GRIME_WARP = {"Scale": 11.0, "Detail": 1.0}, (0.035, 0.035, 0.0)
_FIELD_OF_VIEW = 0.42  # of a drop, to either side
_BEND_AT_MIDDLE, _EXTRA_BEND_AT_RIM = 0.5, 0.7
# Every drop sees much the same wide view, so those over the ground show some sky.
_PULL_TO_MIDDLE, _PULL_WITH_COVER = 0.3, (0.0, 0.4)
_RIM_DARKENING, _RIM_SLOPES = 0.2, (0.6, 0.95)  # the rim reflects light back out


@node_group("Lens Drops")
def lens_drops(image: Color) -> Color:
    """Each drop shows the scene upside down, and is too near to be in focus."""
    size, alpha = number("look.lens_drop_size"), alpha_of(image)
    defocus_px = pixels_per_unit(image) * size * _DEFOCUS
    # What is this soft needs few pixels. A dry lens gets next to none, and so costs little.
    scale = minimum(_WORKING_BLUR_PX / defocus_px, 1.0)
    scale = mix(_DRY_SIDE_PX / pixels_per_unit(image), scale, number("lens.wet"))
    view = scaled(blurred(image, defocus_px), scale)

    at = place_in_scaled(view) / size
    grime = Node("ShaderNodeTexNoise", at, named=_GRIME_NOISE, noise_dimensions="2D")
    at += _GRIME_WARP * (grime.vector("Color") - 0.5)  # no outline is a circle
    cover, slope = resting(at, _LARGE_SPACING)
    for layer in (resting(at + _SMALL_DROP_SEED, _SMALL_SPACING), running(at, _RUNNING_SPACING)):
        slope = mix(slope, layer.slope, layer.cover / (cover + layer.cover))
        cover = maximum(cover, layer.cover)

    steep = length(slope)
    refraction = _FIELD_OF_VIEW * (_BEND_AT_MIDDLE + _EXTRA_BEND_AT_RIM * (steep * steep))
    inward = place_in_scaled(view) * (_PULL_TO_MIDDLE * smoothstep(*_PULL_WITH_COVER, cover))
    bend_px = (slope * refraction + inward) * (pixels_per_unit(image) * scale)
    seen = Node("CompositorNodeDisplace", view, bend_px, named=EXTENDED).vector()
    rim = 1 - _RIM_DARKENING * smoothstep(*_RIM_SLOPES, steep)
    water = with_alpha(seen * (cover * rim), cover * alpha_of(seen))
    water = scaled(blurred(water, defocus_px * scale), 1 / scale)
    # A node takes its size from its first input, which must therefore be the full picture's.
    return with_alpha(image * (1 - alpha_of(water)) + alpha * water, alpha)
