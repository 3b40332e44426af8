"""How deep snow and icicles take the light."""

from ..air.haze import haze_color, hazy
from ..blender.aovs import write_passes
from ..blender.channels import number
from ..builder import (
    Node,
    Shader,
    lerp,
    linearstep,
    mix,
    node_group,
    normalize,
    saturate,
    vector_math,
    white_noise,
)
from ..surfaces.wet.surfaces import SNOW_COLOR
from ..surfaces.wet.water import mottle
from .depth import HOLLOW

# Light that has gone far through ice has lost its red.
_DEEP_COLOR, _SLUSH_COLOR, _TRODDEN_SLUSH = (0.66, 0.77, 0.9), (0.55, 0.57, 0.6), (0.16, 0.16, 0.17)
_UNDERCUT_UP = (0.5, -0.6)
_RELIEF = ((13.0, 0.9), (2.3, 1.2), (0.5, 1.3))  # the size of each tile in metres, and its slope
_SHEAR = (0.7, 0.5, 0.0)
_ROUGHNESS, _SLUSH_ROUGHNESS, _SHEEN = 0.55, 0.2, 0.04
_CRYSTAL_M, _GLINTING_SHARE, _FACET_TILT = 0.008, 0.05, 1.4
_GLINT_ROUGHNESS, _GLINT_COLOR, _GLINTS_WITHIN_M = 0.2, (0.5, 0.5, 0.5), (25.0, 6.0)


@node_group("Deep Snow")
def deep_snow() -> Shader:
    """Matt and blue in its hollows, with a few crystals that face the light."""
    geometry, unit_m = Node("ShaderNodeNewGeometry"), number("stage.meters_per_unit")
    place, smooth = geometry.vector("Position") * unit_m, geometry.vector("Normal")
    chart, slush = place + place.z * _SHEAR, number("state.slush")
    broad, fine, grain = (mottle(chart / tile_m) - 0.5 for tile_m, _ in _RELIEF)
    slopes = (
        each * (slope, slope, 0.0)
        for each, (_, slope) in zip((broad, fine, grain), _RELIEF, strict=True)
    )
    normal = normalize(sum(slopes, smooth))

    trodden = Node("ShaderNodeAttribute", attribute_name=HOLLOW).float("Fac")
    fresh = mix(SNOW_COLOR, _DEEP_COLOR, trodden + linearstep(*_UNDERCUT_UP, smooth.z))
    sodden = mix(_SLUSH_COLOR, _TRODDEN_SLUSH, trodden)
    color = mix(fresh, sodden, slush * saturate(0.5 + trodden + 5 * broad.y))
    matt = Node("ShaderNodeBsdfDiffuse", color, named={"Normal": normal}).shader()

    crystal = white_noise(vector_math("FLOOR", place / _CRYSTAL_M).vector())
    distance_m = Node("ShaderNodeCameraData").float("View Distance") * unit_m
    glints = (crystal.z < _GLINTING_SHARE) * linearstep(*_GLINTS_WITHIN_M, distance_m) * (1 - slush)
    facet = normalize(smooth + (crystal - 0.5) * (2 * _FACET_TILT, 2 * _FACET_TILT, 0.0))
    gloss = {
        "Color": _GLINT_COLOR,
        "Roughness": mix(lerp(_ROUGHNESS, _SLUSH_ROUGHNESS, slush), _GLINT_ROUGHNESS, glints),
        "Normal": mix(normal, facet, glints > 0.0),
    }
    shine = Node("ShaderNodeBsdfAnisotropic", named=gloss).shader()
    write_passes(snow=1.0)
    return hazy(mix(matt, shine, _SHEEN + 0.5 * glints))


_ICE_COLOR, _ICE_ROUGHNESS, _SKY_IN_ICE = (0.75, 0.85, 0.92), 0.12, 0.3


@node_group("Icicle Ice")
def icicle_ice() -> Shader:
    """Like a drop, it shows the sky from every side. It needs no refraction from the engine."""
    geometry = Node("ShaderNodeNewGeometry")
    sky = Node(
        "ShaderNodeEmission", haze_color(geometry.vector("Normal"), source="haze"), _SKY_IN_ICE
    ).shader()
    body = mix(
        Node("ShaderNodeBsdfTransparent").shader(),
        sky + Node("ShaderNodeBsdfTranslucent", _ICE_COLOR).shader(),
        0.55,
    )
    shine = Node("ShaderNodeBsdfAnisotropic", (1, 1, 1), _ICE_ROUGHNESS).shader()
    return mix(body, shine, lerp(0.08, 0.7, Node("ShaderNodeLayerWeight", 0.4).float("Facing")))
