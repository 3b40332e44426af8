"""Placed weather that only one shot has."""

from typing import Annotated

from ..blender.channels import number
from ..builder import Float, Geometry, Port
from ..builder.geometry import only_if

ShotNumber = Annotated[Float, Port("Of the only shot that has it; 0 for all. Set from the panel")]


def only_in(shot: Float, geometry: Geometry) -> Geometry:
    return only_if(shot * abs(shot - number("stage.shot")) < 0.5, geometry)
