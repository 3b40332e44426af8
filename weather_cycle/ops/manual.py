"""Opening the manual, which travels inside the add-on."""

from pathlib import Path

import bpy
from bpy import props
from bpy.types import Context

from ..core.controls import SECTIONS
from ..core.errors import InputError
from .base import SceneOperator

MANUAL = Path(__file__).resolve().parents[1] / "manual"


class OpenManual(SceneOperator):
    """Read about this in the manual"""

    bl_idname = "weather_cycle.open_manual"
    bl_label = "Open Manual"
    bl_options = {"INTERNAL"}
    edits_the_file = False

    topic: props.StringProperty(
        name="Topic", description="A page, and perhaps a section: sky#night", default="index"
    )

    def run(self, _context: Context) -> None:
        page, _, section = self.topic.partition("#")
        if not (path := MANUAL / f"{Path(page).name}.html").is_file():
            raise InputError(f"There is no {path}. In a checkout, run: python run.py manual")
        bpy.ops.wm.url_open(url=path.as_uri() + f"#{section}" * bool(section))


def manual_map() -> tuple[str, list[tuple[str, str]]]:
    """For Online Manual, in the menu that a right click on a slider or a button opens."""
    pages = [
        (
            f"bpy.types.weathercyclecontrols.{name}",
            f"reference.html#{title.lower().replace(' ', '-')}",
        )
        for title, section in SECTIONS.items()
        for name in section
    ]
    pages += [("bpy.types.weathercycle*", "reference.html#other-settings")]
    return f"{MANUAL.as_uri()}/", [*pages, ("bpy.ops.weather_cycle.*", "reference.html#operators")]
