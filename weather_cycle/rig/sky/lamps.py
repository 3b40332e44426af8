"""The rig's lamps: the sun and the moon."""

import bpy
from bpy.types import Object

from ..blender.settings import give
from ..blender.typed import light_data
from ..lifecycle.feature import Feature, RigObject
from ..scene.parts import drive_unless_animated

ANYTHING_IS_ON = (0, 1e15)  # a Generator modifier's coefficients, from a number to a switch


def sun_lamp(name: str, source: str, light_group: str, width: str = "lamps.width") -> RigObject:
    def build(lamp: Object) -> None:
        light = light_data(lamp)
        give(lamp, {"rotation_mode": "QUATERNION", "lightgroup": light_group})
        for index in range(4):
            drive_unless_animated(lamp, "rotation_quaternion", f"{source}.rotation", index, index)
        for index in range(3):
            drive_unless_animated(light, "color", f"{source}.color", index, index)
        drive_unless_animated(light, "energy", f"{source}.strength")
        # EEVEE draws shadow maps even for a lamp that is off. Cloud shadows need its jitter.
        switches = {
            "use_shadow": f"{source}.strength",
            "use_shadow_jitter": "lamps.shadow_strength",
        }
        for path, amount in switches.items():
            if switch := drive_unless_animated(light, path, amount):
                switch.modifiers.new("GENERATOR").coefficients = ANYTHING_IS_ON
        drive_unless_animated(light, "angle", width)
        drive_unless_animated(light, "shadow_maximum_resolution", "lamps.shadow_texel")

    return RigObject(name, lambda called: bpy.data.lights.new(called, "SUN"), build)


FEATURE = Feature(
    objects=(
        sun_lamp("WC Sun", "lamps.sun", "sun"),
        sun_lamp("WC Moon", "lamps.moon", "moon"),
    )
)
