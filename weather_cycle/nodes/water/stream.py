"""A stream's surface: a ribbon along a curve, white where it is steep or meets a rock."""

from typing import Annotated

from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    linearstep,
    maximum,
    minimum,
    mix,
    node_group,
    noise,
    saturate,
    smoothstep,
    vector,
)
from ..builder.geometry import capture, index, placed, store
from ..wind.sway.space import position
from .field import (
    DOWN,
    UP,
    Material,
    Surroundings,
    UnitM,
    blurred,
    cast,
    face_normal,
    finished,
    land_of,
    smooth,
    with_shore,
)
from .marks import FLOW, HEADING, SHEET, marked
from .ribbons import along, resampled, sideways, spline_length, summed, swept, tangent, traced

GROUND_WITHIN_M = 15.0
_ROWS = 41
_MOST_STEPS = 3000
_WAKE_M = 1.6
_FILM_M = 0.08  # how deep it runs with no banks


@node_group("Stream Course")
def _course(
    curves: Geometry, land: Geometry, width_m: Float, depth_m: Float, follow_ground: Float
) -> Geometry:
    """The middle of the water's surface, running downhill in even steps."""

    def stepped(line: Geometry, steps_in_width: float) -> Geometry:
        return resampled(line, minimum(spline_length() / width_m * steps_in_width + 2, _MOST_STEPS))

    def rise_m(aside: float) -> Float:
        start = sideways() * (width_m * aside) + position() + (0.0, 0.0, 0.3)
        below, above = (cast(land, start, way, GROUND_WITHIN_M) for way in (DOWN, UP))
        buried_m = (above.distance_m + 0.3) * above.found
        return mix(buried_m, 0.3 - below.distance_m, below.found)

    # The lowest of three soundings, so that the water parts round a rock and does not climb it.
    bed_m = minimum(rise_m(0.0), minimum(rise_m(-0.2), rise_m(0.2)))
    held_m = maximum(minimum(rise_m(-0.5), rise_m(0.5)) - bed_m, 0.0) + _FILM_M
    lift_m = (bed_m + minimum(depth_m, held_m)) * follow_ground
    height = blurred(position().z + lift_m, 3)
    line = placed(stepped(curves, 10), (height - position().z) * UP + position())
    climbs = summed(tangent().z).float("Total") > 0.01
    return stepped(Node("GeometryNodeReverseCurve", line, climbs).geometry(), 30)


def _rapids() -> Float:
    """White water starts on a slope, and is carried a little past it."""
    steep = smoothstep(0.05, 0.3, -tangent().z)
    upstream = index() - minimum(along("Index"), 14)
    carried = Node("GeometryNodeFieldAtIndex", named={"Index": upstream, "Value": steep}).float()
    return maximum(blurred(steep, 8), blurred(carried, 120))


@node_group("Stream")
def stream(
    geometry: Geometry,
    width_m: Annotated[Float, Port("Multiplied by each point's radius", 0.05, None, 2.5)],
    depth_m: Annotated[Float, Port("In the middle, if the banks can hold it", 0.01, None, 0.2)],
    speed_m_s: Annotated[Float, Port("On the level. It runs faster down slopes", 0.01, 10, 0.7)],
    follow_ground: Annotated[Float, Port("0 keeps the curve's own heights", 0, 1, 1)],
    material: Material,
    surroundings: Surroundings,
    meters_per_unit: UnitM,
) -> Geometry:
    """Water that runs downhill along this curve."""
    land = land_of(surroundings)
    line = _course(traced(geometry, meters_per_unit), land, width_m, depth_m, follow_ground)
    step_m = spline_length() / Node("GeometryNodeSplineLength").float("Point Count")
    local_m_s = speed_m_s * (blurred(saturate(-tangent().z), 20) * 4.0 + 1.0)
    line, (middle, heading, side, half_m, travel_s, rapids, end_m, depth_m) = capture(
        line,
        [
            position(),
            tangent(),
            blurred(sideways(), 40),
            Node("GeometryNodeInputRadius").float() * width_m * 0.5,
            summed(step_m / local_m_s).float("Leading"),
            _rapids(),
            minimum(along(), spline_length() - along()),
            blurred(cast(land, position(), DOWN, depth_m).distance_m, 30),
        ],
    )
    sheet, share = swept(line, _ROWS)
    aside = share * 2.0 - 1.0
    flat = side * (aside * half_m) + middle
    # The margins curl down, so that on ground with no channel the water still has a shore.
    curl_m = smoothstep(0.55, 1.15, abs(aside) + noise(flat, 1.5) * 0.4 - 0.2) * depth_m * 1.3
    standing_m = (noise(flat, 3.0, 1.5) - 0.5) * (rapids * 0.9 + 0.12) * minimum(depth_m, 0.3)
    sheet = placed(sheet, (standing_m - curl_m) * UP + flat)
    sheet = Node("GeometryNodeFlipFaces", sheet, face_normal().z < 0.0).geometry()

    behind, before = (
        1 - cast(land, position(), heading * way, reach_m).distance_m / reach_m
        for way, reach_m in ((-1.0, _WAKE_M), (1.0, 0.2))
    )
    wake = blurred(maximum(behind * behind, before), 4) * smoothstep(0.8, 0.4, abs(aside))
    tongues = smoothstep(0.25, 0.6, noise(vector(travel_s * 0.4, aside * half_m, 0), 2.5, 0.0))
    white = maximum(rapids * (tongues * 0.75 + 0.25), wake * linearstep(-0.6, 1.4, speed_m_s))
    sheet = marked(sheet, FLOW, travel_s, aside * half_m, white)
    rim_m = minimum(end_m * 0.1, (1 - abs(aside)) * half_m)
    sheet = marked(sheet, SHEET, rim_m, meters_per_unit, speed_m_s)
    sheet = with_shore(store(sheet, HEADING, heading, "FLOAT_VECTOR"), land, width_m / 30)
    return finished(smooth(sheet), meters_per_unit, material)
