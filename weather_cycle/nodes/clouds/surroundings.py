"""How much cloud lies round the point at which a ray is lit."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from ..blender.channels import number, triple
from ..builder import (
    UP,
    Float,
    Port,
    Scalar,
    Vector,
    linearstep,
    minimum,
    node_group,
    repeat,
    saturate,
    scalar_math,
    target_engine,
    vector,
)
from .path import leaning
from .shape import Inset, Point, Probe, cloud_distance, cloud_outline, vigour_at, water


class _Taps(NamedTuple):
    """Samples along a line, each standing for a longer stretch than the last. Cloud units."""

    number: int
    first_stretch: float
    growth: float
    start: float = 0.0
    has_billows: bool = False


_NEAR, _FAR = _Taps(3, 0.016, 2.2, has_billows=True), _Taps(3, 0.2, 2.6, start=0.129)
_ABOVE = _Taps(2, 0.09, 3.2, has_billows=True)
_BEHIND = _Taps(1, 0.2, 2.0)
_BLUR, _WIDEST_BLUR = 0.4, 0.25  # how far a tap sees round itself: of its stretch, and at most
_SETTING_DIP, _SETTING_SINE = 0.05, 0.06
_SKIN = 1.3  # widths of skin, for a straight ramp to hold as much as the curved one


class Depths(NamedTuple):
    near: Annotated[Float, Port("Optical depth toward the light, through this lobe", 0)]
    far: Annotated[Float, Port("And on from there", 0)]
    behind: Annotated[Float, Port("Away from the light", 0)]
    above: Annotated[Float, Port("Straight up", 0)]


class Medium(NamedTuple):
    """A kind of cloud, as distances from any point."""

    billowed: Callable[[Vector], Probe]
    plain: Callable[[Vector], Probe]
    density: Scalar
    crispness: Scalar


def depths_round(point: Vector, key: Vector, medium: Medium) -> Depths:
    def depth(direction: Vector, taps: _Taps) -> Float:
        def tap(index: Scalar, total: Scalar) -> list[Float]:
            stretch = scalar_math("POWER", taps.growth, index) * taps.first_stretch
            middle = (stretch - taps.first_stretch) / (taps.growth - 1) + stretch / 2 + taps.start
            probe = medium.billowed if taps.has_billows else medium.plain
            distance, vigour = probe(direction * middle + point)
            blur = minimum(stretch * _BLUR, _WIDEST_BLUR)
            filled = saturate((blur - distance) / (blur * 2 + _SKIN / medium.crispness))
            return [filled * water(vigour) * (stretch * medium.density) + total]

        if target_engine() != "CYCLES" and taps.number > 1:  # one copy to compile
            return repeat(taps.number, [0.0], tap)[0]
        (total,) = tap(0, 0.0)
        for index in range(1, taps.number):
            (total,) = tap(index, total)
        return total

    return Depths(
        near=depth(key, _NEAR),
        far=depth(key, _FAR),
        behind=depth(-key, _BEHIND),
        above=depth(vector(*UP), _ABOVE),
    )


@node_group("Cloud Depths")
def cloud_depths(point: Point, inset: Inset) -> Depths:
    """How much of the low cloud surrounds a point."""

    def plain(at: Vector) -> Probe:
        outline = cloud_outline(at, inset)
        return Probe(outline.distance, vigour_at(at, outline))

    body = (number("clouds.density"), number("clouds.crispness"))
    # Ragged bases catch a setting sun that these few taps would miss, so the taps dip with it.
    key = leaning(triple("sky.key_direction"))
    key -= vector(0, 0, _SETTING_DIP * linearstep(_SETTING_SINE, 0, key.z))
    return depths_round(point, key, Medium(lambda at: cloud_distance(at, inset), plain, *body))
