"""Groups that artists set by hand: sliders, angles, distances and checkboxes."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, get_args

from ...builder import Float, Group, Port
from ...builder.groups import Result, registered

Checkbox: TypeAlias = Annotated[Float, "NodeSocketBool"]
Angle: TypeAlias = Annotated[Float, {"subtype": "ANGLE"}]
Distance: TypeAlias = Annotated[Float, {"subtype": "DISTANCE"}]
Share: TypeAlias = Annotated[Float, {"subtype": "FACTOR"}]
Use: TypeAlias = Annotated[
    Checkbox, Port("Off, this pass and all that feeds it are left out of the shader", default=True)
]
LINK_ONLY = {"hide_value": True}

NODE_WIDTH = 190
_OUTPUT_NAMES = {"NodeSocketBundle": "Layer", "NodeSocketShader": "Shader"}


class _ArtistGroup(Group[Result]):
    def _build(self, tree_type: str, engine: str) -> Any:
        tree = super()._build(tree_type, engine)
        tree.default_group_node_width = NODE_WIDTH
        sockets = tree.interface.items_tree
        inputs = [socket for socket in sockets if socket.in_out == "INPUT"]
        for socket, hint in zip(inputs, self._parameters.values(), strict=True):
            for settings in (note for note in get_args(hint) if isinstance(note, dict)):
                for name, value in settings.items():
                    setattr(socket, name, value)
        sockets[0].name = _OUTPUT_NAMES.get(sockets[0].socket_type, sockets[0].name)
        return tree


def artist_group(name: str) -> Callable[[Callable[..., Result]], Group[Result]]:
    """`node_group`, where a dict among an input's annotations sets that socket's properties."""
    return lambda formula: registered(_ArtistGroup(name, formula))
