"""Presets on a scene, and on disk."""
