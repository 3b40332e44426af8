"""Mesh clouds: where they stand, and their unlit paint."""

import math
from typing import Annotated

from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..blender.working_space import in_working_space
from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    Shader,
    dot,
    length,
    linearstep,
    mix,
    node_group,
    rotate_z,
    smoothstep,
    vector,
    vector_math,
)
from ..builder.geometry import index
from ..precipitation.view import camera_view, random_vector

OCCLUSION, TRANSLUCENCY = "wc_cloud_occlusion", "wc_cloud_translucency"
_MOST_CLOUDS, _FIELD_KM = 640, 26.0
_PLACE_DRAW, _TRAITS_DRAW = 20, 21  # arbitrary, to decorrelate the draws
_LOWEST_KM, _HEIGHT_RANGE_KM = 1.5, 0.9
_HORIZON_DROP = 0.8  # of the height, at the field's edge
_EDGE_FADE = (1.0, 0.85)  # of the field's radius
_SHARE_PER_COVER, _CROWDING = 0.65, 0.4  # linear and square terms of the share that is shown
_GROWTH_SHARE = 0.05  # of the clouds, which are still growing into view
_SMALLEST_KM, _SIZE_RANGE_KM = 0.45, 0.55
_OVERCAST_GROWTH = 0.7
_UNSEEN_KM = 1e-3
_NEAREST_OF_CLIP, _DEPTH_OF_CLIP = 0.48, 0.35


@node_group("Mesh Clouds")
def mesh_clouds(
    shapes: Annotated[Geometry, Port("Instances, each about 2 units long")],
) -> Geometry:
    """More and larger with the cover. They drift in a field that wraps round the camera."""
    cover, traits = number("state.cloud_cover"), random_vector(index(), _TRAITS_DRAW)
    passed_km = triple("clouds.origin") + triple("sky.eye_km")
    drifted = random_vector(index(), _PLACE_DRAW) - passed_km / _FIELD_KM
    level_km = (vector_math("FRACTION", drifted).vector() - 0.5) * (_FIELD_KM, _FIELD_KM, 0.0)
    remote = length(level_km) / (_FIELD_KM / 2)
    height_km = (_LOWEST_KM + _HEIGHT_RANGE_KM * traits.x) * (1 - _HORIZON_DROP * (remote * remote))
    place_km = rotate_z(level_km + vector(0, 0, height_km), -number("sky.north"))
    shown = (_SHARE_PER_COVER + _CROWDING * cover) * cover
    grown = smoothstep(0.0, _GROWTH_SHARE, shown - index() / _MOST_CLOUDS)
    size_km = (_SMALLEST_KM + _SIZE_RANGE_KM * traits.y) * (1 + _OVERCAST_GROWTH * cover**3) * grown
    size_km *= smoothstep(*_EDGE_FADE, remote) * (1 - number("stage.clear_film"))
    # Each is brought inside the camera's range, and shrunk to look the same.
    distance = number("stage.clip_end") * (_NEAREST_OF_CLIP + _DEPTH_OF_CLIP * remote)
    nearer = distance / length(place_km)
    eye = camera_view().eye / number("stage.meters_per_unit")
    field = Node("GeometryNodePoints", _MOST_CLOUDS, eye + place_km * nearer).geometry()
    inputs = {
        "Points": field,
        "Selection": size_km > _UNSEEN_KM,
        "Instance": shapes,
        "Pick Instance": True,
        "Rotation": vector(0, 0, math.tau * traits.z),
        "Scale": size_km * nearer,
    }
    return Node("GeometryNodeInstanceOnPoints", named=inputs).geometry()


def _baked(name: str) -> Float:
    return Node("ShaderNodeAttribute", attribute_name=name).float("Fac")


_KEY_LIFT = (0.0, 0.0, 0.15)
_LEAST_WRAP, _THIN_WRAP = 0.25, 1.1
_SKY_WEIGHT, _KEY_WEIGHT, _OCCLUSION_WEIGHT = 0.4, 0.8, 0.9
# The paint is one crisp step over a long ramp.
_TERMINATOR, _TERMINATOR_STEP = (0.2, 0.28), 0.45
_SHADE_TO_LIGHT = (-0.32, 1.68)
_HAZE_SINES, _MOST_HAZE = (0.2, -0.02), 0.75


@node_group("Cloud Paint")
def cloud_paint() -> Shader:
    """Unlit: from shade to light toward the sun, which wraps farther round thin parts."""
    geometry = Node("ShaderNodeNewGeometry")
    normal, view = geometry.vector("Normal"), -geometry.vector("Incoming")
    toward_light = rotate_z(triple("sky.key_direction") + _KEY_LIFT, -number("sky.north"))
    wrap = _LEAST_WRAP + _THIN_WRAP * _baked(TRANSLUCENCY)
    key = (dot(normal, toward_light) + wrap) / (1 + wrap)
    light = _SKY_WEIGHT * normal.z + _KEY_WEIGHT * key - _OCCLUSION_WEIGHT * _baked(OCCLUSION)
    tone = _TERMINATOR_STEP * smoothstep(*_TERMINATOR, light) + linearstep(*_SHADE_TO_LIGHT, light)
    color = mix(triple("sky.deck"), triple("sky.key_light"), tone)
    color = mix(color, haze_color(view), _MOST_HAZE * smoothstep(*_HAZE_SINES, view.z))
    return Node("ShaderNodeEmission", in_working_space(color)).shader()
