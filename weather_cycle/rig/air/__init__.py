"""Haze in materials, and fog that scatters light."""
