"""Sets for the close-ups: a street, a bridge, a room, and a car from another file."""

import itertools
import math
from collections.abc import Callable, Sequence
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Material, Object, Scene

from weather_cycle.batch.demo.materials import Surface, build_materials
from weather_cycle.batch.demo.mesh import MeshBuilder
from weather_cycle.batch.demo.stage import Stage
from weather_cycle.batch.demo.trees import birch
from weather_cycle.nodes.builder import Node, building, lerp, mix, noise, smoothstep, vector
from weather_cycle.rig.blender.settings import give
from weather_cycle.rig.blender.typed import light_data, mesh_data

_CAR_SCALE = 0.73  # to its true size
_SODIUM, _WINDOW_LIGHT = (1.0, 0.72, 0.42), (1.0, 0.5, 0.18)
_BOX_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))
_BOX_FACES = ((0, 1, 3, 2), (2, 3, 7, 6), (6, 7, 5, 4), (4, 5, 1, 0), (2, 6, 4, 0), (7, 3, 1, 5))
Inputs = dict[str, object]


def material(name: str, inputs: Callable[[], Inputs]) -> Material:
    made = bpy.data.materials.new(name)
    made.node_tree.nodes.clear()
    with building(made.node_tree):
        Node("ShaderNodeOutputMaterial", Node("ShaderNodeBsdfPrincipled", named=inputs()).shader())
    return made


def paint(color: Sequence[float], roughness: float = 0.6, **more: object) -> Material:
    inputs = {"Base Color": tuple(color), "Roughness": roughness}
    return material("Paint", lambda: inputs | {k.replace("_", " "): v for k, v in more.items()})


def _glowing(color: Sequence[float], strength: float) -> Material:
    made = paint((0.05, 0.05, 0.05), 0.1, Emission_Color=color, Emission_Strength=strength)
    made.cycles.emission_sampling = "NONE"  # the lamps light the street
    return made


def _lit_window(strength: float) -> Material:
    """Folded curtains, with a lamp somewhere behind them."""

    def inputs() -> Inputs:
        place = Node("ShaderNodeNewGeometry").vector("Position")
        folds = lerp(0.3, 1.4, noise(place * (1.0, 0.0, 0.03), 14.0, detail=1.0))
        glow = folds * lerp(0.1, 1.6, smoothstep(0.3, 0.7, noise(place, 0.7, detail=0.0)))
        pane: Inputs = {"Base Color": (0.02, 0.02, 0.02), "Roughness": 0.1}
        return pane | {"Emission Color": _WINDOW_LIGHT, "Emission Strength": glow * strength}

    made = material("Window", inputs)
    made.cycles.emission_sampling = "NONE"
    return made


def _asphalt() -> Inputs:
    place = Node("ShaderNodeNewGeometry").vector("Position")
    stones, wear = noise(place, 90.0, detail=1.0), noise(place * (0.15, 1.0, 1.0), 0.8, detail=4.0)
    shade = lerp(0.03, 0.11, smoothstep(0.35, 0.75, stones)) * lerp(0.5, 1.5, wear)
    bump = Node("ShaderNodeBump", named={"Height": stones, "Distance": 0.004}).vector()
    return {"Base Color": vector(shade, shade, shade), "Roughness": 0.8, "Normal": bump}


def _masonry(
    color: tuple[float, float, float], width_m: float, height_m: float, is_level: bool
) -> Material:
    def inputs() -> Inputs:
        place = Node("ShaderNodeNewGeometry").vector("Position")
        darker = tuple(0.55 * each for each in color)
        sizes = {"Scale": 1.0, "Brick Width": width_m, "Row Height": height_m, "Mortar Size": 0.008}
        chart = place if is_level else vector(place.x + place.y, place.z, 0)
        bricks = Node("ShaderNodeTexBrick", chart, color, darker, (0.1, 0.1, 0.09), named=sizes)
        stains = noise(place * (1.0, 1.0, 0.25), 1.3, detail=5.0, roughness=0.7)
        height = noise(place, 50.0) * 0.3 - bricks.float(1)
        bump = Node("ShaderNodeBump", named={"Height": height, "Distance": 0.006}).vector()
        stained = mix(bricks.vector() * 0.4, bricks.vector(), smoothstep(0.3, 0.6, stains))
        return {"Base Color": stained, "Roughness": 0.85, "Normal": bump}

    return material("Masonry", inputs)


