"""Ponds, streams, waterfalls and blobs: their shapes in Geometry Nodes, and their shaders."""
