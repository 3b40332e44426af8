"""The clouds' density as a real volume, to path-trace or to take elsewhere."""

from ...core.clouds.cover import FLOOR
from ...core.clouds.scattering import DROPLET_ANISOTROPY
from ..blender.channels import number, triple
from ..builder import (
    LEVEL,
    Float,
    Geometry,
    Node,
    Shader,
    Vector,
    length,
    maximum,
    smoothstep,
    vector,
)
from .body import Body, Box
from .camera_rays import in_the_scene, units_per_km
from .path import leaning
from .shape import Probe, fine_cloud_distance, firmness
from .surroundings import Medium

# Shares and anisotropies. The density leaves out light that droplets hardly bend, so this medium
# scatters as one of real droplets, nearly four times as dense, would.
_LOBES = ((0.25, DROPLET_ANISOTROPY), (0.75, 0.3))
_RIM_RADII, _RIM_INSET = (0.6, 1.0), 0.5


def layer_body(radius_km: float) -> tuple[Body, Box]:
    """The low clouds round the camera, which thin away toward the rim."""
    size_km, eye_km = number("clouds.size_km"), triple("sky.eye_km") * LEVEL
    radius = radius_km / size_km

    def probe(point: Vector) -> Probe:
        rim = smoothstep(*_RIM_RADII, length(point * LEVEL) / radius) * _RIM_INSET
        in_field = leaning(point) + (eye_km / size_km + triple("clouds.origin"))
        return fine_cloud_distance(in_field, number("clouds.inset_overhead") + rim, 1.0)

    medium = Medium(probe, probe, number("clouds.density"), number("clouds.crispness"))
    origin_km = eye_km + vector(0, 0, (number("clouds.base") - FLOOR) * size_km)
    box = Box(
        vector(-radius, -radius, 0), vector(radius, radius, number("clouds.depth")), radius * 0.0
    )
    return Body(medium, origin_km, size_km), box


def as_volume(body: Body, box: Box, voxels: int) -> Geometry:
    """In the scene's space, with `voxels` along its longest side and extinction for each unit."""
    medium, unit = body.medium, body.size_km * units_per_km()
    in_box = Node("GeometryNodeInputPosition").vector()
    point = Node("FunctionNodeRotateVector", in_box, vector(0, 0, box.turn)).vector()
    extinction: Float = firmness(medium.billowed(point), medium.crispness) * medium.density / unit
    sides = box.high - box.low
    counts = sides * (voxels / maximum(maximum(sides.x, sides.y), sides.z))
    cube = Node(
        "GeometryNodeVolumeCube", extinction, 0.0, box.low, box.high, counts.x, counts.y, counts.z
    )
    placing = {
        "Geometry": cube.geometry(),
        "Translation": in_the_scene(body.origin_km),
        "Rotation": vector(0, 0, box.turn - number("sky.north")),
        "Scale": unit,
    }
    return Node("GeometryNodeTransform", named=placing).geometry()


def droplets() -> Shader:
    density = Node("ShaderNodeAttribute", attribute_name="density").float("Fac")
    narrow, wide = (
        Node(
            "ShaderNodeVolumeScatter",
            named={"Color": 1.0, "Density": density * share, "Anisotropy": g},
        )
        for share, g in _LOBES
    )
    return narrow.shader() + wide.shader()
