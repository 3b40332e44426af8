"""Reading scenes that were saved in format 1. Their parts are replaced like any outdated ones."""

import zlib
from collections.abc import Sequence

import bpy
from bpy.types import ID, Scene

from ...core.controls import CONTROLS
from ...core.format_1 import CHECKSUMS, CONTROL_DEFAULTS, CUE_DEFAULTS, RAYS
from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import CONTENT, checksum, disown, identity, stamp
from ..blender.settings import assume_given, has_given
from ..blender.typed import BlenderStruct
from ..scene.parts import RAY_KINDS
from ..sky.world import NAME as WORLD
from ..sky.world import add_sky_node, has_our_world, own_world
from ..timeline.bake_sources import bake_record
from ..timeline.cues import cues_of
from ..timeline.curves import lasting_fingerprint
from ..timeline.keys import PREFIX, all_curves
from ..timeline.samples import STORE
from .feature import Update
from .status import BAKE, is_baked, is_local
from .stored_controls import fill_in, store_cue

_LIGHT_GROUPS = {"WC Sun": "sun", "WC Moon": "moon", "WC Lightning": "lightning"}
_LIGHT_GROUPS["WC Bolt"] = "lightning"
_GENERATED = {f"hide_probe_{kind}": True for kind in ("volume", "sphere", "plane")}
_GENERATED |= {"hide_select": True, "display.show_shadows": False}
_WORLD = {"lightgroup": "sky", "sun_threshold": 0.0, "use_sun_shadow": False}
_WORLD |= {"cycles.sampling_method": "MANUAL", "cycles.sample_map_resolution": 128}
_PROBES = {"DRAFT": "128", "STANDARD": "256", "HIGH": "1024"}
_RENDER_SETTINGS = (
    "fps", "fps_base", "resolution_x", "resolution_y", "resolution_percentage",
    "use_motion_blur", "motion_blur_shutter", "motion_blur_position", "film_transparent",
)  # fmt: skip


def read_scenes() -> None:
    """Write down what format 1 left to its defaults. No picture changes, so bakes get it too."""
    for scene in filter(is_local, bpy.data.scenes):
        controls = scene.weather_cycle
        if controls.format_version != 1:
            continue
        fill_in(scene, CONTROL_DEFAULTS)
        for cue in controls.cues:
            store_cue(cue, CUE_DEFAULTS)
        if is_baked(scene) and "controls" not in (record := scene[BAKE]):
            was_fresh = record["of"] == _bake_sources(scene)
            record.update(bake_record(scene) | ({} if was_fresh else {"of": ""}))


def read_rig(update: Update) -> None:
    scene = update.scene
    for thing in scene.objects:
        if (part := identity(thing)) and not has_given(thing) and thing.is_editable:
            given: dict[str, object] = {"lightgroup": _LIGHT_GROUPS.get(part, "sky")}
            if part in RAYS:
                given |= {f"visible_{kind}": kind in RAYS[part].split() for kind in RAY_KINDS}
                given |= _GENERATED
            assume_given(thing, given)
    if has_our_world(scene) and "weather_cycle_recipe" in scene.world:
        _gather_sky(update)


def _gather_sky(update: Update) -> None:
    """The sky was hundreds of loose nodes. The user's own come after them in the tree's list."""
    world = own_world(update)
    tree, nodes = world.node_tree, list(world.node_tree.nodes)
    outputs = [index for index, node in enumerate(nodes) if node.type == "OUTPUT_WORLD"][:2]
    ours = nodes[: outputs[-1] + 1] if len(outputs) == 2 else nodes
    skies = {nodes[index].target: nodes[index - 1] for index in outputs}
    loose = {node for node in ours if node.type != "OUTPUT_WORLD"}
    crossing = [k for k in tree.links if (k.from_node in loose) != (k.to_node in loose)]
    if checksum(ours) not in CHECKSUMS or any(k.from_node not in skies.values() for k in crossing):
        aside = world.copy()
        disown(aside)
        aside.name, aside.use_fake_user = f"{WORLD} (edited)", True
        update.notes.append(f"The old sky, with your edits to its nodes, is kept: {aside.name!r}.")
    for engine, sky in skies.items():
        if engine in ("CYCLES", "EEVEE") and sky in loose:
            readers = [link.to_socket for link in sky.outputs[0].links]
            added = add_sky_node(tree, engine, update.scene)
            added.location = sky.location
            for socket in readers:
                tree.links.new(added.outputs[0], socket)
    for node in loose:
        tree.nodes.remove(node)
    del world["weather_cycle_recipe"]
    stamp(world, world[OWNER_TAG], WORLD)
    if len(ours) < len(nodes):
        world[CONTENT] = ""  # which reads as edited
    assume_given(world, _WORLD | {"probe_resolution": _PROBES[update.scene.weather_cycle.quality]})


def _bake_sources(scene: Scene) -> str:
    """As a bake of format 1 recorded them."""
    controls = scene.weather_cycle
    names = [name for name in CONTROL_DEFAULTS if name in CONTROLS]
    parts: list[object] = [
        _settings(scene, controls, [*names, "site", "shelter_row", "pinned_sky"], PREFIX),
        _settings(scene, scene.render, _RENDER_SETTINGS, "render."),
        cues_of(scene),
        [(strike.frame, *strike.location) for strike in controls.strikes],
        scene.get(STORE, {}).get("checksum"),
        (scene.unit_settings.scale_length, scene.view_settings.view_transform),
    ]
    cuts = [(marker.frame, marker.camera) for marker in scene.timeline_markers if marker.camera]
    for frame, camera in cuts or [(0, scene.camera)]:
        if camera and camera.type == "CAMERA":
            optics = ("type", "lens", "sensor_width", "ortho_scale", "clip_end")
            parts += [frame, _settings(camera.data, camera.data, optics)]
        while camera:
            parts.append(_settings(camera, camera, ("location", "rotation_euler", "scale")))
            camera = camera.parent
    return str(zlib.crc32(repr(parts).encode()))


def _settings(
    block: ID, owner: BlenderStruct, names: Sequence[str], prefix: str = ""
) -> list[object]:
    keys: dict[str, list[int]] = {}
    for curve in all_curves(block):
        if not (curve.mute or curve.data_path.startswith('["')):
            keys.setdefault(curve.data_path, []).append(lasting_fingerprint(curve))
    values = (keys.get(prefix + name) or getattr(owner, name) for name in names)
    return [each if isinstance(each, str | int | float) else tuple(each) for each in values]
