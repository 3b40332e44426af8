"""The built-in grade."""

from ..builder import Color, log2, luminance, maximum, mix, node_group, smoothstep, vector_math
from .frame import alpha_of, with_alpha
from .inputs import number, triple


@node_group("Grade")
def grade(image: Color) -> Color:
    """Contrast about a middle tone, saturation, and a tint each for shadows and highlights."""
    light, alpha = luminance(image), alpha_of(image)
    stops = log2(maximum(light / (alpha * number("grade.grey")), 1e-4))
    # Past a few stops the curve runs straight again, which spares lamps and deep shadows.
    bent = 8 * smoothstep(-6.0, 6.0, stops) - 4
    tint = mix(triple("grade.shadows"), triple("grade.highlights"), smoothstep(-2.5, 2.0, stops))
    color = (image - light) * number("grade.saturation") + light
    gain = 2.0 ** (bent * (number("grade.contrast") - 1))
    floor = vector_math("MINIMUM", image, 0.0).vector()  # saturation must not go negative
    return with_alpha(vector_math("MAXIMUM", color, floor).vector() * tint * gain, alpha)
