"""Time, sky and weather as plain numbers. Nothing here imports Blender."""
