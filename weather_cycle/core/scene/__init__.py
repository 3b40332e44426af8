"""The scene's scale, quality and camera."""
