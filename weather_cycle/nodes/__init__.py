"""Shader and Geometry Nodes groups, written as formulas."""
