"""A waterfall's shape: sheets that arc from a lip, foam where they land, and spray."""

import math
from typing import Annotated, NamedTuple

from ..blender.channels import number, triple
from ..blender.loop import circling, particle_clock
from ..builder import (
    DOWN,
    LEVEL,
    UP,
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Vector,
    atan2,
    cross,
    dot,
    floor,
    fract,
    maximum,
    minimum,
    mix,
    node_group,
    noise,
    saturate,
    sign,
    smoothstep,
    sqrt,
    vector,
    white_noise,
)
from ..builder.geometry import capture, index, joined, keep, placed, points, statistic
from ..wind.sway.space import object_info, position
from .field import (
    Material,
    Surroundings,
    UnitM,
    blurred,
    cast,
    distance_to,
    finished,
    land_of,
    smooth,
    with_shore,
)
from .marks import FAR_M, FLOW, SHEET, SHORE, marked
from .ribbons import along, resampled, sideways, spline_length, swept, traced

LEAN = 0.7  # water slides down a face that juts out up to this far for each metre that it drops
_GRAVITY_M_S2 = 9.81
_LIP_POINTS, _ROWS = 40, 48
_SPATE_SPEED_GAIN = 0.35
_LEAST_PLUNGE_M, _PLUNGE_M_PER_FALL_S = 0.4, 2.0  # how far the foam spreads


class Lip(NamedTuple):
    place: Vector
    out: Vector
    fall_s: Float
    across_m: Float
    end_m: Float


def _wind_m_s() -> Vector:
    return triple("wind.heading") * number("wind.site_m_s")


_WIND_GRIP_PER_S2, _GRIP_LEVELS_PER_S2 = 0.16, 0.3
_CLEARANCE_M = 0.15  # kept between the water and the rock
_SOUNDED_FALL = 0.92  # of the drop: lower down, a ray would meet the ground and not the face
_PUSH_ONSET_PER_S = 6.0


@node_group("Falling Water")
def _fallen(
    land: Geometry, lip: Vector, out: Vector, speed_m_s: Float, time_s: Float, fall_s: Float
) -> Vector:
    """Where water is, this long after the lip: in free fall, or on rock that stands in its way."""
    time_s2 = maximum(time_s, 0.0) ** 2
    down_m = _GRAVITY_M_S2 / 2 * time_s2
    thrown = lip + down_m * DOWN + out * (speed_m_s * time_s)
    # The wind gets more grip as the sheet breaks up, and then the water moves with it.
    carried_s = time_s2 * time_s * _WIND_GRIP_PER_S2 / (1 + _GRIP_LEVELS_PER_S2 * time_s2)
    free = thrown + _wind_m_s() * carried_s
    reach_m = _CLEARANCE_M + LEAN * down_m
    lowest_m = _SOUNDED_FALL * _GRAVITY_M_S2 / 2 * fall_s**2
    above_ground = free + maximum(down_m - lowest_m, 0.0) * UP
    rock = cast(land, above_ground + out * reach_m, -out, reach_m + _CLEARANCE_M)
    push_m = (reach_m + _CLEARANCE_M - rock.distance_m) * (dot(rock.normal, out) > 0)
    return free + out * blurred(push_m * saturate(_PUSH_ONSET_PER_S * time_s), passes=3)


_SOUNDINGS = 5
_STEP_OUT_M = 1.0
_TIE_BREAK_M = 1e-4


def _lip(curves: Geometry, land: Geometry, most_m: Float) -> tuple[Geometry, Lip]:
    """The water leaves on the side where the ground is lower."""

    def drop_m(out: Vector, away_m: Scalar) -> Float:
        return cast(land, position() + out * away_m, DOWN, most_m).distance_m

    def open_m(out: Vector) -> Float:  # a ray that starts inside a hill finds nothing below it
        return drop_m(out, _STEP_OUT_M) * (cast(land, position(), out, _STEP_OUT_M).found < 0.5)

    line = resampled(curves, _LIP_POINTS)
    lower = statistic(line, open_m(sideways()) - open_m(-sideways())).float("Mean")
    out = sideways() * sign(lower + _TIE_BREAK_M)
    height_m = drop_m(out, _STEP_OUT_M)
    for _ in range(_SOUNDINGS):  # each is farther out, until one finds the foot of a sloping face
        height_m = drop_m(out, _STEP_OUT_M + LEAN * height_m)
    fall_s = sqrt(2 * statistic(line, height_m).float("Median") / _GRAVITY_M_S2)
    end_m = minimum(along(), spline_length() - along())
    line, fields = capture(line, [position(), out, fall_s, along(), end_m])
    return line, Lip(*fields)


