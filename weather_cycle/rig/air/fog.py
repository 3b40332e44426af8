"""The dome of fog that scatters light at High quality."""

from ...nodes.air.scattering import scattering_dome, scattering_volume
from ..lifecycle.feature import Feature
from ..scene.parts import RAY_KINDS, generated, own_material

FEATURE = Feature(
    objects=(
        generated(
            "WC Fog",
            scattering_dome,
            lambda name: own_material(name, {"ALL": scattering_volume}, "Volume"),
            " ".join(RAY_KINDS),
            collection="WC Fog",
        ),
    )
)
