"""The rig's objects for lightning: the lamp that flashes, and the bolt."""

from ...core.needs import Need
from ...nodes.lightning.bolt import bolt, bolt_light
from ..lifecycle.feature import Feature
from ..precipitation.particles import sprites
from ..scene.needs import NEEDS
from ..sky.lamps import sun_lamp

FEATURE = Feature(
    objects=(
        sun_lamp("WC Lightning", "flash.lamp", "lightning", "flash.width"),
        sprites("WC Bolt", bolt, bolt_light, light_group="lightning", need=Need.LIGHTNING),
    ),
    controls={NEEDS},
)
