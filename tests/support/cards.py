"""Looking at the clouds that stand in a scene."""

import bpy
import numpy as np

from tests.support.studio import LUMINANCE, add_card, render

NO_HIGH_CLOUD = {"high_cloud_manual": True, "cirrus": 0, "altocumulus": 0}


def add_black_wall(distance_m, size_m=40_000):
    """It faces south. Whatever light comes from it is the weather's."""
    return add_card(size_m, 0, (0, distance_m, 0), tilt=90)


def light(scene, width=16, samples=2, engine="CYCLES"):
    return render(scene, width, samples=samples, engine=engine) @ LUMINANCE


def middle(picture):
    half = len(picture) // 2
    return float(np.mean(picture[half - 1 : half + 1, half - 1 : half + 1]))


def added(operator, **options):
    operator(**options)
    return bpy.context.object


def duplicate(thing):
    copy = thing.copy()
    bpy.context.collection.objects.link(copy)
    return copy
