"""Writing AOVs."""

from ..builder import Node, Scalar


def write_passes(**shares: Scalar) -> None:
    """Never inside a zone, even through a group: Blender crashes on an AOV there."""
    for name, share in shares.items():
        Node("ShaderNodeOutputAOV", named={"Value": share}, aov_name=name)
