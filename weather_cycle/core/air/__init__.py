"""Haze, mist and fog."""
