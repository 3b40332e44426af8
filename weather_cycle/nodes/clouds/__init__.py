"""Clouds: their shape, the march through them, their light and their shadows."""
