"""Light groups and AOVs for the compositor."""

from bpy.types import Scene

from ...nodes.surfaces.wet.water import AOVS
from ..lifecycle.feature import Feature, Update
from ..scene.parts import SKY_GROUP

_LIGHT_GROUPS = ("sun", "moon", "lightning", SKY_GROUP)
_ADDED = "weather_cycle_passes"  # on a view layer: the names that it did not have already


def add_passes(scene: Scene) -> None:
    for layer in scene.view_layers:
        added = layer.get(_ADDED, "").split()
        for name in _LIGHT_GROUPS:
            if name not in layer.lightgroups:
                added.append(layer.lightgroups.add(name=name).name)
        for name in AOVS:
            if name not in layer.aovs:
                aov = layer.aovs.add()
                aov.name, aov.type = name, "VALUE"
                added.append(name)
        layer[_ADDED] = " ".join(added)


def remove_passes(scene: Scene) -> None:
    for layer in scene.view_layers:
        for name in layer.pop(_ADDED, "").split():
            passes = layer.aovs if name in AOVS else layer.lightgroups
            if name in passes:
                passes.remove(passes[name])


def has_passes(scene: Scene) -> bool:
    return all(_ADDED in layer for layer in scene.view_layers)


def _fit(update: Update) -> None:
    """A view layer that is added later gets the passes that the others have."""
    scene = update.scene
    if any(_ADDED in layer for layer in scene.view_layers) and not has_passes(scene):
        add_passes(scene)


FEATURE = Feature(fit=_fit, remove=remove_passes)
