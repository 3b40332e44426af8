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
from .frame import EXTENDED, alpha_of, blurred, pixels_per_unit, place, scaled, with_alpha
from .inputs import number

Place = Annotated[Vector, Port("On the glass, in half frames")]
Spacing = Annotated[Float, Port("Between drops, in half frames", 0)]

_RUN_S = 5.0
_FIELD_OF_VIEW = 0.42  # of a drop, in half frames to either side
_IRIS = 0.05  # a drop with a smaller radius blocks only part of it
_DEFOCUS = 0.022
_WORKING_BLUR_PX = 6.0
_DRY_SIDE_PX = 16.0


class Water(NamedTuple):
    cover: Annotated[Float, Port("1 under water", 0, 1)]
    slope: Annotated[Vector, Port("Of the water's surface, outward from a drop's middle")]


class Landing(NamedTuple):
    landed: Annotated[Float, Port("1 if rain struck the lens then", 0, 1)]
    age_s: Float
    dice: Annotated[Vector, Port("Three random numbers of this drop's own")]


def _dice(cell: Vector, salt: Float) -> Node:
    return Node("ShaderNodeTexWhiteNoise", cell, salt, noise_dimensions="4D")


@node_group("Lens Landing")
def landing(cell: Vector, life_s: Float) -> Landing:
    """Each cell has one chance of a drop in each lifetime, by the rain of that moment."""
    time_s, seed = number("lens.time_s"), number("lens.seed")
    lives = time_s / life_s + _dice(cell, seed).float()
    age_s = fract(lives) * life_s
    dice = _dice(cell + vector(0, 0, floor(lives)), seed + 0.5)
    moment = scalar_math("FLOORED_MODULO", floor((time_s - age_s) / MOMENT_S), MOMENTS)
    hits = number("lens.hits_0")
    for n in range(1, MOMENTS):
        hits = mix(hits, number(f"lens.hits_{n // 4}", n % 4), moment - (n - 1))
    # The noise's Value repeats its red, so the chance takes a throw of its own.
    chance = _dice(dice.vector("Color"), seed).float()
    return Landing(smoothstep(0.0, 0.03, hits - chance), age_s, dice.vector("Color"))


def _bead(offset: Vector, radius: Float) -> Water:
    within = offset / maximum(radius, 1e-6)
    cover = smoothstep(1.0, 0.85, length(within))
    return Water(cover, within * cover)


@node_group("Resting Lens Drops")
def resting(at: Place, spacing: Spacing) -> Water:
    """They land with a splash, draw together, and shrink as they dry."""
    grid = at / spacing
    cell = vector_math("FLOOR", grid).vector()
    drop = landing(cell + vector(0, 0, spacing), LONGEST_LIFE_S)
    full = drop.dice.z * drop.dice.z * 0.17 + 0.13
    middle = (drop.dice - 0.5) * (1 - 2.6 * full) + 0.5
    left = saturate(drop.age_s / (drop.dice.z * 0.45 + 0.55) * (-1 / LONGEST_LIFE_S) + 1)
    splash = exp(drop.age_s * -12) * 0.25 + 1
    radius = full * splash * sqrt(left) * drop.landed  # its area shrinks steadily
    bead = _bead((grid - cell - middle) * (1.0, 0.9, 0.0), radius)
    thin = smoothstep(0.0, 0.35, left)
    return Water(
        bead.cover * thin * saturate(full * spacing * (0.7 / _IRIS) + 0.3), bead.slope * thin
    )


@node_group("Running Lens Drops")
def running(at: Place, spacing: Spacing) -> Water:
    """Heavy ones cling, then slip down in fits and starts, and leave a thin trail."""
    lane = floor(at.x / spacing)
    drop = landing(vector(lane, 0.5, spacing), _RUN_S)
    dice = drop.dice
    slip_s = maximum(drop.age_s - (dice.x * 1.2 + 0.3), 0)
    fitful_s = slip_s - sin(slip_s * 7) * (0.8 / 7)
    top = dice.y * 0.9 - 0.25
    height = top - fitful_s * (fitful_s * 0.1 + (dice.z * 0.15 + 0.08))
    wander = sin(at.y * 9 + dice.x * 40) * 0.07 + sin(at.y * 23 + dice.z * 40) * 0.03
    across = at.x - (lane + wander + (dice.x * 0.3 + 0.35)) * spacing
    above = at.y - height
    fading = drop.landed * smoothstep(_RUN_S, _RUN_S - 1.0, drop.age_s)
    radius = spacing * (dice.z * 0.07 + 0.14) * fading
    tail = 0.9 - smoothstep(0.0, 0.7, slip_s) * (above > 0) * 0.45
    head = _bead(vector(across, above * tail, 0), radius)
    behind = smoothstep(0.0, 0.02, above) * smoothstep(0.0, 0.05, top - at.y) * exp(-2 * abs(above))
    trail = _bead(vector(across, 0, 0), radius * 0.55 * behind)
    shown = (1 - head.cover) * 0.7
    return Water(
        (trail.cover * shown + head.cover) * 0.85, trail.slope * (shown * 0.4) + head.slope
    )


@node_group("Lens Drops")
def lens_drops(image: Color) -> Color:
    """Each drop shows the scene upside down, and is too near to be in focus."""
    size, alpha = number("look.lens_drop_size"), alpha_of(image)
    defocus_px = pixels_per_unit(image) * size * _DEFOCUS
    # What is this soft needs few pixels. A dry lens gets next to none, and so costs little.
    scale = minimum(_WORKING_BLUR_PX / defocus_px, 1.0)
    scale = mix(_DRY_SIDE_PX / pixels_per_unit(image), scale, number("lens.wet"))
    view = scaled(blurred(image, defocus_px), scale)

    at = place(view) / size
    grime = Node("ShaderNodeTexNoise", at, 11.0, 1.0, noise_dimensions="2D").vector("Color")
    at = (grime - 0.5) * (0.035, 0.035, 0.0) + at  # no outline is a circle
    layers = [resting(at, 0.3), resting(at + (0.37, 0.11, 0.0), 0.125), running(at, 0.26)]
    cover, slope = layers[0]
    for layer in layers[1:]:
        slope = mix(slope, layer.slope, layer.cover / (cover + layer.cover))
        cover = maximum(cover, layer.cover)

    steep = length(slope)
    # Every drop sees much the same wide view, so those over the ground show some sky.
    inward = place(view) * (0.3 * smoothstep(0.0, 0.4, cover))
    bend = slope * (_FIELD_OF_VIEW * (steep * steep * 0.7 + 0.5)) + inward
    bend_px = bend * (pixels_per_unit(image) * scale)
    seen = Node("CompositorNodeDisplace", view, bend_px, named=EXTENDED).vector()
    rim = 1.0 - smoothstep(0.6, 0.95, steep) * 0.2  # reflects light back out
    water = with_alpha(seen * (cover * rim), cover * alpha_of(seen))
    water = scaled(blurred(water, defocus_px * scale), 1 / scale)
    # A node takes its size from its first input, which must therefore be the full picture's.
    return with_alpha(image * (1 - alpha_of(water)) + alpha * water, alpha)
