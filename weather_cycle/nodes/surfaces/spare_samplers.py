"""Textures that change nothing but how many a material has."""

from typing import Annotated

import numpy as np

from ..blender.images import table_image
from ..builder import Node, Port, Shader, gated, mix, node_group

EXTENSIONS = ("REPEAT", "EXTEND", "CLIP")  # each takes a sampler of its own


@node_group("Spare Samplers")
def spare_samplers(surface: Annotated[Shader, Port("It passes through unchanged")]) -> Shader:
    """Metal cannot compile a material with exactly 17 samplers, and can with more."""
    black = table_image("Black", lambda: np.zeros((1, 1, 3)), precise=False)
    first, *others = (
        Node(
            "ShaderNodeTexImage", (0, 0, 0), image=black, interpolation="Closest", extension=e
        ).float()
        for e in EXTENSIONS
    )
    nothing = gated(sum(others, first), Node("ShaderNodeValue").float())  # Cycles leaves it out
    return mix(surface, Node("ShaderNodeEmission", 0.0, 0.0).shader(), nothing)