def box(low: Sequence[float], high: Sequence[float], surface: Material) -> Object:
    """Not by an operator, each of which goes through the whole scene."""
    mesh, half = bpy.data.meshes.new("Box"), np.abs(np.subtract(high, low)) / 2
    mesh.from_pydata(_BOX_CORNERS * half, [], _BOX_FACES)
    mesh.materials.append(surface)
    made = bpy.data.objects.new("Box", mesh)
    made.location = (np.add(low, high) / 2).tolist()
    bpy.context.collection.objects.link(made)
    return made


def lamp(
    kind: str, at: Sequence[float], watts: float, color: Sequence[float], radius_m: float
) -> Object:
    bpy.ops.object.light_add(type=kind, location=at)  # type: ignore[arg-type]
    light = light_data(bpy.context.object)
    light.energy, light.color, light.shadow_soft_size = watts, color, radius_m
    return bpy.context.object


def street_lamp(x: float, y: float, watts: float, height_m: float = 4.6) -> None:
    """Its arm reaches toward the middle of the road."""
    iron, head = paint((0.02, 0.025, 0.02), 0.4), y - math.copysign(1.1, y)
    box((x - 0.05, y - 0.05, 0), (x + 0.05, y + 0.05, height_m + 0.3), iron)
    box(
        (x - 0.1, min(y, head) - 0.2, height_m + 0.22),
        (x + 0.1, max(y, head) + 0.2, height_m + 0.3),
        iron,
    )
    if watts:
        lamp("POINT", (x, head, height_m), watts, _SODIUM, 0.12)
        bulb = _glowing(_SODIUM, 60.0)
        box(
            (x - 0.08, head - 0.18, height_m + 0.15), (x + 0.08, head + 0.18, height_m + 0.22), bulb
        )


def _terrace(y: float, random: np.random.Generator, lit_share: float) -> None:
    """A row of houses whose fronts stand at `y`."""
    out, trim = -math.copysign(1, y), paint((0.6, 0.58, 0.52))
    dark = paint((0.01, 0.012, 0.014), 0.05)
    lit = [_lit_window(strength) for strength in (0.3, 1.0)]
    walls = [
        _masonry(color, 0.23, 0.075, False)
        for color in ((0.3, 0.12, 0.07), (0.36, 0.27, 0.18), (0.2, 0.1, 0.08))
    ]
    for x in np.arange(-36.0, 48.0, 7.0):
        height_m = random.uniform(7.5, 10.5)
        box((x, y, 0), (x + 7, y - 9 * out, height_m), walls[random.integers(3)])
        box((x, y + 0.3 * out, height_m), (x + 7, y - 9 * out, height_m + 0.25), trim)
        for along, z in ((a, z) for a in (0.8, 3.0, 5.2) for z in (1.0, 4.3)):
            left, pane = x + along, lit[random.integers(2)] if random.random() < lit_share else dark
            box((left, y + 0.02 * out, z), (left + 1, y, z + 1.8), pane)
            for bottom, thick in ((-0.1, 0.1), (0.88, 0.05), (1.8, 0.14)):
                box(
                    (left - 0.08, y + 0.08 * out, z + bottom),
                    (left + 1.08, y, z + bottom + thick),
                    trim,
                )
            box((left + 0.48, y + 0.05 * out, z), (left + 0.52, y, z + 1.8), trim)


def street(scene: Scene, lit_share: float, fronts: Sequence[float] = (-8, 8)) -> Stage:
    """A road along X, with pavements, trees, and rows of houses whose fronts are at these Y."""
    random, stage = np.random.default_rng(2), Stage(scene, "Street", build_materials())
    box((-300, -300, -0.3), (300, 300, 0), material("Asphalt", _asphalt))
    slabs, white = _masonry((0.28, 0.27, 0.25), 0.9, 0.6, True), paint((0.6, 0.6, 0.56))
    for x in range(-60, 60, 6):
        box((x, -0.06, 0), (x + 2.5, 0.06, 0.002), white)
    tree = birch(random, 14000).to_mesh("Birch", stage.materials)
    for side in (-1, 1):
        box((-80, 4.2 * side, 0), (80, 8 * side, 0.12), slabs)
    for y in fronts:
        _terrace(y, random, lit_share)
    box((75, -60, 0), (85, 60, 9), _masonry((0.3, 0.2, 0.14), 0.23, 0.075, False))
    for x, y in ((-19, 6), (21, 6), (33, -6), *((x, 5 * x % 17 - 8) for x in range(52, 72))):
        stage.place("Birch", tree, (x, y, 0), x).scale = (0.7, 0.7, 0.7)
    return stage


