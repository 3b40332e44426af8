"""The inputs of a Geometry Nodes modifier, by their labels."""

from typing import Any

from .keys import all_curves


def read_inputs(modifier: Any) -> dict[str, Any]:
    keys = _input_keys(modifier).items()
    if hasattr(modifier, "properties"):  # from Blender 5.2
        return {label: getattr(modifier.properties.inputs, key).value for label, key in keys}
    return {label: modifier.get(key) for label, key in keys}


def set_inputs(modifier: Any, values: dict[str, Any]) -> None:
    """Those that its group lacks are passed over."""
    keys, held = _input_keys(modifier), read_inputs(modifier)
    for label in [label for label in keys if label in values and values[label] != held[label]]:
        if hasattr(modifier, "properties"):
            getattr(modifier.properties.inputs, keys[label]).value = values[label]
        else:
            modifier[keys[label]] = values[label]
        modifier.id_data.update_tag()


def swap_modifier_group(modifier: Any, group: Any) -> None:
    """Values and keys stay with their labels, though the inputs may have changed places."""
    before = _input_keys(modifier)
    values = {
        label: tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value
        for label, value in read_inputs(modifier).items()
    }
    modifier.node_group = group
    if (after := _input_keys(modifier)) == before:
        return
    set_inputs(modifier, values)
    moved = {
        _path(modifier, key): _path(modifier, after[label])
        for label, key in before.items()
        if label in after
    }
    for curve in all_curves(modifier.id_data):
        curve.data_path = moved.get(curve.data_path, curve.data_path)


def _path(modifier: Any, key: str) -> str:
    inside = f".properties.inputs.{key}.value" if hasattr(modifier, "properties") else f'["{key}"]'
    return str(modifier.path_from_id() + inside)


def _input_keys(modifier: Any) -> dict[str, str]:
    items = modifier.node_group.interface.items_tree if modifier.node_group else ()
    return {
        item.name: item.identifier
        for item in items
        if getattr(item, "in_out", "") == "INPUT" and item.socket_type != "NodeSocketGeometry"
    }
