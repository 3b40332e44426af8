"""Shuffle random skies among photographs for a critic, and score the critic's answers.

`make` fills FOLDER/pictures. The critic sees nothing else, and writes FOLDER/answers.json: for
each picture's number, the probability from 0 to 100 that it is a photograph.
"""

import argparse
import io
import json
import math
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import bpy
import numpy as np
from PIL import Image, ImageOps

import weather_cycle
from tools.shooting import look_at, rendered
from weather_cycle.rig.blender.typed import set_engine
from weather_cycle.rig.lifecycle.setup import set_up

_SIZE_PX, _SAMPLES, _EACH = (768, 432), 4, 2
_LENSES_MM, _LOWEST_DEG = (14, 20, 24, 28, 35, 50, 85, 135), (1.5, 12.0)


class Kind(NamedTuple):
    """Pairs are ranges to draw from."""

    weather: tuple[float, float]
    sun_deg: tuple[float, float] = (15, 60)
    cloud_type: float | None = None
    high: tuple[float, float] | None = None  # cirrus and altocumulus, if not the weather's own


KINDS = {
    "fair": Kind((0.08, 0.3)),
    "towering": Kind((0.2, 0.45), cloud_type=1),
    "stratocumulus": Kind((0.7, 0.9)),
    "overcast": Kind((0.95, 1)),
    "storm": Kind((0.9, 1), cloud_type=4),
    "altocumulus": Kind((0, 0), high=(0, 0.7)),
    "cirrus": Kind((0, 0), high=(0.6, 0)),
    "three layers": Kind((0.1, 0.3), high=(0.4, 0.45)),
    "sunset": Kind((0.2, 0.8), (-1.5, 4)),
    "high sunset": Kind((0, 0.15), (-2.5, 2), high=(0.45, 0.5)),
}


def _controls(kind: Kind, dice: random.Random) -> dict[str, object]:
    cirrus, altocumulus = kind.high or (0, 0)
    return {
        "seed": dice.randrange(10_000),
        "weather": dice.uniform(*kind.weather),
        "sun_manual": True,
        "sun_elevation": dice.uniform(*kind.sun_deg),
        "sun_azimuth": dice.uniform(-1, 1) * (60 if kind.sun_deg[0] < 0 else 180),
        "cloud_type_manual": kind.cloud_type is not None,
        "cloud_type": kind.cloud_type or 0,
        "high_cloud_manual": kind.high is not None,
        "cirrus": cirrus,
        "altocumulus": altocumulus,
    }


def _skies(dice: random.Random) -> Iterator[tuple[str, Image.Image]]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    bpy.ops.object.camera_add()
    scene.camera = scene.objects["Camera"]
    set_up(scene)
    set_engine(scene, "CYCLES")
    scene.render.resolution_x, scene.render.resolution_y = _SIZE_PX
    scene.cycles.samples, scene.cycles.use_denoising = _SAMPLES, False
    for name, kind in [*KINDS.items()] * _EACH:
        lens_mm = dice.choice(_LENSES_MM)
        half_height = math.atan(18 / lens_mm * _SIZE_PX[1] / _SIZE_PX[0])
        pitch = half_height + math.radians(dice.uniform(*_LOWEST_DEG))
        look_at(scene, (0, 0, 2), (0, 1, 2 + math.tan(pitch)), lens_mm)
        pixels = rendered(scene, _controls(kind, dice))[::-1, :, :3]
        yield f"{name}, {lens_mm} mm", Image.fromarray(np.rint(pixels * 255).astype(np.uint8))


def make(folder: Path, photographs: Path, seed: int) -> None:
    dice = random.Random(seed)
    pictures = [("photograph", Image.open(path)) for path in sorted(photographs.iterdir())]
    pictures += _skies(dice)
    dice.shuffle(pictures)
    (folder / "pictures").mkdir(parents=True)
    for number, (_, picture) in enumerate(pictures):
        encoded = io.BytesIO()
        fitted = ImageOps.fit(picture.convert("RGB"), _SIZE_PX, Image.Resampling.LANCZOS)
        fitted.save(encoded, "JPEG", quality=88)
        Image.open(encoded).save(folder / "pictures" / f"{number}.png")
    (folder / "key.json").write_text(json.dumps([name for name, _ in pictures]))


def score(folder: Path) -> None:
    key, answers = (json.loads((folder / f"{n}.json").read_bytes()) for n in ("key", "answers"))
    judged = sorted((answers[str(number)], name, number) for number, name in enumerate(key))
    ours = [each for each in judged if each[1] != "photograph"]
    for chance, name, number in ours:
        print(f"{chance:3}%  {number}.png  {name}")
    for label, group in (("Skies", ours), ("Photographs", [e for e in judged if e not in ours])):
        chances = [chance for chance, _, _ in group]
        taken = sum(chance > 50 for chance in chances)
        print(f"{label}: {taken} of {len(group)} taken for photographs, mean {mean(chances):.0f}%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("make", "score"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--photographs", type=Path, help="a folder of them, cropped to sky alone")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.task == "score":
        score(given.folder)
    elif given.photographs:
        make(given.folder, given.photographs, given.seed)
    else:
        parser.error("make needs --photographs")


if __name__ == "__main__":
    main()