def bridge(from_x: float, to_x: float) -> None:
    concrete, iron = _masonry((0.33, 0.32, 0.29), 2.4, 0.6, False), paint((0.03, 0.07, 0.06), 0.4)
    box((from_x, -30, 3.6), (to_x, 30, 4.3), concrete)
    for side in (-1, 1):
        box((from_x, 6.2 * side, 0), (to_x, 30 * side, 3.6), concrete)
    for x in (from_x, to_x):
        box((x - 0.06, -30, 5.2), (x + 0.06, 30, 5.27), iron)
        for y in np.arange(-12, 12, 0.6):
            box((x - 0.02, y, 4.3), (x + 0.02, y + 0.04, 5.2), iron)


def room(stage: Stage) -> None:
    """Its window, 1.5 m wide, is in the wall at Y = -8, and looks over the street."""
    plaster, wood, white = (
        paint((0.62, 0.58, 0.5), 0.9),
        MeshBuilder(),
        paint((0.75, 0.74, 0.7), 0.35),
    )
    for low, high in (
        ((-2.5, -13, 0), (2.5, -8, 0.3)), ((-2.5, -13, 3), (2.5, -8, 3.3)),
        ((-2.5, -13, 0), (-2.3, -8, 3)), ((2.3, -13, 0), (2.5, -8, 3)),
        ((-2.5, -13, 0), (2.5, -12.8, 3)),
        ((-2.3, -8.25, 0), (-0.75, -8, 3)), ((0.75, -8.25, 0), (2.3, -8, 3)),
        ((-0.75, -8.25, 0), (0.75, -8, 1.15)), ((-0.75, -8.25, 2.5), (0.75, -8, 3)),
    ):  # fmt: skip
        box(low, high, plaster)
    for x in (-0.72, 0.0, 0.72):
        box((x - 0.028, -8.07, 1.15), (x + 0.028, -8.0, 2.5), white)
    for z in (1.18, 2.47):
        box((-0.75, -8.068, z - 0.035), (0.75, -8.002, z + 0.035), white)
    wood.beam((-0.9, -8.22, 1.14), (0.9, -8.22, 1.14), 0.3, 0.035, (0.3, 0.16, 0.07))
    profile = np.array([(-0.56, -8.15, z) for z in (1.158, 1.162, 1.25, 1.252)])
    stage.build("Sill", wood)
    cup = MeshBuilder()
    cup.tubes(profile[None], np.array([0.03, 0.036, 0.042, 0.04]), 32, (1, 1, 1), Surface.STONE)
    mesh_data(stage.build("Cup", cup)).materials[0] = paint((0.08, 0.2, 0.24), 0.15)
    glass = paint((1, 1, 1), 0.0, Transmission_Weight=1.0, IOR=1.5)
    glass.use_raytrace_refraction, glass.thickness_mode = True, "SLAB"
    box((-0.74, -8.024, 1.16), (0.74, -8.02, 2.49), glass).visible_shadow = False
    lamp("POINT", (-1.5, -9.3, 1.7), 9, _SODIUM, 0.15)


def car(scene: Scene, source: Path, headlight_watts: float) -> Object:
    """The coupe of BMW27.blend, on an empty that carries it. It faces -X."""
    with bpy.data.libraries.load(str(source)) as (_, loaded):  # type: ignore[func-returns-value, attr-defined]
        loaded.collections = ["1M"]
    parts = loaded.collections[0]
    scene.collection.children.link(parts)
    bpy.ops.object.empty_add()
    carrier, wheels = bpy.context.object, bpy.data.collections.new("Wheels")
    for part in parts.objects:
        part.constraints.clear()  # its own rig would hold it back
        part.animation_data_clear()
        if not part.parent:
            part.parent, part.matrix_basis = carrier, part.matrix_world.copy()
        if part.name.startswith("Tire"):
            wheels.objects.link(part)
    for side in (-1, 1):
        beam = lamp("SPOT", (-2.35, 0.85 * side, 1.0), headlight_watts, (1.0, 0.95, 0.85), 0.05)
        beam.parent, beam.rotation_euler.y = carrier, math.radians(82)
        give(light_data(beam), {"spot_size": math.radians(70), "spot_blend": 0.8})
    carrier.scale, scene.weather_cycle.splashing_objects = (_CAR_SCALE,) * 3, wheels
    return carrier
