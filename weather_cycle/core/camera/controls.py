"""The controls of the grade and the lens."""

from ..control import Control

# When each mood holds.
MOODS = {
    "day": "under a high sun",
    "golden": "round sunrise and sunset",
    "night": "at night",
    "storm": "by day, under full cloud or in rain",
}
LUT_FILES = ("lut_file", *(f"lut_{mood}_file" for mood in MOODS))

CAMERA = {
    "camera_effects": Control(
        "Camera Effects",
        False,
        "Add the grade, glare and drops on the lens at the end of the scene's compositor",
        keyable=False,
    ),
    "grade": Control(
        "Grade", 1.0, "How strongly the built-in colours follow time and weather", (0, 2)
    ),
    "glare": Control(
        "Glare", 1.0, "Multiplies the glare round the sun, lightning and lamps", (0, 10), (0, 3)
    ),
    "lens_drops": Control(
        "Lens Drops", 1.0, "Multiplies the drops that land on a lens facing rain", (0, 10), (0, 3)
    ),
    "lens_drop_size": Control(
        "Lens Drop Size", 1.0, "Larger drops are also fewer and further out of focus", (0.25, 4)
    ),
    "lut_strength": Control("LUT Strength", 1.0, "How much of your LUTs is mixed in"),
    "lut_file": Control(
        "LUT File",
        "",
        "A .cube LUT for display colours, used wherever no other is given",
        keyable=False,
        is_path=True,
    ),
    **{
        f"lut_{mood}_file": Control(
            f"{mood.title()} LUT File",
            "",
            f"A .cube LUT for display colours, used {when}",
            keyable=False,
            is_path=True,
        )
        for mood, when in MOODS.items()
    },
}
