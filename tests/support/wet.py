"""Looking straight at what the water hands to a shader."""

from tests.support.storm import refresh
from tests.support.studio import aim, principled, render
from weather_cycle.rig.lifecycle.events import updates_suspended

RAIN = {"precipitation_mm_h": 10}


def from_above(scene, width, at=(0, 0), height=2.0):
    camera = aim(scene, pitch=-90, at=(*at, height))
    camera.data.type, camera.data.ortho_scale = "ORTHO", width


def probe(thing, socket):
    """Make the material glow with the value that reaches this input of its Principled BSDF."""
    refresh()
    tree = thing.active_material.node_tree
    value = principled(thing.active_material).inputs[socket].links[0].from_socket
    lifted = tree.nodes.new("ShaderNodeVectorMath")  # light cannot be negative
    lifted.inputs[1].default_value = (1, 1, 1)
    tree.links.new(value, lifted.inputs[0])
    tree.links.new(lifted.outputs[0], tree.get_output_node("ALL").inputs[0])


def seen(scene, width=16, channel=1, samples=1, **options):
    scene.cycles.filter_width = 1.0
    with updates_suspended:  # or the render would put haze on the probe
        return render(scene, width, samples=samples, **options)[..., channel] - 1
