"""The high layer: cirrus and altocumulus, each a thin sheet."""

from typing import NamedTuple

from ..builder import (
    Color,
    Float,
    Node,
    Vector,
    clamp,
    dot,
    exp,
    madd,
    maximum,
    node_group,
    noise,
    smoothstep,
    turned,
    vector,
)
from ..channels import number, triple
from ..sky.air import Direction
from .light import key_light_at, phase
from .shape import EARTH_KM, reach

CIRRUS_KM, ALTOCUMULUS_KM = 9.0, 5.0


class Sheet(NamedTuple):
    color: Color
    opacity: Float


def _crossing(view: Vector, height_km: float) -> tuple[Vector, Float]:
    distance_km = reach(maximum(view.z, 0.002), height_km, EARTH_KM)
    place = madd(view, distance_km, triple("sky.eye_km")) + triple("clouds.high_drift_km")
    return vector(place.x, place.y, number("clouds.renewal") * 0.5), distance_km


@node_group("Cirrus")
def cirrus(view: Direction) -> Sheet:
    """Fibres of ice, combed by the wind and bent into mares' tails."""
    place, distance_km = _crossing(view, CIRRUS_KM)
    swirl = Node("ShaderNodeTexNoise", place, 0.045, 2.0, 0.5).vector("Color")
    amount = number("clouds.cirrus")
    patches = clamp(swirl.z + madd(amount, 0.42, -0.7), 3.6)
    combed = turned(madd(swirl, 17.0, place), 0.6) * (0.13, 0.8, 0.3)
    fibres, tufts = noise(combed, 0.55, 5.0, 0.66), noise(place, 0.5, 3.0, 0.65)
    depth = patches * maximum(fibres + madd(tufts, 0.4, madd(patches, 0.22, -0.76)), 0) ** 1.4
    slant = 1 / madd(view.z, 0.7, 0.3)
    opacity = (
        (1 - exp(depth * slant * -2.6)) * exp(distance_km / -170.0) * smoothstep(0.0, 0.1, amount)
    )
    cosine = dot(view, triple("sky.key_direction"))
    scattering = madd(phase(cosine, 0.75), 0.5, 0.13)
    return Sheet(
        madd(key_light_at(view, distance_km, CIRRUS_KM), scattering, triple("sky.ambient")), opacity
    )


@node_group("Altocumulus")
def altocumulus(view: Direction) -> Sheet:
    """Rafts of cloudlets in ripples, brighter on the side that faces the light."""
    place, distance_km = _crossing(view, ALTOCUMULUS_KM)
    key, amount = triple("sky.key_direction"), number("clouds.altocumulus")
    rafts = noise(place + 40.0, 0.11, 3.0, 0.55)
    bias = clamp(rafts + madd(amount, 0.5, -0.8), 5.0) * 0.42 - 0.78
    cells, toward_light = (
        noise((place + key * (offset, offset, 0.0)) * (1.0, 0.7, 1.0), 3.0, 3.5, 0.55)
        for offset in (0.0, 0.06)
    )
    depth = maximum(cells + bias, 0)
    opacity = (
        (1 - exp(depth * depth * -60.0)) * exp(distance_km / -110.0) * smoothstep(0.0, 0.1, amount)
    )
    facing = clamp(cells - toward_light, 3.5, 0.55) * exp(depth * -1.6)
    scattering = madd(phase(dot(view, key), 0.6), exp(depth * -5.0) * 0.7, madd(facing, 0.2, 0.04))
    light = key_light_at(view, distance_km, ALTOCUMULUS_KM)
    return Sheet(madd(light, scattering, triple("sky.ambient") * 0.9), opacity)
