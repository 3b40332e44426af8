"""A compositor that shows a given picture, so that tests of the camera need no path tracing."""

import itertools
import tempfile
from pathlib import Path

import bpy
import numpy as np

WIDTH, HEIGHT = 96, 54


def own_compositor(scene, source="CompositorNodeRLayers"):
    tree = bpy.data.node_groups.new("Mine", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    first, output = tree.nodes.new(source), tree.nodes.new("NodeGroupOutput")
    tree.links.new(first.outputs[0], output.inputs[0])
    scene.compositing_node_group = tree
    return tree


def show(scene, pixels):
    """`pixels` is a colour, or rows of premultiplied RGBA with the top row first."""
    height, width = np.shape(pixels)[:-1] or (HEIGHT, WIDTH)
    rgba = np.broadcast_to(np.array(pixels, np.float32), (height, width, 4))
    image = bpy.data.images.new("Plate", width, height, alpha=True, float_buffer=True)
    image.pixels.foreach_set(rgba[::-1].ravel())
    tree = scene.compositing_node_group or own_compositor(scene, "CompositorNodeImage")
    next(node for node in tree.nodes if node.type == "IMAGE").image = image
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.compositor_device = "CPU"


def ramps(width=WIDTH, height=HEIGHT):
    """Red runs across and green down, so any bending of the light shows."""
    down, across = np.mgrid[0.05 : 0.3 : height * 1j, 0.05 : 0.3 : width * 1j]
    return np.dstack([across, down, across * 0 + 0.2, across * 0 + 1])


def read(path):
    image = bpy.data.images.load(str(path))
    pixels = np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)[::-1]
    bpy.data.images.remove(image)
    return pixels


def shoot(scene, frame=None, file_format="OPEN_EXR"):
    """RGBA, top row first."""
    if frame is not None:
        scene.frame_set(frame)
    settings = scene.render.image_settings
    settings.file_format, settings.color_mode = file_format, "RGBA"
    scene.render.dither_intensity = 0
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, f"frame{scene.render.file_extension}"))
        bpy.ops.render.render(write_still=True, scene=scene.name)
        return read(scene.render.filepath)


def write_cube(path, change, side=5):
    steps = np.linspace(0, 1, side)
    rows = [change(r, g, b) for b, g, r in itertools.product(steps, repeat=3)]
    lines = ['TITLE "Test"', f"LUT_3D_SIZE {side}", *("{:f} {:f} {:f}".format(*r) for r in rows)]
    path.write_text("\n".join(lines) + "\n")
    return str(path)
