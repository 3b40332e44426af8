"""What the sky needs in the scene itself: the clouds' shadows, and fog that scatters light."""

from typing import Any

from ..nodes.clouds.shadow import shadow_sheet, shadow_surface
from ..nodes.scattering import scattering_dome, scattering_volume
from .lifecycle.feature import Feature
from .parts import RAY_KINDS, drive_unless_animated, generated, own_material


def _shadow_material(name: str) -> Any:
    shaders = {"CYCLES": lambda: shadow_surface(True), "EEVEE": lambda: shadow_surface(False)}
    return own_material(name, shaders)


def _spare_a_plate(sheet: Any) -> None:
    """It has its own cloud shadows."""
    drive_unless_animated(sheet, "is_shadow_catcher", "stage.clear_film")


FEATURE = Feature(
    objects=(
        generated(
            "WC Cloud Shadows",
            shadow_sheet,
            _shadow_material,
            "shadow glossy transmission",
            add_drivers=_spare_a_plate,
        ),
        generated(
            "WC Fog",
            scattering_dome,
            lambda name: own_material(name, {"ALL": scattering_volume}, "Volume"),
            " ".join(RAY_KINDS),
            collection="WC Fog",
        ),
    )
)
