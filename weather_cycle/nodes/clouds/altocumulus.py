"""Altocumulus, from the picture that `tools/clouds/make_altocumulus.py` makes.

A ray crosses three slices of the layer: base, middle and top. One vector holds a number for each.
"""

from ...core.clouds.scattering import phase
from ..blender.channels import number, triple
from ..builder import (
    compiled_apart,
    dot,
    exp,
    node_group,
    smoothstep,
    sqrt,
    vector,
)
from ..sky.clear import Direction
from .light import key_light_at
from .path import Lapped
from .sheet import DEVIATIONS, Sheet, changing, crossing, positive, seen, texels

_TILE_KM, _SWELL_TILE_KM = 30.0, 173.0  # the same picture, enlarged, swells and thins a raft
_RAFT_TILE_KM, _RAFT_RAD_PER_BOIL = (251.0, 163.0, 1.0), 0.1
_WISP_TILE_KM, _WISP_RAD_PER_BOIL = 2.3, 2.0
_TEAR_KM = 0.08  # that wisps move the edges, from black to white
_SLICE_KM, _GRAZING_SINE = 0.1, 0.22  # slices that part by more than a cloudlet would show

# How far inside a raft a place is, from 0 at its edge to about 2 in the middle of a large one.
_INSIDE, _INSIDE_PER_AMOUNT, _INSIDE_PER_SWELL = -1.1, 2.9, 0.3
_RAFT_DEVIATION = 0.8
_EDGE_WIDTH = 1.3  # over which a raft thins to nothing

# Moisture is in deviations of the picture.
_EDGE_MOISTURE, _MOISTURE_PER_ROOT_INSIDE, _WISP_MOISTURE = -0.15, 1.55, 0.3
_SLICE_DRYNESS = (0.7, 0.0, 0.4)  # cloudlets are widest in the middle
_DEPTH = 0.06  # optical, of a slice at a moisture of 1
_VEIL_DEPTH = 0.04  # optical, of the haze between the cloudlets
_FADE_KM = 40.0

_ANISOTROPY, _FORWARD, _FORWARD_EXTINCTION = 0.65, 0.45, 0.55
_DIFFUSE, _DIFFUSE_EXTINCTION = 0.42, 1.0
_ROOF = (1.3, 0.5, 0.0)  # each slice's share of the shade: a ray through the top alone meets a side
_BACKLIT_SHADE = 0.7  # more toward the light, and less away from it, where the lit sides show
_LOW_LIGHT_SINE = 0.16  # cloudlets have sides, so a grazing light still gets in
# Logarithms of the shade, from black to white of the picture.
_SLOPE_SHADE, _SWELL_SHADE, _NEIGHBOUR_SHADE = 0.9, 3.0, 0.8
_INSIDE_SHADE = 0.5  # and for each unit inside a raft, whose middle is deep and grey
_NEIGHBOUR_KM = 0.25  # toward a level light
_AMBIENT, _GROUND = 0.4, 0.5  # the ground's light keeps thick cores grey, not blue
_LIT_SHARE = 0.8  # of its height


@node_group("Altocumulus")
@compiled_apart
def altocumulus(view: Direction, lapped: Lapped) -> Sheet:
    """Rafts of cloudlets, which shade themselves and their neighbours."""
    place_km, distance_km = crossing(view, "altocumulus", lapped)
    key, amount = triple("sky.key_direction"), number("clouds.altocumulus.amount")
    rafts = changing(texels("Wisps", place_km / _RAFT_TILE_KM), _RAFT_RAD_PER_BOIL, _RAFT_DEVIATION)
    swell = texels("Altocumulus", place_km / _SWELL_TILE_KM)
    wisps = texels("Wisps", place_km / _WISP_TILE_KM)
    per_swell = DEVIATIONS * _INSIDE_PER_SWELL
    inside = swell.x * per_swell + rafts + (amount * _INSIDE_PER_AMOUNT + (_INSIDE - per_swell / 2))
    fray = changing(wisps, _WISP_RAD_PER_BOIL, _WISP_MOISTURE)
    moisture = sqrt(inside) * _MOISTURE_PER_ROOT_INSIDE + fray  # the root of a negative is 0

    tiles = (wisps * _TEAR_KM + place_km) / _TILE_KM
    steepness = abs(view.z) + _GRAZING_SINE  # EEVEE works it out below the horizon too
    step = view * ((_SLICE_KM / _TILE_KM) / steepness)
    base, middle, top, sunward = (
        texels("Altocumulus", at)
        for at in (tiles - step, tiles, tiles + step, tiles + key * (_NEIGHBOUR_KM / _TILE_KM))
    )
    dryness = vector(*(each + DEVIATIONS / 2 - _EDGE_MOISTURE for each in _SLICE_DRYNESS))
    wet = positive(vector(base.x, middle.x, top.x) * DEVIATIONS + moisture - dryness)
    depths = (wet * wet + _VEIL_DEPTH / _DEPTH / 3) * smoothstep(0, _EDGE_WIDTH, inside)
    opacity = 1 - exp(dot(depths, (-_DEPTH,) * 3) / steepness)

    toward, cosine = vector(0, key.x, key.y) * _SLOPE_SHADE, dot(view, key)
    swell_share = _SWELL_SHADE / _SLOPE_SHADE
    hidden = sunward.x * _NEIGHBOUR_SHADE + dot(swell * swell_share + middle, toward)
    at_mid_grey = (dot(toward, (1, 1, 1)) * (1 + swell_share) + _NEIGHBOUR_SHADE) / 2
    path = _DEPTH * exp(-at_mid_grey) / (abs(key.z) + _LOW_LIGHT_SINE)
    shade = dot(depths, path * _ROOF) * exp(
        cosine * _BACKLIT_SHADE + (inside * _INSIDE_SHADE + hidden)
    )
    diffuse = _DIFFUSE / (shade * _DIFFUSE_EXTINCTION + 1)
    scattering = exp(shade * -_FORWARD_EXTINCTION) * phase(cosine, _ANISOTROPY, _FORWARD) + diffuse
    light = key_light_at(view, distance_km, _LIT_SHARE * number("clouds.altocumulus.height_km"))
    color = light * scattering + (_AMBIENT * triple("sky.ambient") + _GROUND * triple("sky.ground"))
    return seen(color, opacity, "altocumulus", exp(distance_km / -_FADE_KM))
