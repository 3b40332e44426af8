"""The sheet that casts the clouds' shadows."""

from bpy.types import Material, Object

from ...nodes.clouds.shadow import cycles_shadow, eevee_shadow, shadow_sheet
from ..lifecycle.feature import Feature
from ..scene.parts import drive_unless_animated, generated, own_material


def shadow_material() -> Material:
    return own_material(
        "WC Cloud Shadows",
        {"CYCLES": cycles_shadow, "EEVEE": eevee_shadow},
        settings={"diffuse_color": (0.0, 0.0, 0.0, 0.0)},
    )


def _spare_a_plate(sheet: Object) -> None:
    """It has its own cloud shadows."""
    drive_unless_animated(sheet, "is_shadow_catcher", "stage.clear_film")


FEATURE = Feature(
    objects=(
        generated(
            "WC Cloud Shadows",
            shadow_sheet,
            lambda _: shadow_material(),
            "shadow glossy transmission",
            add_drivers=_spare_a_plate,
        ),
    )
)
