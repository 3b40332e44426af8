"""Panoramas and sky domes."""
