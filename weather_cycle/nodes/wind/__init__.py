"""Gusts, and what they move."""
