"""Left-to-right layout of a node tree."""

from collections import defaultdict
from typing import Any

COLUMN_WIDTH = 220
HEADER_HEIGHT = 90
ROW_HEIGHT = 24


def lay_out(tree: Any) -> None:
    """Put each node one column left of its leftmost reader, near its readers' height."""
    readers = defaultdict(list)
    for link in tree.links:
        readers[link.from_node].append(link.to_node)

    depths: dict[Any, int] = {}

    def depth(node: Any) -> int:
        if node not in depths:
            depths[node] = 1 + max(map(depth, readers[node]), default=-1)
        return depths[node]

    columns = defaultdict(list)
    for node in reversed(tree.nodes):  # readers come later, so recursion stays shallow
        columns[depth(node)].append(node)

    def wanted_top(node: Any) -> float:
        return float(sum(r.location.y for r in readers[node]) / max(len(readers[node]), 1))

    for index in sorted(columns):
        free_top = float("inf")
        for node in sorted(columns[index], key=wanted_top, reverse=True):
            top = min(wanted_top(node), free_top)
            node.location = (-index * COLUMN_WIDTH, top)
            free_top = top - _height(node)


def _height(node: Any) -> int:
    """An estimate: Blender measures a node only when it draws it."""
    rows = sum(socket.enabled for socket in node.outputs)
    for socket in node.inputs:
        if socket.enabled:
            rows += 4 if socket.type == "VECTOR" and not socket.is_linked else 1
    return HEADER_HEIGHT + ROW_HEIGHT * int(rows)
