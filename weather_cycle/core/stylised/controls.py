"""The controls of the stylised looks."""

from ..control import Control, choice

# Linear colours of the zenith, the horizon and lit cloud.
PALETTES = {
    "dawn": ((0.1, 0.2, 0.52), (1.0, 0.55, 0.42), (1.0, 0.72, 0.6)),
    "day": ((0.04, 0.27, 0.82), (0.5, 0.82, 0.95), (1.0, 0.98, 0.93)),
    "sunset": ((0.12, 0.08, 0.36), (1.0, 0.36, 0.11), (1.0, 0.46, 0.26)),
    "night": ((0.004, 0.008, 0.045), (0.022, 0.06, 0.17), (0.09, 0.15, 0.3)),
    "storm": ((0.03, 0.04, 0.085), (0.17, 0.26, 0.3), (0.17, 0.2, 0.3)),
}
PARTS = ("zenith", "horizon", "cloud")

STYLE = {
    "style": choice(
        "Style",
        "How sky, clouds and rain are drawn",
        ("REALISTIC", "Realistic", "As a camera sees them", 0),
        ("STYLISED", "Stylised", "A painted sky, mesh clouds and graphic rain", 1),
    ),
    "surface_style": choice(
        "Surface Style",
        "How the scene's weathered materials are shaded",
        ("OWN", "As They Are", "Their own shading", 0),
        ("TOON", "Toon", "Bands of light, with a rim and a highlight", 1),
        ("FACETED", "Faceted", "Each face flat, with no extra vertices", 2),
        ("TOON_FACETED", "Toon and Faceted", "Both", 3),
    ),
    **{
        f"{time}_{part}_color": Control(
            f"{time.title()} {part.title()} Color",
            color,
            f"The painted sky's {part} colour: {time}",
            (0, 10),
            (0, 1),
        )
        for time, colors in PALETTES.items()
        for part, color in zip(PARTS, colors, strict=True)
    },
}
