"""How a control is declared."""

from dataclasses import dataclass
from typing import TypeAlias

Value: TypeAlias = bool | int | float | str | tuple[float, float, float]
# Identifier, label, tooltip, and the number that a file stores: never change or reuse one.
Choice: TypeAlias = tuple[str, str, str, int]

UNBOUNDED = 1e6
WHITE = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Control:
    """The type of `default` is the control's type; a triple is a colour."""

    label: str
    default: Value
    tooltip: str
    limits: tuple[float, float] = (0.0, 1.0)
    slider: tuple[float, float] | None = None  # the range for dragging, where narrower
    choices: tuple[Choice, ...] = ()
    keyable: bool = True
    is_path: bool = False  # text that names a file


def choice(label: str, tooltip: str, *choices: Choice) -> Control:
    return Control(label, choices[0][0], tooltip, choices=choices, keyable=False)


def angle(label: str, default: float, tooltip: str) -> Control:
    return Control(label, default, tooltip, (-UNBOUNDED, UNBOUNDED), (0, 360))
