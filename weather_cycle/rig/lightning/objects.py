"""The rig's objects for lightning: the lamp that flashes, and the bolt."""

from ...nodes.lightning.bolt import bolt, bolt_light
from ..lifecycle.feature import Feature
from ..precipitation.particles import sprites
from ..sky.lamps import sun_lamp

FEATURE = Feature(
    objects=(
        sun_lamp("WC Lightning", "flash.lamp", "lightning", "flash.width"),
        sprites(
            "WC Bolt", bolt, bolt_light, rays="camera glossy transmission", light_group="lightning"
        ),
    )
)
