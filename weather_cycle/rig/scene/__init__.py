"""Measuring the user's scene, and keeping the rig's objects in it."""
