"""Fog and rain in front of an artist's own World, on a ball at the end of the camera's view."""

from ..blender.channels import number, triple
from ..builder import Geometry, Node, Shader, exp, maximum
from ..builder.geometry import instanced_at, only_if
from ..clouds.camera_rays import in_the_scene
from ..clouds.card import see_through
from .haze import haze_color

_OF_CLIP, _LEAST_DEPTH = 0.995, 5e-4
_LOWEST_SINE = 0.02  # the ground of a panorama is as hidden as its horizon


def veil_ball() -> Geometry:
    ball = Node("GeometryNodeMeshIcoSphere", number("stage.clip_end") * _OF_CLIP, 4).geometry()
    is_shown = (number("haze.zenith_depth") > _LEAST_DEPTH) * (1 - number("stage.clear_film"))
    return only_if(is_shown, instanced_at(ball, in_the_scene(triple("sky.eye_km"))))


def veil_surface() -> Shader:
    view = -Node("ShaderNodeNewGeometry").vector("Incoming")
    through = exp(-number("haze.zenith_depth") / maximum(view.z, _LOWEST_SINE))
    return see_through(haze_color(view) * (1 - through), through)
