"""The bolt: a trunk, limbs and twigs, each a ribbon along a fractal path. Lengths are metres."""

from ..blender.channels import number, triple
from ..builder import (
    Float,
    Geometry,
    Node,
    Scalar,
    Shader,
    Vector,
    cross,
    exp,
    floor,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    scalar_math,
    smoothstep,
    vector,
)
from ..builder.geometry import capture, index, only_if, placed, store
from ..precipitation.streaks import CORNER, camera_view, quads

_GLOW = "wc_glow_strength"
_SEGMENTS = 160
_LIMBS, _TWIGS = 9, 22
_HALO = 16.0  # the ribbon's half width, in widths of the core


def _dice(branch: Scalar) -> Vector:
    return Node("ShaderNodeTexWhiteNoise", vector(branch, number("flash.shape"), 7)).vector("Color")


@node_group("Bolt Path")
def _wander(branch: Float, along: Float) -> Vector:
    """How far a branch has strayed from its line, which it starts on."""

    def stray(at: Scalar) -> Vector:
        inputs = (vector(at, branch * 3.7, number("flash.shape") * 0.37), 2.2, 7.0, 0.56, 2.1)
        return Node("ShaderNodeTexNoise", *inputs).vector("Color")

    return (stray(along) - stray(0.0)) * (1.0, 1.0, 0.45)


def _fork(branch: Float, along: Float, longest: float) -> Vector:
    """From its root, outward and down, in heights of the cloud."""
    luck = _dice(branch + 0.5)
    heading = normalize(luck * (2.0, 2.0, 0.5) + (-1.0, -1.0, -1.25))
    return (_wander(branch, along) * 0.8 + heading * along) * ((luck.z * 0.6 + 0.4) * longest)


@node_group("Lightning Bolt")
def bolt() -> Geometry:
    """Its shape comes from the strike's number, so every return stroke retraces it."""
    corner, quad = Node("GeometryNodeInputPosition").vector(), floor(index() * 0.25)
    branch = floor(quad / _SEGMENTS)
    along = (scalar_math("MODULO", quad, _SEGMENTS) + (corner.y * 0.5 + 0.5)) / _SEGMENTS
    is_trunk, is_twig = branch < 0.5, branch > _LIMBS + 0.5
    limb = mix(branch, scalar_math("MODULO", branch, _LIMBS) + 1, is_twig)

    up_trunk = mix(_dice(limb).x * 0.65 + 0.3, along, is_trunk)  # the trunk starts at its foot
    up_limb = mix(along, _dice(branch).y * 0.8, is_twig) * (1 - is_trunk)
    lean = _dice(0.0) * (0.5, 0.5, 0.0) + (-0.25, -0.25, 1.0)
    shape = _wander(0.0, up_trunk) * 0.55 + lean * up_trunk
    shape = shape + _fork(limb, up_limb, 0.45) + _fork(branch, along * is_twig, 0.17)

    eye = camera_view().eye
    toward = shape * number("flash.height_m") + triple("flash.foot_m") - eye
    fading = mix(mix(0.2, 0.07, is_twig) * (1 - along) * number("flash.branches"), 1.0, is_trunk)
    glow = fading * smoothstep(0.0, 0.25, 1.03 - shape.z) * (shape.z > -0.01)
    ribbons, (toward, glow, thin) = capture(
        quads(_SEGMENTS * (1 + _LIMBS + _TWIGS)), (toward, glow, mix(0.6, 1.0, is_trunk))
    )
    distance = length(toward)
    core = maximum(distance * number("stage.pixel_angle") * 0.75, distance * 0.0005) * thin
    toward = normalize(cross(toward, (0.0, 0.0, 1.0))) * (corner.x * core * _HALO) + toward
    # What lies past the camera's clip distance is drawn nearer and smaller, to look the same.
    nearer = minimum(number("flash.reach_m") / distance, 1.0)
    position = (toward * nearer + eye) / number("stage.meters_per_unit")
    return only_if(number("flash.bolt") > 0, placed(store(ribbons, _GLOW, glow), position))


@node_group("Bolt Light")
def bolt_light() -> Shader:
    """A white core in a violet halo, added to whatever is behind."""
    across = abs(Node("ShaderNodeAttribute", attribute_name=CORNER).vector("Vector").x)
    strength = Node("ShaderNodeAttribute", attribute_name=_GLOW).float("Fac") * number("flash.bolt")
    core = exp((across * _HALO) ** 2 * -1.0) * (0.9, 0.92, 1.0)
    halo = saturate(1 - across) ** 4 * (0.011, 0.011, 0.024)
    light = Node("ShaderNodeEmission", core + halo, strength).shader()
    return light + Node("ShaderNodeBsdfTransparent").shader()
