"""The passes. Texture and Tint starts a Layer, and each of the others changes one."""

from typing import Annotated, Any

from ...builder import (
    Bundle,
    Color,
    Float,
    Port,
    Vector,
    bundled,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    unbundled,
)
from .layer import Layer, LayerLink, changed, linked_or, smooth_normal, soft_edge
from .ports import LINK_ONLY, Share, Use, artist_group

WHITE = (1.0, 1.0, 1.0, 1.0)
Normal = Annotated[Vector, LINK_ONLY, Port("From a Normal Map or Bump node")]

_LEAST_SOFTNESS = 1e-3
_RELIEF_BIAS = 6.0  # how far hollows run ahead of a blend, and bumps lag


@artist_group("Texture and Tint")
def texture_and_tint(
    color: Annotated[Color, Port("From an Image Texture", default=(0.8, 0.8, 0.8, 1))],
    tint: Annotated[Color, Port("Multiplies the colour", default=WHITE)],
    roughness: Annotated[Share, Port("When dry. Rough surfaces darken most in rain", 0, 1, 0.6)],
    metallic: Annotated[Share, Port("1 for bare metal", 0, 1)],
    normal: Normal,
) -> Bundle:
    """Starts a layer: one dry material."""
    given = (color * tint, roughness, metallic, linked_or(normal, smooth_normal()))
    rest: dict[str, Any] = dict.fromkeys(Layer._fields[len(given) :], 0.0)
    rest.update(reflection=1.0, fuzz_color=1.0)
    return bundled(Layer(*given, **rest))


@artist_group("Blend Layers")
def blend_layers(
    layer: LayerLink,
    use: Use,
    over: Annotated[Bundle, Port("The layer that covers the first")],
    amount: Annotated[Share, Port("From Vertex Paint, Slope Mask or Height Mask", 0, 1, 0.5)],
    relief: Annotated[Share, Port("The first layer's height map: hollows fill first", 0, 1, 0.5)],
    softness: Annotated[Share, Port("1 is a cross-fade, and 0 a sharp edge", 0, 1, 1)],
) -> Bundle:
    """Lays one material over another."""
    level = saturate(amount)
    level += level * (1 - level) * (_RELIEF_BIAS * (0.5 - relief))  # 0 and 1 stay pure
    share = soft_edge(level - 0.5, maximum(softness, _LEAST_SOFTNESS))
    top = unbundled(Layer, over)

    def covered(under: Layer) -> Layer:
        fields: dict[str, Any] = {}
        for name, a, b in zip(Layer._fields, under, top, strict=True):
            fields[name] = (_either if name.startswith("has_") else _between)(a, b, share)
        return Layer(**fields)

    return changed(use, layer, covered)


def _either(a: Any, b: Any, _share: Float) -> Any:
    return maximum(a, b)


def _between(a: Any, b: Any, share: Float) -> Any:
    """Written so that a field which is the same constant in both layers folds away in Cycles."""
    return a + (b - a) * share


@artist_group("Detail Maps")
def detail_maps(
    layer: LayerLink,
    use: Use,
    amount: Annotated[Float, Port("Of all the detail", 0, 2, 1)],
    detail: Annotated[Share, Port("A grey, Non-Color map. 0.5 changes nothing", 0, 1, 0.5)],
    roughening: Annotated[Share, Port("How much rougher its dark parts are", 0, 1, 0.3)],
    normal: Normal,
) -> Bundle:
    """Adds a second scale of shade, roughness and bumps."""
    lighter = (2 * detail - 1) * amount
    tilt = linked_or(normal, smooth_normal()) - smooth_normal()
    return changed(
        use,
        layer,
        lambda plain: plain._replace(
            color=plain.color * maximum(1 + lighter, 0.0),
            roughness=saturate(plain.roughness + lighter * -roughening),
            normal=normalize(plain.normal + tilt * amount),
        ),
    )


@artist_group("Fuzz")
def fuzz(
    layer: LayerLink,
    use: Use,
    amount: Annotated[Share, Port("Rain flattens it", 0, 1, 0.5)],
    color: Annotated[Color, Port("Of the fibres", default=WHITE)],
) -> Bundle:
    """Fine fibres that catch the light at the rim: moss, cloth or peach skin."""
    fields: dict[str, Any] = {"fuzz": amount, "fuzz_color": color, "has_fuzz": 1.0}
    return changed(use, layer, lambda bald: bald._replace(**fields))


@artist_group("Painted Wetness")
def painted_wetness(
    layer: LayerLink,
    use: Use,
    amount: Annotated[Share, Port("Damp from 0.2, shiny from 0.5, puddles from 0.7", 0, 1, 0.6)],
) -> Bundle:
    """Wet in any weather, also under a roof."""
    return changed(use, layer, lambda dry: dry._replace(wetness=maximum(dry.wetness, amount)))


@artist_group("Painted Occlusion")
def painted_occlusion(
    layer: LayerLink,
    use: Use,
    amount: Annotated[Share, Port("1 is the deepest shade", 0, 1, 0.5)],
    shade: Annotated[Color, Port("What is left of the light there", default=(0.1, 0.09, 0.08, 1))],
) -> Bundle:
    """Darkens creases, and dims their reflections."""
    left = mix((1.0, 1.0, 1.0), shade, amount)
    return changed(
        use,
        layer,
        lambda lit: lit._replace(
            color=lit.color * left,
            fuzz_color=lit.fuzz_color * left,
            reflection=lit.reflection * left.y,
        ),
    )


@artist_group("Reflection Amount")
def reflection_amount(
    layer: LayerLink,
    use: Use,
    amount: Annotated[Float, Port("Multiplies reflections, except in puddles", 0, 4, 1)],
) -> Bundle:
    """More or less of the surroundings in the surface."""
    return changed(
        use,
        layer,
        lambda plain: plain._replace(
            reflection=plain.reflection * amount,
            color=plain.color * (1 + plain.metallic * (minimum(amount, 1.0) - 1)),
        ),
    )


@artist_group("Alpha Cutout")
def alpha_cutout(
    layer: LayerLink,
    use: Use,
    alpha: Annotated[Share, Port("0 is a hole", 0, 1, 1)],
    softness: Annotated[Share, Port("1 keeps the alpha as it is, and 0 clips it at 0.5", 0, 1, 1)],
) -> Bundle:
    """Cuts holes, which stay clear of water and haze."""
    clear = soft_edge(0.5 - alpha, maximum(softness, _LEAST_SOFTNESS))
    fields: dict[str, Any] = {"clear": clear, "has_alpha": 1.0}
    return changed(use, layer, lambda whole: whole._replace(**fields))
