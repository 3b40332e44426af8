"""Looks that belong to cameras."""
