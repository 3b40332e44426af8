"""Fit the clouds' fast light to path-traced volumes, and print its errors: about five minutes."""

import json
from itertools import product
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Object, Scene
from scipy.optimize import least_squares

import weather_cycle
from tools.clouds.truth import HALF_WIDTH, add_generated, path_traced, stage_truth
from tools.shooting import look_at
from weather_cycle.core.arrays import Array
from weather_cycle.core.clouds.scattering import (
    FIT_PATH,
    Fit,
    Surroundings,
    direct_light,
    sky_light,
)
from weather_cycle.nodes.blender.channels import number, triple
from weather_cycle.nodes.builder import Geometry, Node, dot, length, white_noise
from weather_cycle.nodes.builder.geometry import capture, index, store
from weather_cycle.nodes.clouds.march import March
from weather_cycle.nodes.clouds.path import Path
from weather_cycle.nodes.clouds.surroundings import cloud_depths
from weather_cycle.nodes.sky.world import DETAIL
from weather_cycle.rig.blender.typed import mesh_data
from weather_cycle.rig.lifecycle.setup import set_up

_WIDTH, _HEIGHT, _LENS_MM, _SAMPLES, _MARCHES = 48, 27, 80, 16, 8
_EYE, _SUBJECT = (0.0, -5.0, -0.8), (0.0, 0.0, 0.45)
_CLOUD_TYPES = (0, 1)
_SUNS_DEG = list(product((8, 30, 60), (15, 90, 165)))  # elevation, and azimuth from the view's
_MEASURES = ("opacity", "cosine", "remoteness", *Surroundings._fields)
_TRUSTED_RADIUS = HALF_WIDTH - 2.2  # further out, shadows would come from beyond the volume
_DARKEST = 0.04  # errors count by ratios, down to this radiance
_MOST = {"glow_anisotropy": 0.8, "diffuse_forward": 0.8, "diffuse": 0.45, "sky_fading": 0.5}
# As in a slab. Left free, the fit hedges against its few taps by casting no shadows at all.
_LEAST = {"near_fading": 2.5, "far_fading": 0.6}


class Pixels(NamedTuple):
    truth: Array  # pixels by three lights
    measures: Array  # measures by marches by pixels
    view: Array  # which picture each came from


def _marched_rays() -> Geometry:
    """The mesh's vertices are directions from the eye."""
    rays = Node("GeometryNodeObjectInfo", bpy.data.objects["Rays"]).geometry("Geometry")
    view = Node("GeometryNodeInputPosition").vector()
    approach, inset = -_EYE[2] / view.z, number("clouds.inset")
    path = Path(view * approach + _EYE, view / view.z, view.z, approach, inset, 0 * inset)
    march = March(path, white_noise(view + index()), *DETAIL["STANDARD"][:2])
    end = march.looped()
    point = path.heading * end.scattered_at + path.entry
    cosine = dot(view, triple("sky.key_direction"))
    fields = [march.opacity(end), cosine, length(point), *cloud_depths(point, inset, 0.0)[:-1]]
    rays, captured = capture(rays, fields)
    for name, field in zip(_MEASURES, captured, strict=True):
        rays = store(rays, name, field)
    return rays


def _add_probe(scene: Scene) -> Object:
    right, up = (
        (np.arange(count) + 0.5 - count / 2) * (36 / _LENS_MM / _WIDTH)
        for count in (_WIDTH, _HEIGHT)
    )
    rays = np.dstack([*np.meshgrid(right, up), -np.ones((_HEIGHT, _WIDTH))]).reshape(-1, 3)
    rays = rays @ np.array(scene.camera.rotation_euler.to_matrix()).T
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    mesh = bpy.data.meshes.new("Rays")
    mesh.from_pydata(np.tile(rays, (_MARCHES, 1)).tolist(), [], [])
    bpy.data.objects.new("Rays", mesh)
    probe = add_generated(scene, "Probe", _marched_rays)
    probe.hide_render = True
    return probe


