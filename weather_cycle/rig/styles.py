"""What each style brings to a scene, besides its uniforms and its own objects."""

from collections.abc import Callable
from typing import NamedTuple

from bpy.types import NodeTree, Scene

from .scene.stage import PLAIN_VIEWS
from .sky.realistic import realistic_sky
from .stylised.sky import painted_sky


class Style(NamedTuple):
    sky: Callable[[Scene, str], NodeTree]  # the World's group, for a scene and an engine
    views: tuple[str, ...] = ()  # for a scene that brings no colour settings of its own


_STYLES = {
    "REALISTIC": Style(realistic_sky),
    "STYLISED": Style(painted_sky, views=PLAIN_VIEWS),  # AgX greys paint
}


def style_of(scene: Scene) -> Style:
    return _STYLES[scene.weather_cycle.style]
