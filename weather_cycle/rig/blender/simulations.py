"""Reaching a frame as playback would, since unbaked physics depends on the frames before it."""

from bpy.types import NodesModifier, NodeTree, Scene

from ...core.version import OWNER_TAG
from ..surfaces.materials import scene_objects

_ZONE = "GeometryNodeSimulationOutput"


class Playhead:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._first = scene, _first_simulated_frame(scene)
        self._reached: int | None = None

    @property
    def simulates(self) -> bool:
        return self._first is not None

    def go_to(self, frame: int) -> None:
        start = frame
        if self._first is not None and frame > self._first:
            is_ahead = self._reached is not None and self._reached < frame
            start = self._reached + 1 if self._reached is not None and is_ahead else self._first
        for step in range(start, frame + 1):
            self._scene.frame_set(step)
        self._reached = frame


def _first_simulated_frame(scene: Scene) -> int | None:
    """None if nothing is simulated as it plays."""
    caches, starts = [], []
    if (world := scene.rigidbody_world) and world.enabled:
        caches.append(world.point_cache)
    for modifier in (each for thing in scene_objects(scene) for each in thing.modifiers):
        if modifier.type in ("CLOTH", "SOFT_BODY"):
            caches.append(modifier.point_cache)
        elif modifier.type == "PARTICLE_SYSTEM":
            system = modifier.particle_system
            if system.settings.type == "EMITTER":
                starts += [int(system.settings.frame_start)] * (not system.point_cache.is_baked)
            elif system.use_hair_dynamics:
                caches.append(system.point_cache)
        elif modifier.type == "DYNAMIC_PAINT" and modifier.canvas_settings:
            caches += [each.point_cache for each in modifier.canvas_settings.canvas_surfaces]
        elif modifier.type == "FLUID" and (domain := modifier.domain_settings):
            starts += [domain.cache_frame_start] * (domain.cache_type == "REPLAY")
        elif isinstance(modifier, NodesModifier) and _simulates(modifier.node_group):
            own = [
                each.frame_start
                for each in modifier.bakes
                if each.use_custom_simulation_frame_range
            ]
            starts += own or [_start_of_zones(scene)]
    starts += [cache.frame_start for cache in caches if not cache.is_baked]
    return min(starts, default=None)


def _start_of_zones(scene: Scene) -> int:
    is_custom = scene.use_custom_simulation_range
    return int(scene.simulation_frame_start if is_custom else scene.frame_start)


def _simulates(tree: NodeTree | None) -> bool:
    nodes = tree.nodes if tree and OWNER_TAG not in tree else ()
    return any(
        n.bl_idname == _ZONE or (n.type == "GROUP" and _simulates(n.node_tree)) for n in nodes
    )
