"""Working Blender's data safely. Nothing here is about weather."""
