"""Turning particles into quads that face the camera. Lengths are metres.

A particle has the width and opacity that suit a frame 1280 pixels across. It is then drawn as wide
as the real pixels and the lens need, and its opacity is changed so that it gives the same light.
"""

from typing import Annotated

from ..blender.channels import number
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Vector,
    cross,
    floor,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    smoothstep,
    vector,
)
from ..builder.geometry import capture, index, keep, placed, store
from .view import camera_view, defocus_m, line_of_sight

OPACITY, CORNER, GLINT = "wc_opacity", "wc_corner", "wc_glint"

_LEAST_PIXELS = 1.4  # thinner streaks would sparkle
_FLOAT_STEPS = 2.4e-7  # of the distance from the origin: a narrower quad would collapse
_DEFOCUS_SHARE = 0.6  # Cycles blurs it again, and EEVEE only as much as what lies behind
_STILL_TRAIL_M = (1e-6, 2e-6, -1e-5)  # arbitrary: gives a particle at rest a direction
# One that is finer than a pixel stands for many more that are not drawn, so it fades slowly.
_WIDENING_FADE_POWER = 0.6
_FAINTEST = 0.006
_LENS_FADE_M = (0.2, 0.8)
_SOFT_REACH = 0.6  # from a streak's middle to its quad's edge, in its own widths and lengths
_LIFT_IN_WIDTHS, _WIDEST_LIFTED_M = 0.85, 0.1
_GLINT_SCATTER = 50.0  # arbitrary
_QUAD_CORNERS = 4


def _finest_m(place: Vector) -> Float:
    flat_m = number("stage.pixel_m")
    pixel_m = mix(length(line_of_sight(place)) * number("stage.pixel_angle"), flat_m, flat_m > 0.0)
    return pixel_m * _LEAST_PIXELS


def hairline_m(place: Vector) -> Float:
    """The thinnest line that a frame 1280 pixels across can draw there."""
    return _finest_m(place) * number("rain.frame_size")


@node_group("Streaks")
def streaks(
    particles: Geometry,
    place: Annotated[Vector, Port("Where it is when the shutter closes")],
    trail: Annotated[Vector, Port("How far it moved while the shutter was open")],
    diameter: Float,
    opacity: Float,
    luck: Annotated[Float, Port("Its own random number, by which faint ones merge", 0, 1, -1)],
    glints: Annotated[Float, Port("Radians of its wobble along the streak")],
    shown_here: Annotated[
        Float, Port("0 hides it. Only those that would be drawn are asked", 0, 1, 1)
    ],
) -> Geometry:
    """A quad for each particle. The streak is its own motion blur."""
    nominal = maximum(diameter, hairline_m(place))
    faded = opacity * (diameter / nominal) ** _WIDENING_FADE_POWER * number("look.rain_gain")
    faded *= smoothstep(*_LENS_FADE_M, length(line_of_sight(place)))
    merges = luck > -0.5
    faintest = mix(_FAINTEST, number("rain.faintest"), merges)
    is_drawn = faded > faintest * mix(1.0, luck, merges) + 1e-6
    known = (place, trail, diameter, nominal, maximum(faded, faintest), luck, glints)
    particles, (*traits, is_drawn) = capture(particles, (*known, is_drawn))
    particles = keep(keep(particles, is_drawn), shown_here)
    place, trail, diameter, nominal, faded, luck, glints = traits

    toward, unit_m, span = line_of_sight(place), number("stage.meters_per_unit"), length(trail)
    width = maximum(maximum(diameter, _finest_m(place)), length(camera_view().eye) * _FLOAT_STEPS)
    # Its soft edges reach past its ends, and must not show under the roof that it lands on.
    lift = (_SOFT_REACH - 0.5) * abs(trail.z) + _LIFT_IN_WIDTHS * minimum(width, _WIDEST_LIFTED_M)
    width = maximum(width, defocus_m(place) * _DEFOCUS_SHARE)
    shown = faded * (nominal * (span + nominal) / (width * (span + width)))
    side = normalize(cross(trail + _STILL_TRAIL_M, toward))
    along = trail + normalize(cross(toward, side)) * width
    fields = (
        (place + vector(0, 0, lift) - trail * 0.5) / unit_m,
        side * (width * _SOFT_REACH / unit_m),
        along * (_SOFT_REACH / unit_m),
        vector(saturate(shown), glints, luck),
    )
    particles, spans = capture(particles, fields)

    def of_particle(field: Vector) -> Vector:
        inputs = (particles, field, floor(index() / _QUAD_CORNERS))
        return Node("GeometryNodeSampleIndex", *inputs, data_type="FLOAT_VECTOR").vector()

    count = Node("GeometryNodeAttributeDomainSize", particles, component="POINTCLOUD").float()
    corner = Node("GeometryNodeInputPosition").vector()
    middle, across, lengthwise, look = map(of_particle, spans)
    shaped = store(quads(count), OPACITY, look.x)
    shaped = store(shaped, GLINT, look.y * (corner.y / 2 + look.z * _GLINT_SCATTER))
    return placed(shaped, middle + lengthwise * corner.y + across * corner.x)


def quads(count: Scalar) -> Geometry:
    """Squares from -1 to 1. A zero velocity keeps the engines from blurring between frames."""
    quad = Node("GeometryNodeMeshGrid", 2.0, 2.0, 2, 2).geometry()
    copies = Node(
        "GeometryNodeDuplicateElements", named={"Geometry": quad, "Amount": count}, domain="FACE"
    )
    marked = store(
        copies.geometry(), CORNER, Node("GeometryNodeInputPosition").vector(), "FLOAT_VECTOR"
    )
    return store(marked, "velocity", (0, 0, 0), "FLOAT_VECTOR")
