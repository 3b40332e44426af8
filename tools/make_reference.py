"""Write docs/reference.md from the code: python -m tools.make_reference"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import bpy

import weather_cycle
from weather_cycle.batch.grammar import command_parser
from weather_cycle.core.controls import CONTROLS, SECTIONS
from weather_cycle.ops import OPERATORS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"

_HEAD = """# Reference

This page lists every control, operator and command-line option. It is made from the code, by
`python -m tools.make_reference`.

## Controls

Each control is a property of `scene.weather_cycle`, an entry of a [preset](presets.md), and a name
for `--set` on the [command line](rendering.md). All take keys, except those marked as fixed."""
_COLUMNS = ("Label", "Name", "Default", "Values", "What it does")
_NO_LIMIT = 1e6


def reference() -> str:
    weather_cycle.register()
    owners: tuple[Any, ...] = (bpy.types.Scene, bpy.types.Material, bpy.types.Object)
    scene, material, thing = (o.bl_rna.properties["weather_cycle"].fixed_type for o in owners)
    parts = [_HEAD]
    for title, section in SECTIONS.items():
        parts += [f"### {title}", _table(_COLUMNS, (_row(scene.properties[n]) for n in section))]
    parts.append("## Other settings")
    for path, struct in {
        "scene.weather_cycle": scene,
        "scene.weather_cycle.cues[n]": scene.properties["cues"].fixed_type,
        "scene.weather_cycle.strikes[n]": scene.properties["strikes"].fixed_type,
        "material.weather_cycle": material,
        "object.weather_cycle": thing,
    }.items():
        rows = (_row(p) for p in _shown(struct) if struct != scene or p.identifier not in CONTROLS)
        parts += [f"### `{path}`", _table(_COLUMNS, rows)]
    return "\n\n".join([*parts, *_operators(), *_commands()]) + "\n"


def _operators() -> Iterator[str]:
    yield "## Operators"
    yield "They are in `bpy.ops.weather_cycle`."
    ops: Any = bpy.ops
    classes: tuple[Any, ...] = OPERATORS
    for name in sorted(each.bl_idname.partition(".")[2] for each in classes):
        struct = getattr(ops.weather_cycle, name).get_rna_type()
        yield from (f"### `{name}`", f"**{struct.name}.** {struct.description}.")
        if options := _shown(struct):
            yield _table(_COLUMNS, (_row(each, may_be_keyed=False) for each in options))


def _commands() -> Iterator[str]:
    (commands,) = (
        a for a in command_parser()._actions if isinstance(a, argparse._SubParsersAction)
    )
    yield "## Commands"
    summaries = ((f"`{each.dest}`", _sentence(each.help)) for each in commands._choices_actions)
    yield _table(("`weather-cycle`", "What it does"), summaries)
    takers = defaultdict(list)
    for name, command in commands.choices.items():
        for action in (each for each in command._actions if each.dest != "help"):
            shape = action.metavar or "|".join(action.choices or ())
            usage = " ".join([*action.option_strings, shape]).strip()
            takers[f"`{usage}`", _sentence(action.help)].append(f"`{name}`")
    yield "## Options"
    rows = ((*option, ", ".join(names)) for option, names in takers.items())
    yield _table(("Option", "What it sets", "Commands"), rows)


def _shown(struct: Any) -> list[Any]:
    own = (each for each in struct.properties if each.is_runtime)
    is_path = ("filepath",)
    return [
        each
        for each in own
        if each.description and (not each.is_hidden or each.identifier in is_path)
    ]


def _row(declared: Any, may_be_keyed: bool = True) -> Sequence[str]:
    is_fixed = may_be_keyed and declared.identifier in CONTROLS and not declared.is_animatable
    items = getattr(declared, "enum_items", ())
    meaning = [_sentence(declared.description), *["Fixed."] * is_fixed]
    meaning += [f"`{item.identifier}`: {_sentence(item.description)}" for item in items]
    name = f"`{declared.identifier}`"
    return declared.name, name, _default(declared), _values(declared), " ".join(meaning)


def _default(declared: Any) -> str:
    if getattr(declared, "is_array", False):
        return ", ".join(f"{part:.3g}" for part in declared.default_array)
    if declared.type == "BOOLEAN":
        return "On" if declared.default else "Off"
    if declared.type in ("INT", "FLOAT"):
        return f"{declared.default:g}"
    has_one = declared.type == "STRING" or getattr(declared, "enum_items", ())
    return f"`{declared.default}`" if has_one and declared.default else ""


def _values(declared: Any) -> str:
    if declared.type in ("INT", "FLOAT"):
        low, high = declared.hard_min, declared.hard_max
        if low <= -_NO_LIMIT:
            return "Any"
        return f"{low:g} or more" if high > 100 * _NO_LIMIT else f"{low:g} to {high:.7g}"
    if declared.type == "POINTER":
        return str(declared.fixed_type.name)
    return {"BOOLEAN": "On or off", "STRING": "Text", "ENUM": "A choice"}.get(
        declared.type, "A list"
    )


def _sentence(text: str | None) -> str:
    return f"{text[0].upper()}{text[1:].removesuffix('.')}." if text else ""


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (columns, ["---"] * len(columns), *rows)
    return "\n".join(
        "| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
