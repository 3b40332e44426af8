"""Strikes and their flashes."""
