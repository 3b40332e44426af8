"""Giving each thing that moves a record of the weather that it has been through."""

import zlib
from collections.abc import Collection
from itertools import count

import bpy
import numpy as np
from bpy.types import ID, Object

from ...core.arrays import Array
from ...core.surfaces.journeys import FIRST, MOST, SAMPLES, Journey, Times, record, with_records
from ...nodes.surfaces.wet.footing import OBJECT_SETTINGS
from ..blender.motion import shot_frames
from ..blender.typed import mesh_data
from ..lifecycle.feature import Feature, Update
from ..lifecycle.status import is_local
from ..precipitation.shelter import map_of, shelter_at, shelter_digest, store_map
from ..scene.stage import fps_of, meters_per_unit
from ..timeline.cache import keyed_timeline
from .materials import publish_object_settings, scene_materials, with_instanced
from .movers import deforms, motion_sources, movers_of, tracks_of
from .wet import put_on_the_move

_DIGEST_TEXEL = (0, 3, 0)  # in a map's first row: what its records were made from


def _fit(update: Update) -> None:
    scene, pixels = update.scene, map_of(update.scene)
    movers = [each for each in update.measured(movers_of) if each.is_editable]
    if pixels is None or not (movers or pixels[_DIGEST_TEXEL]):
        return
    start = scene.weather_cycle.start_frame
    frames = np.linspace(start, max(shot_frames(scene)[-1], start + 1), SAMPLES)
    world_s, rain, *lying = keyed_timeline(scene).columns(
        frames, "time_s", "rain", "wetness", "snow_cover"
    )
    if not np.any(lying) and not pixels[_DIGEST_TEXEL]:
        return
    numbers = _numbered(movers, update.held)
    for thing in (each for each in scene.objects if each not in numbers):
        _number(thing, 0, update.held)
    _choose_materials(update, numbers)

    times = Times((frames - start) / fps_of(scene), world_s, rain > 0)
    sizes = [_rest_size(each) for each in numbers]
    sources = motion_sources(scene, list(numbers)).add(
        shelter_digest(scene), *times, *sizes, *numbers.values()
    )
    digest = (1 + zlib.crc32(sources.digest().encode()) % (2**24 - 1)) * bool(numbers)
    if digest == pixels[_DIGEST_TEXEL]:
        return
    records = {}
    for number, size, track in zip(
        numbers.values(), sizes, tracks_of(scene, list(numbers), frames), strict=True
    ):
        openness = 1 - shelter_at(scene, track.tops, pixels)
        records[number] = record(
            Journey(track.matrices, openness, size), times, meters_per_unit(scene)
        )
    pixels = with_records(pixels, records)
    pixels[_DIGEST_TEXEL] = digest
    store_map(scene, pixels)
    if len(movers) > len(numbers):
        update.notes.append(
            f"{MOST} moving objects carry their own wetness. The rest take it from where they are."
        )


def _rest_size(thing: Object) -> Array:
    return np.array(mesh_data(thing).texspace_size) * 2 if deforms(thing) else np.zeros(3)


def _number_of(thing: Object) -> int:
    return int(sum(thing.get(OBJECT_SETTINGS, [])[3:]))


def _number(thing: Object, number: int, held: Collection[ID] = ()) -> None:
    if _number_of(thing) != number and thing.is_editable and thing not in held:
        publish_object_settings(thing, number)


def _numbered(movers: list[Object], held: Collection[ID]) -> dict[Object, int]:
    """Each keeps its number, since other scenes may show it. A duplicate gets a new one."""
    holders = {_number_of(each): each for each in reversed(movers) if _number_of(each)}
    taken = set(map(_number_of, bpy.data.objects))
    free = (number for number in count(FIRST) if number not in taken)
    for thing in (each for each in movers if holders.get(_number_of(each)) != each):
        number = next(free)
        _number(thing, number * (number < FIRST + MOST), held)
    return {each: _number_of(each) for each in movers if _number_of(each)}


def _choose_materials(update: Update, movers: Collection[Object]) -> None:
    """A material stays on the move while anything in the file that has a journey shows it."""
    carried = scene_materials(update.scene, with_instanced(movers))
    carried |= {
        slot.material
        for each in filter(_number_of, bpy.data.objects)
        for slot in each.material_slots
    }
    for material in filter(is_local, update.measured(scene_materials) - update.held):
        put_on_the_move(material, material in carried)


def _release(needed: set[ID]) -> None:
    for thing in set(bpy.data.objects) - needed:
        _number(thing, 0)


FEATURE = Feature(fit=_fit, release=_release)
