import bpy

from weather_cycle.ops import OPERATORS


def undescribed(struct):
    for each in struct.properties:
        if each.is_runtime and not each.is_hidden and each.identifier != "name":
            items = getattr(each, "enum_items", ())
            if not each.description or not all(item.description for item in items):
                yield f"{struct.identifier}.{each.identifier}"
            if each.type == "COLLECTION":
                yield from undescribed(each.fixed_type)


def test_every_control_and_button_has_a_tooltip(scene):
    owners = (bpy.types.Scene, bpy.types.Material, bpy.types.Object)
    groups = [owner.bl_rna.properties["weather_cycle"].fixed_type for owner in owners]
    names = [each.bl_idname.split(".")[1] for each in OPERATORS]
    buttons = [getattr(bpy.ops.weather_cycle, name).get_rna_type() for name in names]
    assert all(button.description for button in buttons)
    missing = [name for struct in groups + buttons for name in undescribed(struct)]
    assert not missing, ", ".join(missing)
