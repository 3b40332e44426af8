"""Places and blurs in the frame. Its longer side runs from -1 to 1, whatever the resolution."""

from ..builder import Float, Node, Scalar, Vector, maximum, vector

EXTENDED = {"Extension X": "Extend", "Extension Y": "Extend"}


def place(image: Vector) -> Vector:
    """In the full picture. From whole pixels, to stay clear of `place_in_scaled`."""
    pixel = Node("CompositorNodeImageCoordinates", image).vector("Pixel")
    return (pixel + (0.5, 0.5, 0.0) - size_px(image) / 2) / pixels_per_unit(image)


def place_in_scaled(image: Vector) -> Vector:
    """Blender 5.2.2 gives every reader of this output the size of the first that asked."""
    return Node("CompositorNodeImageCoordinates", image).vector("Uniform")


def size_px(image: Vector) -> Vector:
    return Node("CompositorNodeImageInfo", image).vector("Dimensions")


def pixels_per_unit(image: Vector) -> Float:
    return maximum(size_px(image).x, size_px(image).y) / 2


def blurred(image: Vector | Float, radius_px: Scalar) -> Vector:
    """At the same cost for any radius."""
    size = vector(radius_px, radius_px, 0)
    return Node("CompositorNodeBlur", image, size, named={"Type": "Fast Gaussian"}).vector()


def scaled(image: Vector, factor: Float) -> Vector:
    inputs = {"Image": image, "X": factor, "Y": factor} | EXTENDED
    return Node("CompositorNodeScale", named=inputs).vector()


def alpha_of(image: Vector) -> Float:
    """Only of a colour socket: arithmetic drops the alpha."""
    return Node("CompositorNodeSeparateColor", image).float("Alpha")


def with_alpha(color: Vector, alpha: Float) -> Vector:
    inputs = {"Type": "Replace Alpha"}
    return Node("CompositorNodeSetAlpha", color, alpha, named=inputs).vector()
