"""A stream's surface: a ribbon along a curve, white where it is steep or meets a rock."""

from typing import Annotated

from ..builder import (
    DOWN,
    UP,
    Float,
    Geometry,
    Node,
    Port,
    Vector,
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
_SOUNDINGS_IN_WIDTH, _STEPS_IN_WIDTH = 10, 30  # along the stream
_SOUND_FROM_M = 0.3  # above the curve
_BED_ASIDE, _BANK_ASIDE = 0.2, 0.5  # widths from the middle
_LEAST_CLIMB = 0.01  # a course that rises by less counts as level, and keeps its direction
_FILM_M = 0.08  # how deep it runs with no banks


@node_group("Stream Course")
def _course(
    curves: Geometry, land: Geometry, width_m: Float, depth_m: Float, follow_ground: Float
) -> Geometry:
    """The middle of the water's surface, running downhill in even steps."""

    def stepped(line: Geometry, steps_in_width: float) -> Geometry:
        return resampled(line, minimum(spline_length() / width_m * steps_in_width + 2, _MOST_STEPS))

    def rise_m(aside: float) -> Float:
        start = position() + sideways() * (width_m * aside) + (0.0, 0.0, _SOUND_FROM_M)
        below, above = (cast(land, start, way, GROUND_WITHIN_M) for way in (DOWN, UP))
        buried_m = (_SOUND_FROM_M + above.distance_m) * above.found
        return mix(buried_m, _SOUND_FROM_M - below.distance_m, below.found)

    # The lowest of three soundings, so that the water parts round a rock and does not climb it.
    bed_m = minimum(rise_m(0.0), minimum(rise_m(-_BED_ASIDE), rise_m(_BED_ASIDE)))
    bank_m = minimum(rise_m(-_BANK_ASIDE), rise_m(_BANK_ASIDE))
    held_m = maximum(bank_m - bed_m, 0.0) + _FILM_M
    lift_m = (bed_m + minimum(depth_m, held_m)) * follow_ground
    height = blurred(position().z + lift_m, passes=3)
    line = placed(stepped(curves, _SOUNDINGS_IN_WIDTH), position() + (height - position().z) * UP)
    climbs = summed(tangent().z).float("Total") > _LEAST_CLIMB
    return stepped(Node("GeometryNodeReverseCurve", line, climbs).geometry(), _STEPS_IN_WIDTH)


_RAPIDS_SLOPE = (0.05, 0.3)  # sines
_CARRIED_STEPS = 14


def _rapids() -> Float:
    """White water starts on a slope, and is carried a little past it."""
    steep = smoothstep(*_RAPIDS_SLOPE, -tangent().z)
    upstream = index() - minimum(along("Index"), _CARRIED_STEPS)
    carried = Node("GeometryNodeFieldAtIndex", named={"Index": upstream, "Value": steep}).float()
    return maximum(blurred(steep, passes=8), blurred(carried, passes=120))


_CURL_ASIDE = (0.55, 1.15)  # half widths from the middle
_CURL_RAGGEDNESS = 0.4
_CURL_DEPTHS = 1.3
_CALM_SWELL, _RAPIDS_SWELL = 0.12, 0.9  # of the depth
_SWELL_GROWS_TO_DEPTH_M = 0.3


def _relief_m(flat: Vector, aside: Float, depth_m: Float, rapids: Float) -> Float:
    """Standing waves, and margins that curl down to make a shore on ground with no channel."""
    ragged = abs(aside) + _CURL_RAGGEDNESS * noise(flat, scale=1.5) - _CURL_RAGGEDNESS / 2
    curl_m = smoothstep(*_CURL_ASIDE, ragged) * depth_m * _CURL_DEPTHS
    swell = (noise(flat, scale=3.0, detail=1.5) - 0.5) * (_CALM_SWELL + _RAPIDS_SWELL * rapids)
    return swell * minimum(depth_m, _SWELL_GROWS_TO_DEPTH_M) - curl_m


_WAKE_M, _BOW_WAVE_M = 1.6, 0.2
_WAKE_ASIDE = (0.8, 0.4)  # half widths: a bank is not a rock
_WAKE_SPEED_M_S = (-0.6, 1.4)


def _wake(land: Geometry, heading: Vector, aside: Float, speed_m_s: Float) -> Float:
    """White water behind a rock, and a little before it."""
    behind, before = (
        1 - cast(land, position(), heading * way, reach_m).distance_m / reach_m
        for way, reach_m in ((-1.0, _WAKE_M), (1.0, _BOW_WAVE_M))
    )
    wake = blurred(maximum(behind * behind, before), passes=4)
    return wake * smoothstep(*_WAKE_ASIDE, abs(aside)) * linearstep(*_WAKE_SPEED_M_S, speed_m_s)


_TONGUE_M_S = 0.4  # less than the water's speed, which draws the tongues out downstream
_TONGUE_EDGE = (0.25, 0.6)
_WHITE_BETWEEN_TONGUES = 0.25


def _tongues(travel_s: Float, across_m: Float) -> Float:
    """Rapids are white in long streaks."""
    streaks = noise(vector(_TONGUE_M_S * travel_s, across_m, 0), scale=2.5, detail=0.0)
    tongues = smoothstep(*_TONGUE_EDGE, streaks)
    return _WHITE_BETWEEN_TONGUES + (1 - _WHITE_BETWEEN_TONGUES) * tongues


_SLOPE_SPEED_GAIN = 4.0  # straight down
_END_FADE_WIDTHS = 10.0  # the ends fade over this many times the sides' width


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
    slope = blurred(saturate(-tangent().z), passes=20)
    local_m_s = speed_m_s * (1 + _SLOPE_SPEED_GAIN * slope)
    line, (middle, heading, side, half_m, travel_s, rapids, end_m, depth_m) = capture(
        line,
        [
            position(),
            tangent(),
            blurred(sideways(), passes=40),
            Node("GeometryNodeInputRadius").float() * width_m / 2,
            summed(step_m / local_m_s).float("Leading"),
            _rapids(),
            minimum(along(), spline_length() - along()),
            blurred(cast(land, position(), DOWN, depth_m).distance_m, passes=30),
        ],
    )
    sheet, share = swept(line, _ROWS)
    aside = 2 * share - 1
    across_m = aside * half_m
    flat = middle + side * across_m
    sheet = placed(sheet, flat + _relief_m(flat, aside, depth_m, rapids) * UP)
    sheet = Node("GeometryNodeFlipFaces", sheet, face_normal().z < 0.0).geometry()

    white = maximum(rapids * _tongues(travel_s, across_m), _wake(land, heading, aside, speed_m_s))
    sheet = marked(sheet, FLOW, travel_s, across_m, white)
    rim_m = minimum(end_m / _END_FADE_WIDTHS, (1 - abs(aside)) * half_m)
    sheet = marked(sheet, SHEET, rim_m, meters_per_unit, speed_m_s)
    sheet = store(sheet, HEADING, heading, "FLOAT_VECTOR")
    sheet = with_shore(sheet, land, width_m / _STEPS_IN_WIDTH)
    return finished(smooth(sheet), meters_per_unit, material)
