"""A waterfall's shape: sheets that arc from a lip, foam where they land, and spray."""

import math
from typing import Annotated, NamedTuple

from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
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
)
from ..builder.geometry import capture, index, joined, keep, placed, points
from ..surfaces.wet.cells import luck_of
from ..wind.sway.space import object_info, position
from .field import (
    DOWN,
    LEVEL,
    UP,
    Material,
    Surroundings,
    UnitM,
    blurred,
    cast,
    distance_to,
    finished,
    land_of,
    smooth,
    statistic,
    with_shore,
)
from .marks import FAR_M, FLOW, SHEET, SHORE, marked
from .ribbons import along, resampled, sideways, spline_length, swept, traced

LEAN = 0.7  # water slides down a face that juts out up to this far for each metre that it drops
_SOUNDINGS = 5
_GRAVITY_M_S2 = 9.81
_LIP_POINTS, _ROWS = 40, 48
_APPROACH_S = 0.35  # the sheet starts this long before the lip
_WIND_GRIP = 0.16
# Each sheet's share of the speed, and how white it gets.
_SHEETS = ((0.7, 0.72), (1.0, 0.55), (1.35, 0.3))
_SPRAY_LIFE_S = 0.9
_DROPS_A_METER = 5000


class Lip(NamedTuple):
    place: Vector
    out: Vector
    fall_s: Float
    across_m: Float
    end_m: Float


def _wind_m_s() -> Vector:
    return triple("wind.heading") * number("wind.site_m_s")


@node_group("Falling Water")
def _fallen(
    land: Geometry, lip: Vector, out: Vector, speed_m_s: Float, time_s: Float, fall_s: Float
) -> Vector:
    """Where water is, this long after the lip: in free fall, or on rock that stands in its way."""
    squared = maximum(time_s, 0.0) ** 2
    down_m = squared * (_GRAVITY_M_S2 / 2)
    free = out * (speed_m_s * time_s) + (lip + down_m * DOWN)
    # The wind gets more grip as the sheet breaks up, and then the water moves with it.
    free = _wind_m_s() * (squared * time_s * _WIND_GRIP / (squared * 0.3 + 1.0)) + free
    reach_m = down_m * LEAN + 0.15
    above_ground = maximum(down_m - fall_s**2 * (0.46 * _GRAVITY_M_S2), 0.0) * UP + free
    rock = cast(land, out * reach_m + above_ground, -out, reach_m + 0.15)
    push_m = (reach_m + 0.15 - rock.distance_m) * (dot(rock.normal, out) > 0.0)
    return out * blurred(push_m * saturate(time_s * 6.0), 3) + free


def _lip(curves: Geometry, land: Geometry, most_m: Float) -> tuple[Geometry, Lip]:
    """The water leaves on the side where the ground is lower."""

    def drop_m(out: Vector, away_m: Float | float) -> Float:
        return cast(land, out * away_m + position(), DOWN, most_m).distance_m

    def open_m(out: Vector) -> Float:  # a ray that starts inside a hill finds nothing below it
        return drop_m(out, 1.0) * (cast(land, position(), out, 1.0).found < 0.5)

    line = resampled(curves, _LIP_POINTS)
    lower = statistic(line, open_m(sideways()) - open_m(-sideways())).float("Mean")
    out = sideways() * sign(lower + 1e-4)
    height_m = drop_m(out, 1.0)
    for _ in range(_SOUNDINGS):  # each is farther out, until one finds the foot of a sloping face
        height_m = drop_m(out, height_m * LEAN + 1.0)
    fall_s = sqrt(statistic(line, height_m).float("Median") * (2 / _GRAVITY_M_S2))
    end_m = minimum(along(), spline_length() - along())
    line, fields = capture(line, [position(), out, fall_s, along(), end_m])
    return line, Lip(*fields)


def _sheets(line: Geometry, lip: Lip, land: Geometry, speed_m_s: Float, unit_m: Float) -> Geometry:
    blank, share = swept(line, _ROWS)
    time_s = mix(-_APPROACH_S, lip.fall_s * 1.03, share)
    aside = cross(lip.out, UP)
    sheets = []
    for layer, (pace, white) in enumerate(_SHEETS):
        across_m = lip.across_m + 7.3 * layer
        rope = noise(vector(across_m, time_s * 0.25, 0), 2.6, 1.5)
        own_m_s = speed_m_s * (rope * 1.1 + 0.45) * pace
        sheet = placed(blank, _fallen(land, lip.place, lip.out, own_m_s, time_s, lip.fall_s))
        wander_m = (noise(vector(across_m, time_s, 5), 1.3, 1.0) - 0.5) * saturate(time_s) * 0.7
        sheet = placed(sheet, aside * wander_m + position())
        aerated = smoothstep(-0.25, 0.4, time_s) * (rope * 1.8 + 0.1) * white
        aerated *= smoothstep(-0.1, 0.35, lip.end_m)
        sheet = marked(sheet, FLOW, time_s, across_m, aerated)
        rim_m = minimum(lip.end_m, (time_s + _APPROACH_S) * 0.3)
        sheets.append(marked(sheet, SHEET, rim_m, unit_m, 1))
    return with_shore(smooth(joined(*sheets)), land, 0.1)


