"""The rig's objects for deep snow and icicles. A shot that has none gets none."""

from collections.abc import Callable

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ...nodes.builder import Geometry, Group, Shader
from ...nodes.precipitation.splashes import IS_ROOF, LANDING
from ...nodes.snow.blanket import snow_blanket
from ...nodes.snow.caps import snow_caps
from ...nodes.snow.depth import SHOWS_FROM_CM
from ...nodes.snow.icicles import icicles
from ...nodes.snow.shaders import deep_snow, icicle_ice
from ..blender.meshes import vertex_values
from ..blender.motion import shot_frames
from ..blender.sources import Sources
from ..blender.typed import mesh_data
from ..lifecycle.feature import Feature, RigObject, Update
from ..precipitation.contacts import contact_sources, touches
from ..precipitation.emitters import DRIPS, fill_part, filled_from
from ..precipitation.particles import own_vertices
from ..precipitation.shelter import shelter_digest
from ..scene.objects import rig_objects
from ..scene.parts import RAY_KINDS, generated, own_material
from ..surfaces.movers import motion_sources, movers_of
from ..timeline.cache import keyed_timeline
from ..timeline.need import ever_exceeds, values_of
from .blanket import blanket_mesh
from .caps import caps_mesh
from .site import Site

BLANKET, CAPS, ICICLES = "WC Snow Blanket", "WC Snow Caps", "WC Icicles"
_COLLECTION, _SNOW = "WC Lying Snow", "WC Deep Snow"
_NO_SNOW_ABOVE_C, _LEAST_ICICLES = 2.0, 0.02


def _through_the_shot(scene: Scene, name: str) -> Array:
    return keyed_timeline(scene).columns(np.array(shot_frames(scene), float), name)[0]


def _reaches(name: str, level: float) -> Callable[[Scene], bool]:
    """By its own control, or by the weather's history."""

    def is_wanted(scene: Scene) -> bool:
        is_cold = min(values_of(scene, "temperature")) < _NO_SNOW_ABOVE_C
        return ever_exceeds(scene, name, level) or (
            is_cold and _through_the_shot(scene, name).max() > level
        )

    return is_wanted


def _lying(
    name: str,
    shape: Group[Geometry],
    material: str,
    surface: Group[Shader],
    is_wanted: Callable[[Scene], bool],
) -> RigObject:
    return generated(
        name,
        lambda: shape(own_vertices()),
        lambda _: own_material(material, {"CYCLES": surface, "EEVEE": surface}),
        " ".join(RAY_KINDS),
        settings={f"hide_probe_{kind}": False for kind in ("volume", "sphere", "plane")},
        is_wanted=is_wanted,
        is_solid=True,
        is_essential=False,
        collection=_COLLECTION,
    )


def _lay_snow(update: Update) -> None:
    scene, site = update.scene, Site(update)
    shared = (shelter_digest(scene), sorted(each.name_full for each in site.bare))
    treading = contact_sources(scene)
    added_cm = _through_the_shot(scene, "snow_added_cm") if treading != "none" else None
    sources = Sources(scene).add(*shared, site.wind_m_s, treading, added_cm).digest()
    if filled_from(scene, BLANKET) != sources:
        fill_part(scene, BLANKET, sources, *blanket_mesh(site, update.measured(touches)))
    movers = update.measured(movers_of)
    sizes = [len(getattr(each.data, "vertices", ())) for each in movers]
    sources = motion_sources(scene, movers).add(*shared, sizes).digest()
    if filled_from(scene, CAPS) != sources or (movers and update.is_asked):
        fill_part(scene, CAPS, sources, *caps_mesh(site, movers))


def _hang_icicles(scene: Scene) -> None:
    sources, eaves = filled_from(scene, DRIPS), mesh_data(rig_objects(scene)[DRIPS])
    if filled_from(scene, ICICLES) != sources:
        places, landing, is_roof = (vertex_values(eaves, n) for n in ("position", LANDING, IS_ROOF))
        fill_part(scene, ICICLES, sources, places[is_roof > 0], {LANDING: landing[is_roof > 0]})


def _fit(update: Update) -> None:
    """While a slider is dragged, only what is new is laid out."""
    scene = update.scene
    wanted = {name for name, each in rig_objects(scene).items() if each not in update.held}
    if update.control:
        wanted = {name for name in wanted if not filled_from(scene, name)}
    if not shelter_digest(scene):
        return
    if BLANKET in wanted:
        _lay_snow(update)
    if ICICLES in wanted:
        _hang_icicles(scene)


_is_deep = _reaches("snow_depth_cm", SHOWS_FROM_CM)
FEATURE = Feature(
    objects=(
        _lying(BLANKET, snow_blanket, _SNOW, deep_snow, _is_deep),
        _lying(CAPS, snow_caps, _SNOW, deep_snow, _is_deep),
        _lying(ICICLES, icicles, ICICLES, icicle_ice, _reaches("icicles", _LEAST_ICICLES)),
    ),
    fit=_fit,
    controls={"snow_depth_cm", "icicles"},
)
