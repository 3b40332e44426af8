"""Looks and stories as TOML files."""