# Each sheet's share of the speed, and how white it gets.
_SHEETS = ((0.7, 0.72), (1.0, 0.55), (1.35, 0.3))
_DECORRELATE_SHEETS_M, _DECORRELATE_WANDER = 7.3, 5.0
_APPROACH_S = 0.35  # a sheet starts this long before the lip
_APPROACH_FADE_M_S = 0.3
_OVERSHOOT = 1.03  # of the time of the fall, so that no gap shows at the foot
# A sheet gathers into ropes, which are faster and whiter than the water between them.
_ROPE_M_S = 0.25  # how fast their pattern changes down the fall
_LEAST_PACE, _ROPE_PACE = 0.45, 1.1
_LEAST_WHITE, _ROPE_WHITE = 0.1, 1.8
_WANDER_M = 0.7
_AERATES_S, _AERATES_FROM_END_M = (-0.25, 0.4), (-0.1, 0.35)
_SHEET_CELL_M = 0.1


def _sheets(line: Geometry, lip: Lip, land: Geometry, speed_m_s: Float, unit_m: Float) -> Geometry:
    blank, share = swept(line, _ROWS)
    time_s = mix(-_APPROACH_S, _OVERSHOOT * lip.fall_s, share)
    aside = cross(lip.out, UP)
    sheets = []
    for layer, (pace, white) in enumerate(_SHEETS):
        across_m = lip.across_m + _DECORRELATE_SHEETS_M * layer
        rope = noise(vector(across_m, _ROPE_M_S * time_s, 0), scale=2.6, detail=1.5)
        own_m_s = speed_m_s * (_LEAST_PACE + _ROPE_PACE * rope) * pace
        sheet = placed(blank, _fallen(land, lip.place, lip.out, own_m_s, time_s, lip.fall_s))
        wander = noise(vector(across_m, time_s, _DECORRELATE_WANDER), scale=1.3, detail=1.0) - 0.5
        sheet = placed(sheet, position() + aside * (wander * saturate(time_s) * _WANDER_M))
        aerated = smoothstep(*_AERATES_S, time_s) * (_LEAST_WHITE + _ROPE_WHITE * rope) * white
        aerated *= smoothstep(*_AERATES_FROM_END_M, lip.end_m)
        sheet = marked(sheet, FLOW, time_s, across_m, aerated)
        rim_m = minimum(lip.end_m, _APPROACH_FADE_M_S * (time_s + _APPROACH_S))
        sheets.append(marked(sheet, SHEET, rim_m, unit_m, 1))
    return with_shore(smooth(joined(*sheets)), land, _SHEET_CELL_M)


_PLUNGE_ROWS = 48
_PLUNGE_MARGIN = 1.1  # of the reach, so that the foam fades before its mesh ends
_SOUND_FROM_M = 0.4  # above the foot
_LEVEL_WITHIN_M = 0.3  # of the foot, where the pool's level is measured
_OFF_LEVEL_M = (0.25, 0.05)  # foam does not climb the cliff
_FOAM_LIFT_M = 0.02
_BOIL_HEIGHT, _BOIL_M_S = 0.25, 0.9  # the height is a share of the reach
_BOIL_FALLOFF, _FOAM_FALLOFF = 4, 1.5
_FOAM_SPREAD_S_PER_M = 1.5
_PLUNGE_WHITE = 1.1


def _plunge(foot: Geometry, out: Vector, land: Geometry, reach_m: Float, unit_m: Float) -> Geometry:
    """Foam that boils up at the foot and spreads over whatever lies there."""
    bounds = statistic(foot, position())
    span, middle = bounds.vector("Range") + 2 * reach_m, bounds.vector("Mean")
    grid = Node("GeometryNodeMeshGrid", span.x, span.y, _PLUNGE_ROWS, _PLUNGE_ROWS).geometry()
    grid = placed(grid, position() + middle)
    edges = Node("GeometryNodeCurveToMesh", foot).geometry()
    grid, (away_m,) = capture(grid, [distance_to(edges, "EDGES")])
    under = cast(land, position() + (0.0, 0.0, _SOUND_FROM_M), DOWN, reach_m=1.0)
    grid, (found, sunk_m) = capture(grid, [under.found, under.distance_m - _SOUND_FROM_M])
    level_m = statistic(keep(grid, found * (away_m < _LEVEL_WITHIN_M)), sunk_m).float("Median")
    on_level = found * smoothstep(*_OFF_LEVEL_M, abs(sunk_m - level_m))

    near = saturate(1 - away_m / reach_m)
    along_s, aside_s = circling(number("state.shot_time_s"), number("lap.shot_time_s"))
    welling = position() + vector(aside_s, 0, along_s) * _BOIL_M_S
    boil_m = near**_BOIL_FALLOFF * noise(welling, scale=3.5, detail=1.5) * reach_m * _BOIL_HEIGHT
    grid = placed(grid, position() + (boil_m + _FOAM_LIFT_M - level_m) * UP)
    offset, ahead = position() - middle, statistic(foot, out).vector("Mean")
    bearing = atan2(cross(ahead, offset).z, dot(ahead, offset))
    white = _PLUNGE_WHITE * near**_FOAM_FALLOFF
    grid = marked(grid, FLOW, _FOAM_SPREAD_S_PER_M * away_m, bearing * reach_m / 2, white)
    grid = marked(grid, SHEET, (reach_m - away_m) * on_level, unit_m, 0)
    return smooth(keep(marked(grid, SHORE, FAR_M, 0, 0), away_m < _PLUNGE_MARGIN * reach_m))


