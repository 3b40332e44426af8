"""The inputs of a Geometry Nodes modifier, by their labels."""

from typing import Any

from bpy.types import NodesModifier, NodeTree

from ..timeline.keys import all_curves


def input_holders(modifier: NodesModifier) -> dict[str, Any]:
    """Each has the input's `value`."""
    inputs = _input_keys(modifier).items()
    return {label: getattr(modifier.properties.inputs, key) for label, key in inputs}


def read_inputs(modifier: NodesModifier) -> dict[str, Any]:
    return {label: holder.value for label, holder in input_holders(modifier).items()}


def set_inputs(modifier: NodesModifier, values: dict[str, object]) -> None:
    """Those that its group lacks are passed over."""
    keys, held = _input_keys(modifier), read_inputs(modifier)
    for label in [label for label in keys if label in values and values[label] != held[label]]:
        getattr(modifier.properties.inputs, keys[label]).value = values[label]
        modifier.id_data.update_tag()


def swap_modifier_group(modifier: NodesModifier, group: NodeTree) -> None:
    """Values and keys stay with their labels, though the inputs may have changed places."""
    before, sources = _input_keys(modifier), _attributes_read(modifier)
    values = {label: _copied(value) for label, value in read_inputs(modifier).items()}
    modifier.node_group = group
    if (after := _input_keys(modifier)) == before:
        return
    items = (
        i for i in group.interface.items_tree if getattr(i, "identifier", "") in after.values()
    )
    set_inputs(modifier, {each.name: each.default_value for each in items} | values)
    for label in _attributes_read(modifier).keys() | (sources.keys() & after.keys()):
        _read_attribute(modifier, after[label], sources.get(label))
    moved = {
        _path(modifier, key): _path(modifier, after[label])
        for label, key in before.items()
        if label in after
    }
    for curve in all_curves(modifier.id_data):
        curve.data_path = moved.get(curve.data_path, curve.data_path)


def _copied(value: Any) -> Any:
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value


def _attributes_read(modifier: NodesModifier) -> dict[str, str]:
    """The inputs that the user has switched from a value to an attribute."""
    inputs = input_holders(modifier)
    return {label: i.attribute_name for label, i in inputs.items() if i.type == "ATTRIBUTE"}


def _read_attribute(modifier: NodesModifier, key: str, name: str | None) -> None:
    inlet = getattr(modifier.properties.inputs, key)
    inlet.type, inlet.attribute_name = "VALUE" if name is None else "ATTRIBUTE", name or ""


def _path(modifier: NodesModifier, key: str) -> str:
    return f"{modifier.path_from_id()}.properties.inputs.{key}.value"


def _input_keys(modifier: NodesModifier) -> dict[str, str]:
    items = modifier.node_group.interface.items_tree if modifier.node_group else ()
    return {
        item.name: item.identifier
        for item in items
        if getattr(item, "in_out", "") == "INPUT" and item.socket_type != "NodeSocketGeometry"
    }
