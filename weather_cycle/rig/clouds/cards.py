"""The rig's own cards: low cloud among the scenery, storm fronts, valley fog, dust and shafts."""

from collections.abc import Callable

from bpy.types import Material, Scene

from ...core.clouds.kinds import TYPES
from ...nodes.air.dust_wall import dust_wall
from ...nodes.air.sun_shafts import sun_shafts
from ...nodes.air.valley_fog import valley_fog
from ...nodes.builder import Geometry, Shader
from ...nodes.clouds.card import card_surface
from ...nodes.clouds.layer import cloud_veil
from ...nodes.clouds.storm import storm_front
from ...nodes.sky.rainbow import rainbow_ball, rainbow_surface
from ..lifecycle.feature import Feature, RigObject
from ..scene.parts import generated, own_material
from ..scene.stage import EXTENT
from ..timeline.need import is_ever_on, may_change
from .shadows import shadow_material

CARD_RAYS = "camera glossy transmission"

_SEE_THROUGH = {"surface_render_method": "BLENDED", "diffuse_color": (1.0, 1.0, 1.0, 0.0)}
_RAIN_CONTROLS = ("weather", "precipitation_mm_h")
_LOWEST_OF_BASE = 0.6  # scud hangs below it


def _see_through(name: str, surface: Callable[[], Shader]) -> Material:
    return own_material(name, {"CYCLES": surface, "EEVEE": surface}, settings=_SEE_THROUGH)


def card_material() -> Material:
    return _see_through("WC Cloud Card", card_surface)


def _realistic(is_needed: Callable[[Scene], object]) -> Callable[[Scene], bool]:
    return lambda scene: scene.weather_cycle.style == "REALISTIC" and bool(is_needed(scene))


def _card(
    name: str,
    shape: Callable[[], Geometry],
    is_needed: Callable[[Scene], object],
    rays: str = CARD_RAYS,
) -> RigObject:
    wanted = _realistic(is_needed)
    return generated(
        name, shape, lambda _: card_material(), rays, is_wanted=wanted, is_essential=False
    )


def _may_reach_clouds(scene: Scene) -> bool:
    base_m = scene.weather_cycle.cloud_altitude_m or 1000 * TYPES[:, 1].min()
    return scene.get(EXTENT, [0])[0] > _LOWEST_OF_BASE * base_m or may_change(
        scene, "cloud_altitude_m"
    )


def _rain_may_pass(scene: Scene) -> bool:
    controls = scene.weather_cycle
    is_showery = controls.weather_mode == "DETAILED" and controls.precipitation_mm_h > 0
    return is_showery or controls.climate != "NONE" or may_change(scene, *_RAIN_CONTROLS)


def _front(name: str) -> tuple[RigObject, RigObject]:
    called, wanted = f"WC {name.title()} Storm", _realistic(_rain_may_pass)
    shade = (
        lambda: storm_front(name).shade,
        lambda _: shadow_material(),
        "shadow glossy transmission",
    )
    return (
        _card(called, lambda: storm_front(name).seen, _rain_may_pass),
        generated(f"{called} Shadow", *shade, is_wanted=wanted, is_essential=False),
    )


FEATURE = Feature(
    objects=(
        _card("WC Near Clouds", cloud_veil, _may_reach_clouds),
        *_front("coming"),
        *_front("going"),
        _card("WC Valley Fog", valley_fog, lambda scene: is_ever_on(scene, "valley_fog_m")),
        _card("WC Dust Wall", dust_wall, lambda scene: is_ever_on(scene, "dust")),
        _card(
            "WC Sun Shafts",
            sun_shafts,
            lambda scene: scene.weather_cycle.quality != "DRAFT",
            "camera",
        ),
        generated(
            "WC Rainbow",
            rainbow_ball,
            lambda name: _see_through(name, rainbow_surface),
            "camera",
            is_wanted=_realistic(_rain_may_pass),
            is_essential=False,
        ),
    ),
    controls={"style", "quality", "valley_fog_m", "dust", "cloud_altitude_m", "climate"},
)