def _plunge(foot: Geometry, out: Vector, land: Geometry, reach_m: Float, unit_m: Float) -> Geometry:
    """Foam that boils up at the foot and spreads over whatever lies there."""
    bounds = statistic(foot, position())
    span, middle = bounds.vector("Range") + reach_m * 2, bounds.vector("Mean")
    grid = Node("GeometryNodeMeshGrid", span.x, span.y, 48, 48).geometry()
    grid = placed(grid, position() + middle)
    edges = Node("GeometryNodeCurveToMesh", foot).geometry()
    grid, (away_m,) = capture(grid, [distance_to(edges, "EDGES")])
    under = cast(land, position() + (0.0, 0.0, 0.4), DOWN, 1.0)
    grid, (found, sunk_m) = capture(grid, [under.found, under.distance_m - 0.4])
    level_m = statistic(keep(grid, found * (away_m < 0.3)), sunk_m).float("Median")
    on_level = found * smoothstep(0.25, 0.05, abs(sunk_m - level_m))  # it does not climb the cliff
    near = saturate(1.0 - away_m / reach_m)
    boil = noise(number("state.shot_time_s") * (0.0, 0.0, 0.9) + position(), 3.5, 1.5)
    grid = placed(grid, (near**4 * boil * reach_m * 0.25 + 0.02 - level_m) * UP + position())
    offset, ahead = position() - middle, statistic(foot, out).vector("Mean")
    bearing = atan2(cross(ahead, offset).z, dot(ahead, offset))
    grid = marked(grid, FLOW, away_m * 1.5, bearing * reach_m * 0.5, near**1.5 * 1.1)
    grid = marked(grid, SHEET, (reach_m - away_m) * on_level, unit_m, 0)
    return smooth(keep(marked(grid, SHORE, FAR_M, 0, 0), away_m < reach_m * 1.1))


def _spray(foot: Geometry, fall_s: Float, amount: Float, unit_m: Float) -> Geometry:
    """Drops thrown up from the foot. The finest hang in the air, and the wind takes them."""
    width_m = minimum(Node("GeometryNodeCurveLength", foot).float(), 10.0)
    beats = number("state.shot_time_s") / _SPRAY_LIFE_S + index() * (math.sqrt(5) / 2)
    luck, more = (luck_of(vector(index(), floor(beats), key)) for key in (0, 1))
    age_s, coarse = fract(beats) * _SPRAY_LIFE_S, more.x**3
    start = Node("GeometryNodeSampleCurve", named={0: foot, "Factor": more.y}, use_all_curves=True)
    thrown = ((luck - 0.5) * LEVEL + luck.z * UP) * (sqrt(fall_s) * (more.z * 3.6 + 1.2))
    pulled = mix(_wind_m_s() * 0.35 + (0.0, 0.0, -1.0), (0.0, 0.0, -_GRAVITY_M_S2 / 2), coarse**0.5)
    drops = placed(
        points(width_m * amount * _DROPS_A_METER),
        (pulled * age_s + thrown) * age_s + start.vector("Position"),
    )
    scale = object_info(Node("GeometryNodeSelfObject").socket()).vector("Scale").x
    radius = (coarse * 0.007 + 0.004) * sqrt(1 - fract(beats)) / (abs(scale) * unit_m)
    drops = Node("GeometryNodeSetPointRadius", drops, None, radius).geometry()
    drops = marked(marked(drops, FLOW, 0, 0, 2), SHORE, FAR_M, 0, 0)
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
    speed_m_s *= spate * 0.35 + 1.0
    foot = placed(line, _fallen(land, lip.place, lip.out, speed_m_s, lip.fall_s, lip.fall_s))
    fall_s = statistic(line, lip.fall_s).float("Mean")
    parts = joined(
        _sheets(line, lip, land, speed_m_s, meters_per_unit),
        _plunge(foot, lip.out, land, fall_s * 2.0 + 0.4, meters_per_unit),
        _spray(foot, fall_s, spray * (spate + 1.0), meters_per_unit),
    )
    return finished(parts, meters_per_unit, material)
