"""Mesh clouds: where they stand, and their unlit paint."""

from typing import Annotated

from ..air.haze import haze_color
from ..blender.channels import number, triple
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
from ..precipitation.streaks import camera_view, dice

OCCLUSION, TRANSLUCENCY = "wc_cloud_occlusion", "wc_cloud_translucency"
_MOST_CLOUDS, _FIELD_KM = 640, 26.0


@node_group("Mesh Clouds")
def mesh_clouds(
    shapes: Annotated[Geometry, Port("Instances, each about 2 units long")],
) -> Geometry:
    """More and larger with the cover. They drift in a field that wraps round the camera."""
    cover, traits = number("state.cloud_cover"), dice(index(), 21)
    passed_km = triple("clouds.origin") + triple("sky.eye_km")
    spot = vector_math("FRACTION", dice(index(), 20) - passed_km / _FIELD_KM).vector() - 0.5
    level_km = spot * (_FIELD_KM, _FIELD_KM, 0.0)
    remote = length(level_km) / (_FIELD_KM / 2)
    height_km = (traits.x * 0.9 + 1.5) * (1.0 - remote * remote * 0.8)  # down to the horizon
    place_km = rotate_z(level_km + vector(0, 0, height_km), -number("sky.north"))
    grown = smoothstep(0.0, 0.05, (cover * 0.4 + 0.65) * cover - index() / _MOST_CLOUDS)
    size_km = (traits.y * 0.55 + 0.45) * (cover**3 * 0.7 + 1.0) * grown
    size_km *= smoothstep(1.0, 0.85, remote) * (1 - number("stage.clear_film"))
    # Each is brought inside the camera's range, and shrunk to look the same.
    nearer = number("stage.clip_end") * (remote * 0.35 + 0.48) / length(place_km)
    eye = camera_view().eye / number("stage.meters_per_unit")
    field = Node("GeometryNodePoints", _MOST_CLOUDS, place_km * nearer + eye).geometry()
    inputs = {
        "Points": field,
        "Selection": size_km > 1e-3,
        "Instance": shapes,
        "Pick Instance": True,
        "Rotation": vector(0, 0, traits.z * 6.283),
        "Scale": size_km * nearer,
    }
    return Node("GeometryNodeInstanceOnPoints", named=inputs).geometry()


def _baked(name: str) -> Float:
    return Node("ShaderNodeAttribute", attribute_name=name).float("Fac")


@node_group("Cloud Paint")
def cloud_paint() -> Shader:
    """Unlit: from shade to light toward the sun, which wraps farther round thin parts."""
    geometry = Node("ShaderNodeNewGeometry")
    toward_light = rotate_z(triple("sky.key_direction") + (0.0, 0.0, 0.15), -number("sky.north"))
    wrap = _baked(TRANSLUCENCY) * 1.1 + 0.25
    light = (dot(geometry.vector("Normal"), toward_light) + wrap) / (1 + wrap)
    light = geometry.vector("Normal").z * 0.4 + light * 0.8 - _baked(OCCLUSION) * 0.9
    tone = smoothstep(0.2, 0.28, light) * 0.45 + linearstep(-0.32, 1.68, light)
    color, view = (
        mix(triple("sky.deck"), triple("sky.key_light"), tone),
        -geometry.vector("Incoming"),
    )
    color = mix(color, haze_color(view), smoothstep(0.2, -0.02, view.z) * 0.75)
    return Node("ShaderNodeEmission", color).shader()
