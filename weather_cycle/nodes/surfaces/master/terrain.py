"""Broad patterns for landscapes, in world space."""

from typing import Annotated

from ...blender.images import look_up
from ...builder import Float, Node, Port, Vector, normalize
from .layer import smooth_normal
from .ports import Distance, artist_group
from .textures import grain_image

_BEDDING = (1.0, 1.0, 2.0)  # crags are wider than they are tall


def _place(size: Float) -> Vector:
    return Node("ShaderNodeNewGeometry").vector("Position") * (1 / size)


@artist_group("Patches")
def patches(size: Annotated[Distance, Port("It repeats after this", 1e-6, None, 61)]) -> Float:
    """A mottle round 0.5, which frays the edges of layers and hides tiling."""
    return look_up(grain_image(), _place(size), extension="REPEAT").vector().x


@artist_group("Crags")
def crags(
    size: Annotated[Distance, Port("Of the largest", 1e-6, None, 5)],
    strength: Annotated[Float, Port("How far faces tilt", 0, 8, 3)],
) -> Vector:
    """A normal for bedded rock, at a third of a Bump node's cost."""
    fractal = {"Scale": 1.0, "Detail": 5.0, "Roughness": 0.7}
    rubble = Node("ShaderNodeTexNoise", _place(size) * _BEDDING, named=fractal).vector("Color")
    return normalize(smooth_normal() + (rubble - 0.5) * strength)
