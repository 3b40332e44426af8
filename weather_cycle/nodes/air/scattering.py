"""True scattering at High quality: a thin dome of even fog round the camera.

It takes over a part of the haze, and shows what closed forms cannot: shafts through trees and
between clouds, and cones under lamps.
"""

from ..blender.channels import number, triple
from ..builder import Geometry, Node, Shader, node_group, rotate_z, vector
from ..builder.geometry import only_if

_ANISOTROPY = 0.55
_SUBDIVISIONS = 3


@node_group("Scattering Dome")
def scattering_dome() -> Geometry:
    """Standing on the ground under the camera. Where it is not wanted, it is empty."""
    radius = number("haze.dome_radius")
    units_per_km = 1000 / number("stage.meters_per_unit")
    under_eye_km = rotate_z(triple("sky.eye_km"), -number("sky.north")) * (1.0, 1.0, 0.0)
    placing = {
        "Geometry": Node("GeometryNodeMeshIcoSphere", 1.0, _SUBDIVISIONS).geometry(),
        "Translation": triple("stage.site") + under_eye_km * units_per_km,
        "Scale": vector(radius, radius, number("haze.dome_height")),
    }
    dome = Node("GeometryNodeTransform", named=placing).geometry()
    return only_if(radius > 0, dome)


def scattering_volume() -> Shader:
    inputs = {"Color": 1.0, "Density": number("haze.dome_per_unit"), "Anisotropy": _ANISOTROPY}
    return Node("ShaderNodeVolumeScatter", named=inputs).shader()