def _measured(probe: Object) -> Array:
    attributes = mesh_data(probe.evaluated_get(bpy.context.evaluated_depsgraph_get())).attributes
    values = [[each.value for each in attributes[name].data] for name in _MEASURES]
    return np.reshape(values, (len(_MEASURES), _MARCHES, -1))


def gather() -> Pixels:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    bpy.ops.object.camera_add()
    scene.camera = scene.objects["Camera"]
    look_at(scene, _EYE, _SUBJECT, _LENS_MM)
    set_up(scene)
    sun, probe, controls = stage_truth(scene), _add_probe(scene), scene.weather_cycle
    scene.render.resolution_x, scene.render.resolution_y = _WIDTH, _HEIGHT
    scene.cycles.samples = _SAMPLES
    controls.weather, controls.wind = 0.25, 0
    controls.sun_manual = controls.cloud_type_manual = True

    pictures = []
    for view, (cloud_type, angles) in enumerate(product(_CLOUD_TYPES, _SUNS_DEG)):
        controls.cloud_type, controls.sun_elevation, controls.sun_azimuth = cloud_type, *angles
        scene.frame_set(1)
        measures, truth = _measured(probe), path_traced(scene, sun, *angles).reshape(-1, 4)
        opacity, _, remoteness = measures[:3]
        agrees = abs(opacity.mean(axis=0) - truth[:, 3]) < 0.25
        kept = agrees & (remoteness.max(axis=0) < _TRUSTED_RADIUS) & (truth[:, 3] > 0.1)
        pictures.append((truth[kept, :3], measures[..., kept], np.full(kept.sum(), view)))
    truths, measured, views = zip(*pictures, strict=True)
    return Pixels(np.concatenate(truths), np.concatenate(measured, -1), np.concatenate(views))


def predicted(pixels: Pixels, fit: Fit) -> Array:
    opacity, cosine, _, *depths = pixels.measures
    around = Surroundings(*depths)
    lights = (
        direct_light(cosine, around, fit),
        sky_light(around, fit),
        fit.ground,
    )
    return np.stack([(light * opacity).mean(axis=0) for light in lights], axis=1)


def fitted(pixels: Pixels) -> Fit:
    """Errors are weighed by the last fit. By the noisy truth, they would darken it."""
    most = [_MOST.get(name, np.inf) for name in Fit._fields]
    least = [_LEAST.get(name, 0.0) for name in Fit._fields]
    fit = Fit(*np.add(least, 0.3))
    for _ in range(4):

        def errors(values: Array, scale: Array = predicted(pixels, fit) + _DARKEST) -> Array:  # noqa: B008
            return np.ravel((predicted(pixels, Fit(*values)) - pixels.truth) / scale)

        fit = Fit(*least_squares(errors, fit, bounds=(least, most), max_nfev=30).x)
    return fit


def report(pixels: Pixels, fit: Fit) -> None:
    fast, errors = predicted(pixels, fit), []
    for view, (cloud_type, angles) in enumerate(product(_CLOUD_TYPES, _SUNS_DEG)):
        pairs = np.stack([fast[:, 0], pixels.truth[:, 0]], axis=1)[pixels.view == view]
        thirds = np.array_split(pairs[pairs[:, 0].argsort()], 3)
        stops = [np.log2(np.divide(*third.mean(axis=0))) for third in thirds]
        print(
            f"Type {cloud_type}, sun {angles}: stops too bright, dark to light:", np.round(stops, 2)
        )
        errors += stops
    print(f"Median error {np.median(np.abs(errors)):.2f} stops, worst {np.abs(errors).max():.2f}")


def main() -> None:
    pixels = gather()
    fit = fitted(pixels)
    rounded = {name: round(float(value), 4) for name, value in fit._asdict().items()}
    FIT_PATH.write_text(json.dumps(rounded, indent=2) + "\n")
    report(pixels, fit)


if __name__ == "__main__":
    main()
