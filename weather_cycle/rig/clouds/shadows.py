"""The sheet that casts the clouds' shadows."""

from bpy.types import Material

from ...nodes.clouds.primer import primer
from ...nodes.clouds.shadow import cycles_shadow, eevee_shadow, shadow_sheet
from ..lifecycle.feature import Feature, Update
from ..scene.parts import generated, own_material


def shadow_material() -> Material:
    return own_material(
        "WC Cloud Shadows",
        {"CYCLES": cycles_shadow, "EEVEE": eevee_shadow},
        settings={"diffuse_color": (0.0, 0.0, 0.0, 0.0)},
    )


def _mend_primer(_: Update) -> None:
    primer()


FEATURE = Feature(
    objects=(
        generated(
            "WC Cloud Shadows",
            shadow_sheet,
            lambda _: shadow_material(),
            "shadow glossy transmission",
            settings={"is_shadow_catcher": False},
        ),
    ),
    fit=_mend_primer,
)
