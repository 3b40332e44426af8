"""Worlds for export."""
