"""The headings that every other panel nests under."""

from bpy.types import Context

from .layout import Details

TIME, SKY, CLOUDS, WEATHER, GROUND, SHOTS, RENDER = (
    f"WEATHERCYCLE_PT_{name}"
    for name in ("time", "sky", "clouds", "weather", "ground", "shots", "render")
)


class GroundHeading(Details):
    bl_idname, bl_label, page = GROUND, "Ground and Materials", "ground"

    @classmethod
    def poll(cls, _context: Context) -> bool:
        """The master shader needs no rig."""
        return True


class ShotsHeading(Details):
    bl_idname, bl_label, page = SHOTS, "Shots and Sound", "shots"
