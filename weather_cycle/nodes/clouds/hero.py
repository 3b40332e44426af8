"""A hero cloud: any mesh, as a cloud."""

from typing import Annotated

from ..blender.channels import number
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Vector,
    length,
    linearstep,
    maximum,
    mix,
    node_group,
    saturate,
)
from ..builder.geometry import joined, only_if, placed
from .body import Body, Box, marched_body, path_through, shadow_card
from .camera_rays import camera_rays, from_site_km
from .helper import CardMaterial, ShadowMaterial, as_own_geometry, own_transform, shown_card
from .shape import Probe, Seed, billows, seeded
from .shot import ShotNumber, only_in
from .surroundings import Medium

Billowing = Annotated[Float, Port("0 is smooth, as a lens cloud is", 0, 2, 1)]
Density = Annotated[Float, Port("Lower it for a wispy cloud", 0.01, 4, 1)]

# Lengths are in the cloud's own units.
_LONGEST_SIDE, _VOXEL, _BAND_VOXELS, _MARGIN = 1.25, 0.018, 8, 0.1
_BAND_EDGE = 0.7 * _VOXEL * _BAND_VOXELS
_DENSITY, _CRISPNESS, _SOFTNESS = 230.0, 42.0, 0.06
_OCTAVES = ((1.0, 0.15), (3.37, 0.065))  # frequency and height
_CALM_BASE, _CALM_HEIGHTS = 0.6, (0.0, 0.18)
_VIGOUR, _VIGOUR_PER_HEIGHT, _VIGOUR_PER_DEPTH = 0.4, 1.3, 3.2
_SMALLEST_KM = 1e-5


@node_group("Hero Outline")
def _outline(point: Vector, shape: Float) -> Probe:
    """`shape` is a grid of distances."""
    distance = Node("GeometryNodeSampleGrid", shape, point).float()
    vigour = distance * -_VIGOUR_PER_DEPTH + (point.z * _VIGOUR_PER_HEIGHT + _VIGOUR)
    return Probe(distance, saturate(vigour))


@node_group("Hero Distance")
def _distance(point: Vector, shape: Float, billowing: Billowing, seed: Seed) -> Probe:
    """With billows, which are lower on its base."""
    outline, at = _outline(point, shape), seeded(point, seed)
    first, *others = ((billows(at, frequency) - 0.5) * height for frequency, height in _OCTAVES)
    calm = mix(_CALM_BASE, 1.0, linearstep(*_CALM_HEIGHTS, point.z))
    return Probe(sum(others, first) * (calm * billowing) + outline.distance, outline.vigour)


def _beyond_the_band(here: Probe) -> Probe:
    """The grid holds no distance past its band, and a wide tap would take that for thin cloud."""
    return here._replace(distance=maximum(here.distance, (here.distance - _BAND_EDGE) * 10))


def hero_body(mesh: Geometry, billowing: Float, density: Float, seed: Float) -> tuple[Body, Box]:
    position = Node("GeometryNodeInputPosition").vector()
    in_scene = Node("FunctionNodeTransformPoint", position, own_transform()).vector()
    mesh = placed(Node("GeometryNodeRealizeInstances", mesh).geometry(), from_site_km(in_scene))
    bounds = Node("GeometryNodeBoundBox", mesh)
    low_km, sides_km = bounds.vector("Min"), bounds.vector("Max") - bounds.vector("Min")
    size_km = maximum(maximum(sides_km.x, sides_km.y), sides_km.z) / _LONGEST_SIDE
    origin_km = sides_km * (0.5, 0.5, 0.0) + low_km
    mesh = placed(mesh, (position - origin_km) / size_km)
    # Meshed again first, since faces that lie inside it would leave it hollow.
    rough = Node("GeometryNodeMeshToSDFGrid", mesh, _VOXEL, 2).float()
    mesh = Node("GeometryNodeGridToMesh", rough, _VOXEL / 2).geometry()
    shape = Node("GeometryNodeMeshToSDFGrid", mesh, _VOXEL, _BAND_VOXELS).float()
    medium = Medium(
        lambda point: _distance(point, shape, billowing, seed),
        lambda point: _beyond_the_band(_outline(point, shape)),
        density * _DENSITY,
        density**0.5 * _CRISPNESS,
    )
    low, margin = (low_km - origin_km) / size_km, (billowing + 0.2) * _MARGIN
    box = Box(low - margin, sides_km / size_km + low + margin, size_km * 0.0)
    return Body(medium, origin_km, size_km), box


@node_group("Hero Cloud")
def hero_cloud(
    mesh: Geometry,
    billowing: Billowing,
    density: Density,
    seed: Seed,
    card: CardMaterial,
    shadow: ShadowMaterial,
    shot: ShotNumber,
) -> Geometry:
    """Turns a closed mesh into a cloud in the sky's own light."""
    body, box = hero_body(mesh, billowing, density, seed)
    rays = camera_rays(number("stage.card_rays"))
    found = marched_body(rays, body, path_through(rays, body, box))
    seen = shown_card(found, body.size_km * _SOFTNESS, 1.0)
    shade = shadow_card(body, (box.low + box.high) * 0.5, length(box.high - box.low) / 2, 1.0)
    cloud = only_if(body.size_km > _SMALLEST_KM, as_own_geometry(seen, card, shade, shadow))
    outline = Node(
        "GeometryNodeDeleteGeometry",
        Node("GeometryNodeBoundBox", mesh).geometry(),
        mode="ONLY_FACE",
    )
    return joined(
        only_in(shot, cloud), only_if(Node("GeometryNodeIsViewport").float(), outline.geometry())
    )
