"""The bolt: a trunk, limbs and twigs, each a ribbon along a fractal path. Lengths are metres."""

from ..blender.channels import number, triple
from ..blender.working_space import in_working_space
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
    lerp,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    scalar_math,
    smoothstep,
    vector,
    white_noise,
)
from ..builder.geometry import capture, index, only_if, placed, store
from ..precipitation.streaks import CORNER, quads
from ..precipitation.view import camera_view

_GLOW = "wc_glow_strength"
_SEGMENTS = 160
_LIMBS, _TWIGS = 9, 22
_HALO_CORES = 16.0  # the ribbon's half width, in widths of the core

# Arbitrary: they keep one random draw, or one branch's path, unlike the next.
_DRAW_SEED, _FORK_SEED, _BRANCH_SEED_STEP, _STRIKE_SEED_STEP = 7, 0.5, 3.7, 0.37

# The shape is in heights of the cloud. Pairs are the least and the most that chance gives.
_PATH_NOISE = {"Scale": 2.2, "Detail": 7.0, "Roughness": 0.56, "Lacunarity": 2.1}
_WANDER_BY_AXIS = (1.0, 1.0, 0.45)
_TRUNK_WANDER, _FORK_WANDER = 0.55, 0.8
_TRUNK_TOP = ((-0.25, -0.25, 1.0), (0.25, 0.25, 1.0))
_FORK_HEADING = ((-1.0, -1.0, -1.25), (1.0, 1.0, -0.75))
_LONGEST_LIMB, _LONGEST_TWIG, _SHARE_OF_LONGEST = 0.45, 0.17, (0.4, 1.0)
_LIMB_ROOTS_UP_TRUNK, _LAST_TWIG_ROOT_ALONG_LIMB = (0.3, 0.95), 0.8
_BOTTOM, _TOP, _FADE_INTO_CLOUD = -0.01, 1.03, (0.0, 0.25)

_LIMB_GLOW, _TWIG_GLOW, _FORK_WIDTH = 0.2, 0.07, 0.6  # against the trunk's
_CORE_RAD, _LEAST_CORE_PX = 0.00065, 0.6  # drawn wider than it is, it is as much fainter
_CORE_COLOR, _HALO_COLOR, _HALO_FALLOFF = (0.9, 0.92, 1.0), (0.011, 0.011, 0.024), 4


def _random_for(branch: Scalar) -> Vector:
    seed = vector(branch, number("flash.shape"), _DRAW_SEED)
    return white_noise(seed)


def _in_box(least: tuple[float, float, float], most: tuple[float, ...], random: Vector) -> Vector:
    x, y, z = (high - low for low, high in zip(least, most, strict=True))
    return random * (x, y, z) + least


@node_group("Bolt Path")
def _wander(branch: Float, along: Float) -> Vector:
    """How far a branch has strayed from its line, which it starts on."""

    def stray(at: Scalar) -> Vector:
        place = vector(at, _BRANCH_SEED_STEP * branch, _STRIKE_SEED_STEP * number("flash.shape"))
        return Node("ShaderNodeTexNoise", place, named=_PATH_NOISE).vector("Color")

    return (stray(along) - stray(0.0)) * _WANDER_BY_AXIS


def _fork(branch: Float, along: Float, longest: float) -> Vector:
    """From its root, outward and down, in heights of the cloud."""
    random = _random_for(branch + _FORK_SEED)
    heading = normalize(_in_box(*_FORK_HEADING, random))
    reach = longest * lerp(*_SHARE_OF_LONGEST, random.z)
    return reach * (_FORK_WANDER * _wander(branch, along) + heading * along)


@node_group("Lightning Bolt")
def bolt() -> Geometry:
    """Its shape comes from the strike's number, so every return stroke retraces it."""
    corner, quad = Node("GeometryNodeInputPosition").vector(), floor(index() / 4)
    branch = floor(quad / _SEGMENTS)
    along = (scalar_math("MODULO", quad, _SEGMENTS) + (corner.y + 1) / 2) / _SEGMENTS
    is_trunk, is_twig = branch < 0.5, branch > _LIMBS + 0.5
    limb = mix(branch, 1 + scalar_math("MODULO", branch, _LIMBS), is_twig)

    limb_root = lerp(*_LIMB_ROOTS_UP_TRUNK, _random_for(limb).x)
    twig_root = _LAST_TWIG_ROOT_ALONG_LIMB * _random_for(branch).y
    up_trunk = mix(limb_root, along, is_trunk)  # the trunk starts at its foot
    along_limb = mix(along, twig_root, is_twig) * (1 - is_trunk)
    shape = (
        _TRUNK_WANDER * _wander(0.0, up_trunk) + _in_box(*_TRUNK_TOP, _random_for(0.0)) * up_trunk
    )
    shape += _fork(limb, along_limb, _LONGEST_LIMB)
    shape += _fork(branch, along * is_twig, _LONGEST_TWIG)

    eye = camera_view().eye
    from_eye = triple("flash.foot_m") + shape * number("flash.height_m") - eye
    fork_glow = mix(_LIMB_GLOW, _TWIG_GLOW, is_twig) * (1 - along) * number("flash.branches")
    under_cloud = smoothstep(*_FADE_INTO_CLOUD, _TOP - shape.z)
    glow = mix(fork_glow, 1.0, is_trunk) * under_cloud * (shape.z > _BOTTOM)
    ribbons, (from_eye, glow, width) = capture(
        quads(_SEGMENTS * (1 + _LIMBS + _TWIGS)), (from_eye, glow, mix(_FORK_WIDTH, 1.0, is_trunk))
    )
    distance = length(from_eye)
    core_rad = maximum(_LEAST_CORE_PX * number("stage.pixel_angle"), _CORE_RAD)
    core, glow = width * distance * core_rad, glow * (_CORE_RAD / core_rad)
    sideways = normalize(cross(from_eye, (0.0, 0.0, 1.0)))
    from_eye += sideways * (corner.x * core * _HALO_CORES)
    # What lies past the camera's clip distance is drawn nearer and smaller, to look the same.
    nearer = minimum(number("flash.reach_m") / distance, 1.0)
    position = (eye + from_eye * nearer) / number("stage.meters_per_unit")
    return only_if(number("flash.bolt") > 0, placed(store(ribbons, _GLOW, glow), position))


@node_group("Bolt Light")
def bolt_light() -> Shader:
    """A white core in a violet halo, added to whatever is behind."""
    across = abs(Node("ShaderNodeAttribute", attribute_name=CORNER).vector("Vector").x)
    strength = Node("ShaderNodeAttribute", attribute_name=_GLOW).float("Fac") * number("flash.bolt")
    core = _CORE_COLOR * exp(-((across * _HALO_CORES) ** 2))
    halo = _HALO_COLOR * saturate(1 - across) ** _HALO_FALLOFF
    light = Node("ShaderNodeEmission", in_working_space(core + halo), strength).shader()
    return light + Node("ShaderNodeBsdfTransparent").shader()
