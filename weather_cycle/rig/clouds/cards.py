"""The rig's own cards: low cloud among the scenery, storm fronts, valley fog, dust and shafts."""

from collections.abc import Callable

from bpy.types import Material, Scene

from ...core.air.haze import SHAFTS_COVER
from ...core.clouds.kinds import TYPES
from ...nodes.air.dust_wall import dust_wall
from ...nodes.air.sun_shafts import sun_shafts
from ...nodes.air.valley_fog import valley_fog
from ...nodes.builder import Geometry, Shader
from ...nodes.clouds.card import card_surface, glowing_surface
from ...nodes.clouds.layer import cloud_veil
from ...nodes.clouds.storm import storm_front
from ...nodes.sky.rainbow import rainbow_ball, rainbow_surface
from ..lifecycle.feature import Feature, RigObject
from ..scene.helpers import STORM_CELL, helpers
from ..scene.parts import generated, own_material
from ..scene.stage import EXTENT
from ..timeline.need import ever_exceeds, values_of
from .shadows import shadow_material

Need = Callable[[Scene], object]

_SEE_THROUGH = {"surface_render_method": "BLENDED", "diffuse_color": (1.0, 1.0, 1.0, 0.0)}
_LOWEST_OF_BASE = 0.6  # scud hangs below it


def see_through_material(name: str, surface: Callable[[], Shader]) -> Material:
    return own_material(name, {"CYCLES": surface, "EEVEE": surface}, settings=_SEE_THROUGH)


def card_material() -> Material:
    return see_through_material("WC Cloud Card", card_surface)


def _realistic(is_needed: Need) -> Callable[[Scene], bool]:
    def is_wanted(scene: Scene) -> bool:
        controls = scene.weather_cycle
        return bool((controls.style == "REALISTIC" or controls.keep_world) and is_needed(scene))

    return is_wanted


def _in_our_sky(is_needed: Need) -> Need:
    return lambda scene: not scene.weather_cycle.keep_world and is_needed(scene)


def _card(name: str, shape: Callable[[], Geometry], is_needed: Need) -> RigObject:
    rays = "camera glossy transmission"
    wanted = _realistic(is_needed)
    return generated(
        name, shape, lambda _: card_material(), rays, is_wanted=wanted, is_essential=False
    )


def _may_reach_clouds(scene: Scene) -> bool:
    natural_m = 1000 * TYPES[:, 1].min()
    base_m = min(each or natural_m for each in values_of(scene, "cloud_altitude_m"))
    return bool(scene.get(EXTENT, [0])[0] > _LOWEST_OF_BASE * base_m)


def _rain_may_pass(scene: Scene) -> bool:
    """In the simple mode, steady rain has closed the sky."""
    weather = values_of(scene, "weather")
    return (max(weather) > 1 and len(weather) > 1) or ever_exceeds(scene, "precipitation_mm_h")


def _may_have_a_rainbow(scene: Scene) -> bool:
    has_sunny_rain = scene.weather_cycle.keep_world and ever_exceeds(scene, "weather", 1)
    return _rain_may_pass(scene) or has_sunny_rain or bool(helpers(scene, STORM_CELL))


def _may_have_shafts(scene: Scene) -> bool:
    cover = max(*values_of(scene, "weather"), *values_of(scene, "cloud_cover"))
    is_cloudy = cover > SHAFTS_COVER[0] or helpers(scene, STORM_CELL)
    return bool(is_cloudy and scene.weather_cycle.quality != "DRAFT")


def _front(name: str) -> tuple[RigObject, RigObject]:
    called, wanted = f"WC {name.title()} Storm", _realistic(_in_our_sky(_rain_may_pass))
    shade = (
        lambda: storm_front(name).shade,
        lambda _: shadow_material(),
        "shadow glossy transmission",
    )
    return (
        _card(called, lambda: storm_front(name).seen, _in_our_sky(_rain_may_pass)),
        generated(f"{called} Shadow", *shade, is_wanted=wanted, is_essential=False),
    )


def _glow(
    name: str, shape: Callable[[], Geometry], surface: Callable[[], Shader], is_needed: Need
) -> RigObject:
    def material(called: str) -> Material:
        return see_through_material(called, surface)

    return generated(
        name, shape, material, "camera", is_wanted=_realistic(is_needed), is_essential=False
    )


FEATURE = Feature(
    objects=(
        _card("WC Near Clouds", cloud_veil, _in_our_sky(_may_reach_clouds)),
        *_front("coming"),
        *_front("going"),
        _card("WC Valley Fog", valley_fog, lambda scene: ever_exceeds(scene, "valley_fog_m")),
        _card("WC Dust Wall", dust_wall, lambda scene: ever_exceeds(scene, "dust")),
        _glow("WC Sun Shafts", sun_shafts, glowing_surface, _in_our_sky(_may_have_shafts)),
        _glow("WC Rainbow", rainbow_ball, rainbow_surface, _may_have_a_rainbow),
    ),
    controls={
        "style",
        "quality",
        "valley_fog_m",
        "dust",
        "cloud_altitude_m",
        "climate",
        "keep_world",
    },
)
