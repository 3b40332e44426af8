"""Where a ray's cloud lies: its opacity in six bands, front to back, each at a mean distance.

That is enough to tell how much of it stands in front of a mountain, whatever the sample hits.
"""

from typing import NamedTuple

from ..builder import Float, Vector, dot, vector, vector_math

_FRONT_STARTS, _FRONT_SIZES = (0.0, 0.05, 0.15), (0.05, 0.1, 0.17)
_BACK_STARTS, _BACK_SIZES = (0.32, 0.55, 0.8), (0.23, 0.25, 0.2)
_ALL = (1.0, 1.0, 1.0)
_TINY = 1e-6


class Bands(NamedTuple):
    """Three numbers each. A moment is a band's share times its distance, and so interpolates."""

    front: Vector
    back: Vector

    @property
    def total(self) -> Float:
        return dot(self.front + self.back, _ALL)

    def times(self, factor: Float) -> "Bands":
        return Bands(self.front * factor, self.back * factor)

    def plus(self, other: "Bands") -> "Bands":
        return Bands(self.front + other.front, self.back + other.back)


def _clamped(value: Vector, most: tuple[float, float, float] | Vector) -> Vector:
    return vector_math("MINIMUM", vector_math("MAXIMUM", value, 0.0).vector(), most).vector()


def band_shares(opacity: Float) -> Bands:
    front, back = (opacity * _ALL - starts for starts in (_FRONT_STARTS, _BACK_STARTS))
    return Bands(_clamped(front, _FRONT_SIZES), _clamped(back, _BACK_SIZES))


def opacity_within(distance: Float, shares: Bands, moments: Bands, softness: Float) -> Float:
    """Each band reaches back to the one before it, though no farther than `softness`."""
    front, back = moments.front / shares.front, moments.back / shares.back
    earlier = (vector(0, front.x, front.y), vector(front.z, back.x, back.y))
    passed = []
    for middles, before, share in zip((front, back), earlier, shares, strict=True):
        reach = _clamped(vector_math("ABSOLUTE", middles - before).vector(), softness * _ALL)
        passed.append(share * _clamped((middles - distance) / (reach * -2 - _TINY) + 0.5, _ALL))
    return Bands(*passed).total
