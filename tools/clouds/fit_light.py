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
from weather_cycle.nodes.builder import Geometry, Node, dot, exp, length, white_noise
from weather_cycle.nodes.builder.geometry import capture, index, store
from weather_cycle.nodes.clouds.march import DETAIL, layer_march
from weather_cycle.nodes.clouds.path import Path
from weather_cycle.nodes.clouds.surroundings import cloud_depths
from weather_cycle.rig.blender.typed import mesh_data
from weather_cycle.rig.lifecycle.setup import set_up

_WIDTH, _HEIGHT, _LENS_MM, _SAMPLES, _MARCHES = 48, 27, 80, 16, 8
_EYE, _SUBJECT = (0.0, -5.0, -0.8), (0.0, 0.0, 0.45)
_CLOUD_TYPES = (0, 1)
_SUNS_DEG = list(product((8, 30, 60), (15, 90, 165)))  # elevation, and azimuth from the view's
_MEASURES = ("hidden", "remoteness", "opacity", "cosine", "rise", *Surroundings._fields)
_TRUSTED_RADIUS = HALF_WIDTH - 2.2  # further out, shadows would come from beyond the volume
_DARKEST = 0.04  # errors count by ratios, down to this radiance
# Left free, the fit gives hard-edged shadows, and no glow toward the sun.
_BOUNDS = {
    "glow": (0.45, 2.0),
    "glow_anisotropy": (0.55, 0.65),
    "glow_fading": (0.05, 0.1),
    "wisp_depth": (5.0, 12.0),
    "leaking_depth": (4.0, 13.0),
    "near_fading": (0.8, 1.2),
    "far_fading": (0.2, 0.4),
    "above_fading": (0.7, 1.2),
    "neighbours": (0.0, 0.022),
}


class Pixels(NamedTuple):
    truth: Array  # pixels by three lights
    measures: Array  # measures by marches by pixels
    view: Array  # which picture each came from


def _marched_rays() -> Geometry:
    """The mesh's vertices are directions from the eye."""
    rays = Node("GeometryNodeObjectInfo", bpy.data.objects["Rays"]).geometry("Geometry")
    view = Node("GeometryNodeInputPosition").vector()
    approach, inset = -_EYE[2] / view.z, number("clouds.inset")
    path = Path(
        view * approach + _EYE, view, number("clouds.depth") / view.z, approach, inset, 0 * inset
    )
    march = layer_march(path, DETAIL["STANDARD"], white_noise(view + index()))
    end = march.looped()
    point = path.at(end.scattered_at)
    key, hidden = triple("sky.key_direction"), 1 - exp(-march.optical_depth(end))
    fields = [hidden, length(point), march.opacity(end), dot(view, key), key.z + 0 * hidden]
    fields += cloud_depths(point, inset)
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
    controls.weather, controls.wind = 0.45, 0
    controls.sun_manual = controls.cloud_type_manual = True

    pictures = []
    for view, (cloud_type, angles) in enumerate(product(_CLOUD_TYPES, _SUNS_DEG)):
        controls.cloud_type, controls.sun_elevation, controls.sun_azimuth = cloud_type, *angles
        scene.frame_set(1)
        measures, truth = _measured(probe), path_traced(scene, sun, *angles).reshape(-1, 4)
        hidden, remoteness = measures[:2]
        agrees = abs(hidden.mean(axis=0) - truth[:, 3]) < 0.25
        kept = agrees & (remoteness.max(axis=0) < _TRUSTED_RADIUS) & (truth[:, 3] > 0.1)
        pictures.append((truth[kept, :3], measures[..., kept], np.full(kept.sum(), view)))
    truths, measured, views = zip(*pictures, strict=True)
    return Pixels(np.concatenate(truths), np.concatenate(measured, -1), np.concatenate(views))


def predicted(pixels: Pixels, fit: Fit) -> Array:
    hidden, _, opacity, cosine, rise, *depths = pixels.measures
    around = Surroundings(*depths)
    lights = (
        direct_light(cosine, rise, around, fit),
        sky_light(around, fit),
        fit.ground,
    )
    scattered = np.stack([(light * opacity).mean(axis=0) for light in lights], axis=1)
    # What the fast clouds let through is in truth sky light that droplets have bent a little.
    return np.asarray(scattered + np.outer((hidden - opacity).mean(axis=0), (0, 1, 0)))


def fitted(pixels: Pixels) -> Fit:
    """Errors are weighed by the last fit. By the noisy truth, they would darken it."""
    least, most = np.transpose([_BOUNDS.get(name, (0.0, 1.0)) for name in Fit._fields])
    fit = Fit(*(least + most) / 2)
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
