"""Tells mypy of the members that Blender's types have at run time, and their stubs lack."""

from collections.abc import Callable

from mypy.nodes import MDEF, SymbolTableNode, Var
from mypy.plugin import ClassDefContext, Plugin
from mypy.types import AnyType, TypeOfAny

_FROM_ADD_ONS = {
    "bpy.types.AddonPreferences": "compute_device_type get_device_types get_devices_for_type",
    "bpy.types.Material": "weather_cycle cycles",
    "bpy.types.Object": "weather_cycle cycles",
    "bpy.types.Scene": "weather_cycle cycles",
    "bpy.types.ViewLayer": "cycles",
    "bpy.types.World": "cycles cycles_visibility",
}
_LEFT_OUT = {
    "bpy.types.NodesModifierProperties": "inputs",
    "bpy.types.bpy_prop_array": "__getitem__ __setitem__ __iter__ __len__",
    "bpy.types.bpy_struct": "__contains__",  # looks for a custom property
    "idprop.types.IDPropertyGroup": "__getitem__ __setitem__",
    "mathutils.MatrixAccess": "__getitem__",
    "mathutils.Color": "__iter__",
    "mathutils.Vector": "__iter__",
}
# Blender hands out a subclass, chosen by a string, where the stubs promise only the base.
_FROM_SUBCLASSES = {
    "bpy.types.Attribute": "data",
    "bpy.types.FModifier": "coefficients",
    "bpy.types.Gizmo": "draw_options icon",
    "bpy.types.ID": "animation_data",
    "bpy.types.Light": "cycles energy shadow_maximum_resolution shadow_soft_size spot_size",
    "bpy.types.Modifier": """
        canvas_settings domain_settings object particle_system point_cache render_levels thickness
    """,
    "bpy.types.Node": """
        bundle_items capture_items display_settings domain generation_items image input_items
        is_active_output layer node_tree pair_with_output repeat_items scene sun_elevation target
        view_settings
    """,
    "bpy.types.NodeSocket": "default_value",
    "bpy.types.NodeTreeInterfaceItem": """
        default_value description identifier in_out name socket_type
    """,
    "bpy.types.Property": "enum_items fixed_type",
    "bpy.types.Space": """
        cursor_location cursor_location_from_region overlay region_3d shading show_region_ui
        tree_type
    """,
    "bpy.types.Strip": "elements fps strips transform volume",
}
MEMBERS = _FROM_ADD_ONS | _LEFT_OUT | _FROM_SUBCLASSES


def _add_members(context: ClassDefContext) -> None:
    owner = context.cls.info
    for name in MEMBERS[owner.fullname].split():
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
