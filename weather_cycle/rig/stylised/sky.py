"""The painted sky's group."""

from bpy.types import NodeTree, Scene

from ...nodes.builder import Group, Shader, target_engine
from ...nodes.stylised.sky import painted_world


def _sky() -> Shader:
    """Sky, clouds and haze, all from the scene's Weather panel."""
    target_engine()  # the World holds one group for each engine, whatever the style
    return painted_world()


def painted_sky(_scene: Scene, engine: str) -> NodeTree:
    return Group("Stylised Sky", _sky).tree(engine=engine)
