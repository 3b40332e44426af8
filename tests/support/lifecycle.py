"""Taking stock of a file."""

import re

import bpy

from tests.support.storm import particles, within
from weather_cycle.core.version import OWNER_TAG

OF_THE_WINDOW = {"SCREEN", "WORKSPACE", "WINDOWMANAGER", "LIBRARY"}


def blocks():
    found = [each for each in bpy.data.user_map() if each.id_type not in OF_THE_WINDOW]
    return [
        each
        for each in found
        if getattr(each, "type", "") not in ("RENDER_RESULT", "COMPOSITING")
        or each.id_type != "IMAGE"
    ]


def census():
    return sorted((each.id_type, each.name) for each in blocks())


def ours():
    return [each for each in blocks() if OWNER_TAG in each]


def twins():
    return [each.name for each in ours() if re.match(r"W.*\.\d{3}", each.name)]


def orphans():
    users = bpy.data.user_map()
    return [each.name for each in ours() if not users[each]]


def reopen(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
    return open_file(path)


def open_file(path):
    bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False)
    return bpy.context.scene


def append(path, kind, name, link=False):
    with bpy.data.libraries.load(str(path), link=link) as (_, wanted):
        setattr(wanted, kind, [name])
    return getattr(wanted, kind)[0]


def drops_under(scene, x, y):
    """Beneath the middle of a roof that is 4 m wide and 3 m up."""
    return len(within(particles(scene, "WC Rain"), (x - 1, y - 1, 0), (x + 1, y + 1, 2.7)))


def stand_in(material, name):
    """The input of our node that has taken over this one of the Principled BSDF."""
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    return shader.inputs[name].links[0].from_node.inputs[name]
