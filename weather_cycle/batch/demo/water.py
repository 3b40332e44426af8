"""The pond's plain surface becomes water that answers to the weather."""

from bpy.types import Scene

from ...rig.blender.shaders import is_finished
from ...rig.water.bodies import POND, make_water

PEAT = (0.012, 0.013, 0.009, 1.0)


def fill_pond(scene: Scene) -> None:
    """The next update bakes its shore."""
    pond = make_water(scene, scene.objects["Pond"], POND).holder
    look = next(filter(is_finished, pond.active_material.node_tree.nodes))
    look.inputs["Color"].default_value = PEAT
    look.inputs["Wave Height"].default_value = 0.6  # it is small, and lies among trees
