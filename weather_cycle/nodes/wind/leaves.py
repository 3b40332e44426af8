"""Leaves that tumble along the ground, wrapped round the camera. Lengths are metres."""

from ..blender.channels import number, triple
from ..builder import (
    Geometry,
    Node,
    Shader,
    length,
    mix,
    node_group,
    saturate,
    sin,
    smoothstep,
    vector,
    vector_math,
)
from ..builder.geometry import capture, index, keep, only_if, placed, points, store
from ..precipitation.shelter import shelter_map, sheltered
from ..precipitation.streaks import box_size, camera_view, dice, wrapped

_TONE = "wc_tone"
_LEVEL = (1.0, 1.0, 0.0)
_HALF_LENGTH_M = 0.04
_NO_GROUND_M = 1000.0  # the shelter map puts a missing surface further down than this


def _leaf() -> Geometry:
    """Pointed at both ends, and folded along its midrib."""
    outline = Node("GeometryNodeMeshCircle", 6, 1.0, fill_type="TRIANGLE_FAN").geometry()
    flat = Node("GeometryNodeInputPosition").vector()
    return placed(outline, flat * (1, 0.62, 0) + vector(0, 0, abs(flat.y) * 0.3))


@node_group("Blown Leaves")
def blown_leaves() -> Geometry:
    """Each leaf skips downwind at its own pace. None is under a roof or below the ground."""
    count, time = number("foliage.leaves"), number("state.shot_time_s")
    unit_m, heading = number("stage.meters_per_unit"), triple("wind.heading")
    traits, rates = dice(index(), 21), dice(index(), 22) * 2.5 + 1.2
    phases = rates * time + traits * 40.0
    swirl = vector_math("SINE", phases).vector()
    pace = traits.x * 0.3 + 0.2  # of the wind: the ground holds leaves back
    travel = triple("rain.travel_m") * pace + swirl * 0.45
    box = wrapped(dice(index(), 20), travel, box_size(7.0, index()), _LEVEL)
    leaves, (place, fade) = capture(points(count + 1), box)

    site_z = number("stage.site", 2)
    ground = shelter_map(place / unit_m).ground
    ground_m = mix(ground, site_z, (site_z - ground) * unit_m > _NO_GROUND_M) * unit_m
    hop_m = abs(sin(phases.z * 0.5)) * (traits.y**4 * 4.0 + 0.25) + 0.1
    leaves, (place,) = capture(leaves, [place * _LEVEL + vector(0, 0, ground_m + hop_m)])

    # Leaves come and go by shrinking. Far ones are larger, since each stands for many.
    distance_m = length(place - camera_view().eye)
    outdoors = 1 - sheltered(place / unit_m, (0, 0, 0))
    size_m = _HALF_LENGTH_M * (traits.z * 0.7 + 0.65) * saturate(distance_m * 0.03 + 0.5) * 1.8
    size_m *= saturate(count - index()) * fade * outdoors * smoothstep(0.3, 1.0, distance_m)
    spin = rates * 3.0 * time + swirl
    leaves = store(leaves, _TONE, rates.x / 2.45)
    # Motion blur reads this, since a leaf that wraps must not be traced across the frame.
    leaves = store(
        leaves, "velocity", heading * (number("wind.site_m_s") * pace / unit_m), "FLOAT_VECTOR"
    )
    leaves, (size, spin) = capture(leaves, [size_m / unit_m, spin])
    leaves = placed(leaves, place / unit_m)
    copies = {
        "Points": keep(leaves, size > 0),
        "Instance": _leaf(),
        "Rotation": spin,
        "Scale": size,
    }
    instances = Node("GeometryNodeInstanceOnPoints", named=copies).geometry()
    return only_if(count > 0, Node("GeometryNodeRealizeInstances", instances).geometry())


@node_group("Blown Leaf")
def blown_leaf() -> Shader:
    """Thin enough to glow against the light."""
    tone = Node("ShaderNodeAttribute", attribute_name=_TONE).float("Fac")
    color = triple("foliage.leaf_color") * vector(tone, tone * tone, tone)
    front, back = (
        Node(f"ShaderNodeBsdf{side}", color).shader() for side in ("Diffuse", "Translucent")
    )
    return mix(front, back, 0.3)
