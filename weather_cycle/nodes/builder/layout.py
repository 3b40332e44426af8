"""Left-to-right layout of a node tree."""

from collections import defaultdict

import bpy
from bpy.types import NodeTree

COLUMN_WIDTH = 220
HEADER_HEIGHT = 90
ROW_HEIGHT = 24


def lay_out(tree: NodeTree) -> None:
    """Put each node one column left of its leftmost reader, near its readers' height."""
    readers = defaultdict(list)
    for link in tree.links:
        readers[link.from_node].append(link.to_node)

    depths: dict[bpy.types.Node, int] = {}

    def depth(node: bpy.types.Node) -> int:
        if node not in depths:
            depths[node] = 1 + max(map(depth, readers[node]), default=-1)
        return depths[node]

    columns = defaultdict(list)
    for node in reversed(tree.nodes):  # readers come later, so recursion stays shallow
        columns[depth(node)].append(node)

    tops: dict[bpy.types.Node, float] = {}

    def wanted_top(node: bpy.types.Node) -> float:
        return sum(tops[reader] for reader in readers[node]) / max(len(readers[node]), 1)

    for index in sorted(columns):
        free_top = float("inf")
        for node in sorted(columns[index], key=wanted_top, reverse=True):
            tops[node] = min(wanted_top(node), free_top)
            free_top = tops[node] - _height(node)
    # All at once: each single assignment would update the whole tree.
    places = [(-depths[node] * COLUMN_WIDTH, tops[node]) for node in tree.nodes]
    tree.nodes.foreach_set("location", [number for place in places for number in place])


def _height(node: bpy.types.Node) -> int:
    """An estimate: Blender measures a node only when it draws it."""
    if node.hide:
        return 2 * ROW_HEIGHT
    rows = sum(socket.enabled for socket in node.outputs)
    for socket in node.inputs:
        if socket.enabled:
            rows += 4 if socket.type == "VECTOR" and not socket.is_linked else 1
    return HEADER_HEIGHT + ROW_HEIGHT * int(rows)
