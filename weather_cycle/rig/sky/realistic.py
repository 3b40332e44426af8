"""The realistic sky's group, for a scene's quality and its own cloud picture."""

from bpy.types import NodeTree, Scene

from ...nodes.blender.stamps import blocks_in, retire
from ...nodes.builder import Group, Shader, target_engine
from ...nodes.clouds.own_picture import OwnClouds
from ...nodes.output.passes import SKY_MATTE
from ...nodes.sky.layers import Extras
from ...nodes.sky.world import cycles_world, eevee_world
from ..blender.typed import engine_of
from ..timeline.need import ever_exceeds

_WORLDS = {"CYCLES": cycles_world, "EEVEE": eevee_world}


def realistic_sky(scene: Scene, engine: str) -> NodeTree:
    controls = scene.weather_cycle
    picture = controls.cloud_image
    own_clouds = picture and OwnClouds(picture, controls.cloud_image_mode == "PANORAMA")
    wanted = {
        "Aurora": ever_exceeds(scene, "aurora"),
        "Trails": ever_exceeds(scene, "long_exposure_s") or ever_exceeds(scene, "trails_build_up"),
        # Either engine writes the AOVs of both groups.
        "Mattes": (engine == "CYCLES") == (engine_of(scene) == "CYCLES")
        and any(SKY_MATTE in layer.aovs for layer in scene.view_layers),
    }
    extras = Extras(own_clouds, *wanted.values())

    def sky() -> Shader:
        """Sky, clouds and haze, all from the scene's Weather panel."""
        return _WORLDS[target_engine()](controls.quality, extras)

    name = f"{controls.quality.title()} Sky"
    name += "".join(f" with {extra}" for extra, is_wanted in wanted.items() if is_wanted)
    if picture:
        name += f" with {controls.cloud_image_mode.title()} {picture.name}"
    group = Group(name, sky)
    if picture and picture not in blocks_in(found := group.tree(engine=engine)):
        retire(found)  # it shows another picture that once had this name
    return group.tree(engine=engine)
