"""Tells mypy of the members that Blender's types have at run time, and their stubs lack."""

from collections.abc import Callable

from mypy.nodes import MDEF, SymbolTableNode, Var
from mypy.plugin import ClassDefContext, Plugin
from mypy.types import AnyType, TypeOfAny

# Add-ons register `weather_cycle` and `cycles`. `in` looks for a custom property.
MEMBERS = {
    "bpy.types.bpy_struct": ("__contains__",),
    "bpy.types.Scene": ("weather_cycle", "cycles"),
    "bpy.types.Object": ("weather_cycle", "cycles"),
    "bpy.types.Material": ("weather_cycle", "cycles"),
}


def _add_members(context: ClassDefContext) -> None:
    owner = context.cls.info
    for name in MEMBERS[owner.fullname]:
        member = Var(name, AnyType(TypeOfAny.explicit))
        member.info, member._fullname = owner, f"{owner.fullname}.{name}"
        owner.names[name] = SymbolTableNode(MDEF, member)


class BlenderPlugin(Plugin):
    def get_customize_class_mro_hook(
        self, fullname: str
    ) -> Callable[[ClassDefContext], None] | None:
        return _add_members if fullname in MEMBERS else None


def plugin(_version: str) -> type[Plugin]:
    return BlenderPlugin
