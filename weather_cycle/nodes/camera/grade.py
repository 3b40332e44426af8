"""The built-in grade."""

from ..builder import Color, log2, luminance, maximum, mix, node_group, smoothstep, vector_math
from .frame import alpha_of, with_alpha
from .inputs import number, triple

# Past a few stops the curve runs straight again, which spares lamps and deep shadows.
_CURVED_STOPS = 6.0
_MOST_BEND_STOPS = _CURVED_STOPS / 1.5  # smoothstep's steepest slope, so that the bend's is 1
_SHADOWS_TO_HIGHLIGHTS_STOPS = (-2.5, 2.0)
_DARKEST_GREYS = 1e-4


@node_group("Grade")
def grade(image: Color) -> Color:
    """Contrast about a middle tone, saturation, and a tint each for shadows and highlights."""
    light, alpha = luminance(image), alpha_of(image)
    stops = log2(maximum(light / (alpha * number("grade.grey")), _DARKEST_GREYS))
    bend_stops = _MOST_BEND_STOPS * (2 * smoothstep(-_CURVED_STOPS, _CURVED_STOPS, stops) - 1)
    gain = 2.0 ** (bend_stops * (number("grade.contrast") - 1))
    highlight = smoothstep(*_SHADOWS_TO_HIGHLIGHTS_STOPS, stops)
    tint = mix(triple("grade.shadows"), triple("grade.highlights"), highlight)
    color = light + (image - light) * number("grade.saturation")
    floor = vector_math("MINIMUM", image, 0.0).vector()  # saturation must not go negative
    return with_alpha(vector_math("MAXIMUM", color, floor).vector() * tint * gain, alpha)
