"""Leaves that tumble along the ground, wrapped round the camera. Lengths are metres."""

from ..blender.channels import number, triple
from ..blender.loop import particle_clock
from ..builder import (
    LEVEL,
    Geometry,
    Node,
    Shader,
    length,
    lerp,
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
from ..precipitation.view import PHASE_SCATTER, box_size, camera_view, random_vector, wrapped

_TONE = "wc_tone"
_BOX_M = 7.0
_NO_GROUND_M = 1000.0  # the shelter map puts a missing surface further down than this

_OUTLINE_CORNERS = 6
_LEAF_WIDTH, _LEAF_FOLD = 0.62, 0.3  # of its length, and the slope from its midrib
_HALF_LENGTH_M, _SIZE_VARIETY = 0.072, (0.65, 1.35)  # when far off
_NEAR_SIZE, _GROWTH_PER_M = 0.5, 0.03  # far leaves are larger, since each stands for many
_LENS_FADE_M = (0.3, 1.0)
_TRANSLUCENCY = 0.3

_PACE = (0.2, 0.5)  # of the wind: the ground holds leaves back
_SWIRL_M, _SWIRL_LEAST_RAD_S, _SWIRL_SPREAD_RAD_S = 0.45, 1.2, 2.5
_SWIRL_MEAN_RAD_S = _SWIRL_LEAST_RAD_S + _SWIRL_SPREAD_RAD_S / 2
_SPINS_PER_SWIRL = 3.0
_HOVER_M, _HOP_M, _HIGH_HOP_RARITY = 0.1, (0.25, 4.25), 4


def _leaf() -> Geometry:
    """Pointed at both ends, and folded along its midrib."""
    outline = Node("GeometryNodeMeshCircle", _OUTLINE_CORNERS, 1.0, fill_type="TRIANGLE_FAN")
    flat = Node("GeometryNodeInputPosition").vector()
    fold = vector(0, 0, _LEAF_FOLD * abs(flat.y))
    return placed(outline.geometry(), flat * (1, _LEAF_WIDTH, 0) + fold)


@node_group("Blown Leaves")
def blown_leaves() -> Geometry:
    """Each leaf skips downwind at its own pace. None is under a roof or below the ground."""
    count, (time, travel_m, presence) = number("foliage.leaves"), particle_clock(index())
    unit_m, heading = number("stage.meters_per_unit"), triple("wind.heading")
    start, traits = random_vector(index(), draw=20), random_vector(index(), draw=21)
    rates = _SWIRL_LEAST_RAD_S + _SWIRL_SPREAD_RAD_S * random_vector(index(), draw=22)
    phases = rates * time + traits * PHASE_SCATTER
    swirl = vector_math("SINE", phases).vector()
    pace = lerp(*_PACE, traits.x)
    travel = travel_m * pace + swirl * _SWIRL_M
    box = wrapped(start, travel, box_size(_BOX_M, index()), LEVEL)
    leaves, (place, fade) = capture(points(count + 1), box)

    site_z = number("stage.site", 2)
    ground = shelter_map(place / unit_m).ground
    ground_m = mix(ground, site_z, (site_z - ground) * unit_m > _NO_GROUND_M) * unit_m
    hop_m = _HOVER_M + abs(sin(phases.z / 2)) * lerp(*_HOP_M, traits.y**_HIGH_HOP_RARITY)
    leaves, (place,) = capture(leaves, [place * LEVEL + vector(0, 0, ground_m + hop_m)])

    # Leaves come and go by shrinking.
    distance_m = length(place - camera_view().eye)
    outdoors = 1 - sheltered(place / unit_m, (0, 0, 0))
    growth = saturate(_NEAR_SIZE + _GROWTH_PER_M * distance_m)
    size_m = _HALF_LENGTH_M * lerp(*_SIZE_VARIETY, traits.z) * growth
    size_m *= (
        saturate(count - index())
        * fade
        * presence
        * outdoors
        * smoothstep(*_LENS_FADE_M, distance_m)
    )
    spin = _SPINS_PER_SWIRL * rates * time + swirl
    leaves = store(leaves, _TONE, rates.x / _SWIRL_MEAN_RAD_S)  # a random number round 1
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
    return mix(front, back, _TRANSLUCENCY)