_DROPS_A_METER, _WIDEST_SPRAY_M = 5000, 10.0
_SPRAY_LIFE_S = 0.9
_DECORRELATE_BIRTHS = math.sqrt(5) / 2
_FINE_BIAS = 3  # an exponent: most drops are fine
_LEAST_THROW_M_S, _THROW_RANGE_M_S = 1.2, 3.6  # after a fall of one second
_MIST_WIND_GRIP_PER_S, _MIST_SINK_M_S2 = 0.35, 1.0
_FINEST_RADIUS_M, _RADIUS_RANGE_M = 0.004, 0.007
_SPRAY_WHITE = 2.0  # enough to be all froth


def _spray(foot: Geometry, fall_s: Float, amount: Float, unit_m: Float) -> Geometry:
    """Drops thrown up from the foot. The finest hang in the air, and the wind takes them."""
    width_m = minimum(Node("GeometryNodeCurveLength", foot).float(), _WIDEST_SPRAY_M)
    lives = particle_clock(index()).time_s / _SPRAY_LIFE_S + index() * _DECORRELATE_BIRTHS
    aim, traits = (white_noise(vector(index(), floor(lives), key)) for key in (0, 1))
    age_s, coarse = fract(lives) * _SPRAY_LIFE_S, traits.x**_FINE_BIAS
    along_foot = {0: foot, "Factor": traits.y}
    start = Node("GeometryNodeSampleCurve", named=along_foot, use_all_curves=True)
    throw_m_s = sqrt(fall_s) * (_LEAST_THROW_M_S + _THROW_RANGE_M_S * traits.z)
    thrown = ((aim - 0.5) * LEVEL + aim.z * UP) * throw_m_s
    adrift = _MIST_WIND_GRIP_PER_S * _wind_m_s() + (0.0, 0.0, -_MIST_SINK_M_S2)
    pulled = mix(adrift, (0.0, 0.0, -_GRAVITY_M_S2 / 2), coarse**0.5)
    drops = placed(
        points(width_m * amount * _DROPS_A_METER),
        start.vector("Position") + (thrown + pulled * age_s) * age_s,
    )
    scale = object_info(Node("GeometryNodeSelfObject").socket()).vector("Scale").x
    radius_m = (_FINEST_RADIUS_M + _RADIUS_RANGE_M * coarse) * sqrt(1 - fract(lives))
    radius = radius_m / (abs(scale) * unit_m)
    drops = Node("GeometryNodeSetPointRadius", drops, None, radius).geometry()
    drops = marked(marked(drops, FLOW, 0, 0, _SPRAY_WHITE), SHORE, FAR_M, 0, 0)
    return marked(drops, SHEET, FAR_M, unit_m, 0)


@node_group("Waterfall")
def waterfall(
    geometry: Geometry,
    speed_m_s: Annotated[Float, Port("Over the lip. Rain adds to it", 0.1, 10, 1.1)],
    longest_drop_m: Annotated[Float, Port("It ends sooner on ground or water", 0.1, None, 20)],
    spray: Annotated[Float, Port("Multiplies the drops at the foot", 0, 10, 1)],
    material: Material,
    surroundings: Surroundings,
    meters_per_unit: UnitM,
) -> Geometry:
    """Water that pours over this curve, on the side where the ground is lower."""
    land, spate = land_of(surroundings), number("state.puddles")
    line, lip = _lip(traced(geometry, meters_per_unit), land, longest_drop_m)
    speed_m_s *= 1 + _SPATE_SPEED_GAIN * spate
    foot = placed(line, _fallen(land, lip.place, lip.out, speed_m_s, lip.fall_s, lip.fall_s))
    fall_s = statistic(line, lip.fall_s).float("Mean")
    plunge_m = _LEAST_PLUNGE_M + _PLUNGE_M_PER_FALL_S * fall_s
    parts = joined(
        _sheets(line, lip, land, speed_m_s, meters_per_unit),
        _plunge(foot, lip.out, land, plunge_m, meters_per_unit),
        _spray(foot, fall_s, spray * (1 + spate), meters_per_unit),
    )
    return finished(parts, meters_per_unit, material)
