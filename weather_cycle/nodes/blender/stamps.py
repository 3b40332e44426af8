"""The stamps on each part that we put in a file: what it is, and which code built it."""

import zlib
from collections.abc import Iterable
from typing import TypeVar

import bpy
from bpy.types import ID, Material, NodeSocket, NodeTree, World

from ...core.format_1 import CHECKSUMS
from ...core.version import FORMAT_VERSION, OWNER_TAG, SOURCE_DIGEST

Block = TypeVar("Block", bound=ID)

# Blender's version counts, since its nodes change.
REVISION = f"{FORMAT_VERSION} {SOURCE_DIGEST} {bpy.app.version[0]}.{bpy.app.version[1]}"
ENGINE = "weather_cycle_engine"  # on a group that is built once for each
CONTENT = "weather_cycle_content"  # the checksum of a tree as it was built

_REVISION = "weather_cycle_revision"
_NAME = "weather_cycle_name"
_NEEDS = "weather_cycle_needs"
_FORMAT_1_SUFFIX = " 0.1.0"
_UNLISTED = ("WC Plain", "CompositorNodeTree Camera ")  # these differ from file to file
_BUILT_AS_TREES = (NodeTree, Material, World)
_WITH_BLOCK_INPUTS = frozenset({"IMAGE_TEXTURE", "OBJECT_INFO", "COLLECTION_INFO", "SET_MATERIAL"})
# Blender's own versioning leaves these nodes' inputs alone, so a change to one is the user's.
_WITH_STEADY_INPUTS = frozenset(
    {"MATH", "VECT_MATH", "MIX", "MAP_RANGE", "COMBXYZ", "CLAMP", "GROUP", "BACKGROUND", "EMISSION"}
)
_ADDED_BY_VERSIONING = frozenset({"SEPARATE_COLOR", "COMBINE_COLOR", "SETALPHA"})  # from 5.0 to 5.2


def stamp(block: Block, part: str, name: str = "") -> Block:
    """Mark it as built by today's code. Stamp a tree once its nodes are in."""
    block[OWNER_TAG], block[_REVISION], block[_NAME] = part, REVISION, name or block.name
    if isinstance(block, _BUILT_AS_TREES) and (tree := tree_of(block)):
        block[CONTENT], block[_NEEDS] = checksum(tree.nodes), len(blocks_in(tree))
    return block


def identity(block: ID) -> str:
    """Which part it is, in every release. Empty for the user's own."""
    return str(block.get(OWNER_TAG, "")).removesuffix(_FORMAT_1_SUFFIX)


def proper_name(block: ID) -> str:
    """The name that it was meant to get, had that been free."""
    return str(block.get(_NAME, block.name))


def is_current(block: ID) -> bool:
    return bool(block.get(_REVISION) == REVISION)


def is_from_a_later_format(block: ID) -> bool:
    return int(block.get(_REVISION, "1").split()[0]) > FORMAT_VERSION


def mark_current(block: ID) -> None:
    """For a part that is brought up to date in place, with the user's edits."""
    block[_REVISION] = REVISION


def retire(block: ID) -> None:
    """It will not be found again, so whoever needs that part builds it anew."""
    block[_REVISION] = f"{FORMAT_VERSION} retired"


def disown(block: ID) -> None:
    """From now on it is the user's."""
    for key in [key for key in block.keys() if key.startswith("weather_cycle_")]:  # noqa: SIM118
        del block[key]


def copies_of(part: str, blocks: Iterable[Block]) -> list[Block]:
    """Of any revision. They are found by their tags, so users may rename them."""
    return [each for each in blocks if identity(each) == part and not each.library]


def find_part(part: str, blocks: Iterable[Block]) -> Block | None:
    return next(filter(is_current, copies_of(part, blocks)), None)


def tree_of(block: ID) -> NodeTree | None:
    return block if isinstance(block, NodeTree) else getattr(block, "node_tree", None)


def blocks_in(tree: NodeTree) -> set[ID]:
    """The groups, images, objects, collections and materials that its nodes hold."""
    held = set()
    for node in tree.nodes:
        if node.type == "GROUP":
            held.add(node.node_tree)
        elif node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT", "IMAGE"):
            held.add(node.image)
        elif node.type in _WITH_BLOCK_INPUTS:
            values = (getattr(socket, "default_value", None) for socket in node.inputs)
            held.update(value for value in values if isinstance(value, ID))
    return held - {None}


def is_damaged(block: ID) -> bool:
    """Whether something that its tree was built with has been deleted."""
    return _NEEDS in block and len(blocks_in(tree_of(block))) < block[_NEEDS]


def is_edited(block: ID) -> bool:
    """Whether the user has changed its nodes. A node whose group is gone has lost its numbers."""
    tree = tree_of(block) if isinstance(block, _BUILT_AS_TREES) else None
    if not tree or any(node.type == "GROUP" and not node.node_tree for node in tree.nodes):
        return False
    if CONTENT in block:
        return bool(block[CONTENT] != checksum(tree.nodes))
    return not identity(block).startswith(_UNLISTED) and checksum(tree.nodes) not in CHECKSUMS


def checksum(nodes: Iterable[bpy.types.Node]) -> str:
    """Of the nodes' kinds and numbers, but not of their names or places."""
    content: list[object] = []
    for node in (each for each in nodes if each.type not in _ADDED_BY_VERSIONING):
        content += [node.type, node.mute]
        if node.type in _WITH_STEADY_INPUTS:
            content.append(getattr(node, "operation", ""))
            content += [socket.is_linked or _numbers(socket) for socket in node.inputs]
    return f"{zlib.crc32(repr(content).encode()):08x}"


def _numbers(socket: NodeSocket) -> object:
    if socket.type in ("VECTOR", "RGBA"):
        return socket.default_value[:]
    return socket.default_value if socket.type in ("VALUE", "INT", "BOOLEAN") else None
