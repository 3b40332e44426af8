"""The units that weather files use, in ours."""

from collections.abc import Sequence
from typing import TypeAlias

Numbers: TypeAlias = Sequence[float | None]
Unit: TypeAlias = tuple[float, float]  # ours = theirs * factor + shift

SAME: Unit = (1.0, 0.0)
PERCENT: Unit = (0.01, 0.0)
FAHRENHEIT: Unit = (5 / 9, -160 / 9)
KNOT_M_S: Unit = (1852 / 3600, 0.0)
MPH_M_S: Unit = (0.44704, 0.0)
KM_H_M_S: Unit = (1 / 3.6, 0.0)
MILE_M: Unit = (1609.344, 0.0)
KM_M: Unit = (1000.0, 0.0)
FOOT_M: Unit = (0.3048, 0.0)
INCH_M: Unit = (0.0254, 0.0)
CM_M: Unit = (0.01, 0.0)
INCH_MM: Unit = (25.4, 0.0)
CM_MM: Unit = (10.0, 0.0)


def convert(values: Numbers, unit: Unit) -> list[float | None]:
    factor, shift = unit
    return [None if value is None else value * factor + shift for value in values]
